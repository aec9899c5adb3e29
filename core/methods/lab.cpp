#include "methods/lab.h"

#include "base/errors.h"

namespace pate {

Lab::Lab(std::shared_ptr<const StudiedJob> studied, const Settings& settings, const PrivateRecords& records,
         bool votes_seen, const Reservation& reservation, std::unique_ptr<Curator> curator,
         const Secret& secret, const Context& context)
    : studied_(std::move(studied)),
      unit_(records.unit()),
      votes_seen_(votes_seen),
      dice_(public_dice(secret)),
      curator_(std::move(curator)),
      plan_(plan_run(settings, studied_->study, records, {reservation, *curator_, secret, dice_}, context)),
      teachers_(records, space().features(), studied_->job.classes().count(), plan_.voting()->teachers,
                secret, context),
      interview_(
          space(), [this](std::span<const Query> queries) { return teachers_.vote(points_of(queries), {}); },
          *curator_, std::get<TeachersPlan>(plan_.method), studied_->job.classes().count()) {}

int Lab::ask(const Query& query) {
  const int asked_before = interview_.queries_asked();
  interview_.ask(query);
  if (interview_.queries_asked() > asked_before) chose_a_query_ = true;
  return interview_.turn_of(query);
}

Outcome Lab::train_student(const Context& context) {
  Student student = learn(space(), interview_.lessons(), studied_->job.classes(), dice_, context);
  Outcome outcome = conclude(studied_->job, plan_, std::move(student), *curator_, unit_, context);
  outcome.release.guarantee = guarantee();
  return outcome;
}

Exchange Lab::look_behind_the_curtain(int turn) {
  require_range({"turn", "the turn"}, turn, 0, interview_.queries_asked() - 1);
  return curator_->look_behind_the_curtain()[turn];
}

// New teachers do not make a person forget the old ones' votes. The planner has seen none.
Guarantee Lab::guarantee() const {
  Guarantee guarantee = curator_->guarantee(unit_, plan_.name());
  if (guarantee.is_private() && votes_seen_ && chose_a_query_)
    guarantee.void_because = "queries were chosen after seeing raw votes of an earlier run";
  return guarantee;
}

}  // namespace pate
