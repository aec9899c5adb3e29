#include "methods/teachers/interview.h"

#include "methods/teachers/tuning.h"

namespace pate {
namespace {

std::uint64_t identity_of(const Query& query) {
  return fingerprint(bytes_of<float>({query.point.data(), static_cast<std::size_t>(query.point.size())}));
}

Lesson lesson_from(const Query& query, int label, std::span<const std::int64_t> noisy_counts,
                   const TeachersPlan& plan, int classes) {
  if (noisy_counts.empty()) return {query, label, RowVector::Unit(classes, label), 0};
  const auto noise = static_cast<float>(plan.mechanism.scale);
  const float teachers = std::max(static_cast<float>(plan.teachers), noise);  // keeps the shares near 0 to 1
  RowVector shares(classes);
  for (int index = 0; index < classes; ++index)
    shares[index] = static_cast<float>(noisy_counts[index]) / teachers;
  shares.array() += (1 - shares.sum()) / static_cast<float>(classes);
  return {query, label, shares, noise / teachers};
}

}  // namespace

Interview::Interview(const QuerySpace& space, Poll poll, Curator& curator, const TeachersPlan& plan,
                     int classes)
    : space_(space),
      poll_(std::move(poll)),
      curator_(curator),
      plan_(plan),
      classes_(classes),
      asked_rows_(space.size()) {}

Answer Interview::ask(const Query& query, const Votes& votes, int index) {
  const bool is_new = !curator_.has_answered(identity_of(query));
  Answer answer = curator_.ask(votes, index, identity_of(query), plan_.mechanism);
  asked_rows_[query.row] = true;
  if (!is_new) return answer;
  turns_.push_back({identity_of(query), query.row, answer.label});
  if (answer.label)
    lessons_.push_back(lesson_from(query, *answer.label, answer.noisy_counts, plan_, classes_));
  return answer;
}

Answer Interview::ask(const Query& query) { return ask(query, poll_({&query, 1}), 0); }

int Interview::turn_of(const Query& query) const {
  return static_cast<int>(std::ranges::find(turns_, identity_of(query), &Turn::identity) - turns_.begin());
}

void Interview::ask_all(std::span<const Query> queries, const Context& context) {
  const Votes votes = poll_(queries);
  for (int index = 0; index < std::ssize(queries) && curator_.can_ask(plan_.mechanism); ++index) {
    ask(queries[index], votes, index);
  }
  context.progress("ask", std::min(1.0, static_cast<double>(queries_asked()) / plan_.queries));
}

// As many as are sure to be paid for.
int Interview::queries_left() const {
  const std::int64_t paid = curator_.budget().affordable(plan_.mechanism.charges());
  return static_cast<int>(std::min<std::int64_t>(paid, plan_.queries - queries_asked()));
}

void Interview::ask_the_rest(Dice& dice, const Context& context) {
  context.progress("ask", 0);
  const int rounds = plan_.strategy == TeachersPlan::Strategy::kClusters ? 1 : teachers_tuning::kRounds;
  const int round_size = (queries_left() + rounds - 1) / rounds;
  if (round_size <= 0) return;
  ask_all(cluster_queries(space_, round_size, dice, context), context);

  for (int round = 1; round < rounds + teachers_tuning::kSpareRounds && queries_left() > 0; ++round) {
    const int size = std::min(round_size, queries_left());
    const auto queries = plan_.strategy == TeachersPlan::Strategy::kClusters
                             ? cluster_queries(space_, std::max(size, 2 * classes_), dice, context)
                             : least_sure(space_, lessons_, classes_, size, asked_rows_, dice);
    if (queries.empty()) break;
    ask_all(std::span(queries).first(std::min<std::size_t>(size, queries.size())), context);
  }
}

}  // namespace pate
