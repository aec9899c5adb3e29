#pragma once

#include "methods/teachers/plan.h"
#include "methods/teachers/student.h"
#include "privacy/curator.h"

namespace pate {

// Takes queries to the teachers, their votes to the curator, and keeps the noisy answers as lessons.
class Interview {
 public:
  // Gathers the teachers' votes on some queries.
  using Poll = std::function<Votes(std::span<const Query>)>;

  // One query that was paid for. Turns are in the order of the curator's exchanges.
  struct Turn {
    std::uint64_t identity;
    int row;
    std::optional<int> label;
  };

  // `space` and `curator` must outlive the interview.
  Interview(const QuerySpace& space, Poll poll, Curator& curator, const TeachersPlan& plan, int classes);

  // Throws BudgetError if the query is new and the budget cannot pay for it.
  Answer ask(const Query& query);

  // Asks what the plan calls for, until that is done or the budget ends.
  void ask_the_rest(Dice& dice, const Context& context);

  [[nodiscard]] std::span<const Lesson> lessons() const { return lessons_; }
  [[nodiscard]] std::span<const Turn> turns() const { return turns_; }
  [[nodiscard]] int queries_asked() const { return static_cast<int>(turns_.size()); }

  // The place in turns() of a query that has been asked.
  [[nodiscard]] int turn_of(const Query& query) const;

 private:
  Answer ask(const Query& query, const Votes& votes, int index);
  void ask_all(std::span<const Query> queries, const Context& context);
  [[nodiscard]] int queries_left() const;

  const QuerySpace& space_;
  Poll poll_;
  Curator& curator_;
  TeachersPlan plan_;
  int classes_;
  std::vector<Lesson> lessons_;
  std::vector<bool> asked_rows_;
  std::vector<Turn> turns_;
};

}  // namespace pate
