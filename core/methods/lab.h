#pragma once

#include <memory>

#include "methods/run.h"
#include "methods/teachers/interview.h"
#include "methods/teachers/teachers.h"

namespace pate {

// A job whose public rows have been studied. That costs no privacy, so one serves any number of labs.
struct StudiedJob {
  StudiedJob(Job given, Dice& dice, const Context& context)
      : job(std::move(given)), study(job, dice, context) {}

  Job job;
  Study study;
};

// One PATE run, kept open so that a person can choose its queries.
class Lab {
 public:
  // Plans and teaches. `votes_seen` says that the person has seen raw votes on these records in an earlier
  // run.
  Lab(std::shared_ptr<const StudiedJob> studied, const Settings& settings, const PrivateRecords& records,
      bool votes_seen, const Reservation& reservation, std::unique_ptr<Curator> curator, const Secret& secret,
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

  [[nodiscard]] const QuerySpace& space() const { return studied_->study.space(); }
  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] std::span<const Interview::Turn> turns() const { return interview_.turns(); }
  [[nodiscard]] bool can_ask() const { return curator_->can_ask(plan_.voting()->mechanism); }
  [[nodiscard]] double epsilon_spent() const { return curator_->budget().epsilon_spent(); }
  [[nodiscard]] Guarantee guarantee() const;

 private:
  std::shared_ptr<const StudiedJob> studied_;
  std::string_view unit_;
  bool votes_seen_;
  bool chose_a_query_ = false;
  Dice dice_;
  std::unique_ptr<Curator> curator_;
  Plan plan_;
  Teachers teachers_;
  Interview interview_;
};

}  // namespace pate
