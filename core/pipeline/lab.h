#pragma once

#include "pipeline/interview.h"
#include "pipeline/run.h"
#include "pipeline/teachers.h"

namespace pate {

// One PATE run, kept open so that a person can choose its queries.
class Lab {
 public:
  // The budget of a lab for this job. Put it in the ledger before the lab is made.
  static Reservation reserve(const Job& job);

  // Plans and teaches. `pool` was made from `job.pool`, and both must outlive the lab. `votes_seen` says that
  // the person has seen raw votes on these records in an earlier run.
  Lab(const Job& job, const Pool& pool, const PrivateRecords& records, bool votes_seen, const Secret& secret,
      const Context& context);

  Lab(const Lab&) = delete;
  Lab& operator=(const Lab&) = delete;

  // Returns the query's place in turns(). Throws BudgetError if it is new and the budget cannot pay for it.
  int ask(const Query& query);
  void ask_the_rest(const Context& context) { interview_.ask_the_rest(dice_, context); }

  // A student of the answers so far. It costs nothing, so it may be trained again after more answers.
  Outcome train_student(const Context& context);

  // The raw side of one turn. Anything answered after this call voids the guarantee.
  Exchange look_behind_the_curtain(int turn);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] std::span<const Interview::Turn> turns() const { return interview_.turns(); }
  [[nodiscard]] bool can_ask() const { return curator_.can_ask(plan_.mechanism); }
  [[nodiscard]] double epsilon_spent() const { return curator_.budget().epsilon_spent(); }
  [[nodiscard]] Guarantee guarantee() const;

 private:
  const Job& job_;
  const Pool& pool_;
  std::string_view unit_;
  bool votes_seen_;
  bool chose_a_query_ = false;
  Dice dice_;
  Curator curator_;
  Plan plan_;
  Teachers teachers_;
  Interview interview_;
};

}  // namespace pate
