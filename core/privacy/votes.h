#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pate {

// How many teachers chose each class, for each query. Private: only a Curator turns votes into labels.
class Votes {
 public:
  static constexpr int kAbstain = -1;

  Votes(int queries, int classes);

  // Counts made elsewhere, queries by classes.
  Votes(std::vector<std::int32_t> counts, int classes);

  // One teacher's choice on every query, so at most one vote a query whatever its share held.
  void cast(std::span<const int> choices);

  // Adds other teachers' votes on the same queries.
  void add(const Votes& other);

  [[nodiscard]] Votes select(std::span<const int> queries) const;
  [[nodiscard]] int queries() const { return static_cast<int>(counts_.size()) / classes_; }
  [[nodiscard]] int classes() const { return classes_; }

  // The most votes on any one query. One teacher moves it by at most 1.
  [[nodiscard]] std::int64_t most_cast() const;

  // Exact counts, for the data's holder alone.
  [[nodiscard]] std::span<const std::int32_t> raw() const { return counts_; }
  [[nodiscard]] std::span<const std::int32_t> raw(int query) const {
    return raw().subspan(static_cast<std::size_t>(query) * classes_, classes_);
  }

 private:
  int classes_;
  std::vector<std::int32_t> counts_;
};

}  // namespace pate
