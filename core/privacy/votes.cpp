#include "privacy/votes.h"

#include <algorithm>
#include <numeric>

#include "base/errors.h"
#include "base/limits.h"

namespace pate {

Votes::Votes(int queries, int classes) : classes_(classes) {
  require_range({"class_count", "the number of classes"}, classes, 2, limits::kClasses);
  require_range({"vote_cells", "queries × classes"}, static_cast<double>(queries) * classes, 0,
                limits::kVoteCells);
  counts_.resize(static_cast<std::size_t>(queries) * classes);
}

Votes::Votes(std::vector<std::int32_t> counts, int classes) : Votes(0, classes) {
  if (counts.size() % classes != 0)
    refuse("counts_indivisible", "the counts do not divide into {} classes", classes);
  for (const std::int32_t count : counts)
    require_range({"vote_count", "a vote count"}, count, 0, limits::kRecords);
  counts_ = std::move(counts);
}

void Votes::cast(std::span<const int> choices) {
  if (std::ssize(choices) != queries()) throw std::logic_error("a teacher must answer each query once");
  for (std::size_t query = 0; query < choices.size(); ++query) {
    if (choices[query] >= 0 && choices[query] < classes_) ++counts_[query * classes_ + choices[query]];
  }
}

void Votes::add(const Votes& other) {
  if (other.classes_ != classes_ || other.queries() != queries()) {
    refuse("other_query_count", "votes on {} queries cannot be added to votes on {}", other.queries(),
           queries());
  }
  for (std::size_t cell = 0; cell < counts_.size(); ++cell) {
    counts_[cell] += other.counts_[cell];
    require_range({"vote_count", "a vote count"}, counts_[cell], 0, limits::kRecords);
  }
}

Votes Votes::select(std::span<const int> queries) const {
  Votes chosen(0, classes_);
  for (const int query : queries)
    chosen.counts_.insert(chosen.counts_.end(), raw(query).begin(), raw(query).end());
  return chosen;
}

std::int64_t Votes::most_cast() const {
  std::int64_t most = 0;
  for (int query = 0; query < queries(); ++query)
    most = std::max(most, std::accumulate(raw(query).begin(), raw(query).end(), std::int64_t{0}));
  return most;
}

}  // namespace pate
