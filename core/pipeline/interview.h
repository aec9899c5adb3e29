#pragma once

#include "pipeline/plan.h"
#include "pipeline/student.h"
#include "privacy/curator.h"

namespace pate {

// Takes queries to the teachers, their votes to the curator, and keeps the noisy answers as lessons.
class Interview {
 public:
  // Gathers the teachers' votes on some queries.
  using Poll = std::function<Votes(std::span<const Query>)>;

  // `pool` and `curator` must outlive the interview.
  Interview(const Pool& pool, Poll poll, Curator& curator, const Plan& plan, int classes);

  // Throws BudgetError if the query is new and the budget cannot pay for it.
  Answer ask(const Query& query);

  // Asks what the plan calls for, until that is done or the budget ends.
  void ask_the_rest(Dice& dice, const Context& context);

  [[nodiscard]] std::span<const Lesson> lessons() const { return lessons_; }
  [[nodiscard]] int queries_asked() const { return asked_count_; }

 private:
  Answer ask(const Query& query, const Votes& votes, int index);
  void ask_all(std::span<const Query> queries, const Context& context);
  [[nodiscard]] int queries_left() const;

  const Pool& pool_;
  Poll poll_;
  Curator& curator_;
  Plan plan_;
  int classes_;
  std::vector<Lesson> lessons_;
  std::vector<bool> asked_rows_;
  int asked_count_ = 0;
};

// The queries' points, one a row.
Matrix points_of(std::span<const Query> queries);

}  // namespace pate
