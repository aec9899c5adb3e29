#include "pipeline/lab.h"

#include "base/errors.h"

namespace pate {

Reservation Lab::reserve(const Job& job) {
  if (job.options.method != Method::kPate || job.options.classic) refuse("the lab runs planned PATE only");
  return pate::reserve(job);
}

Lab::Lab(const Job& job, const Pool& pool, const PrivateRecords& records, bool votes_seen,
         const Secret& secret, const Context& context)
    : job_(job),
      pool_(pool),
      unit_(records.unit()),
      votes_seen_(votes_seen),
      dice_(Random(secret, Purpose::kPublic).next()),
      curator_(reserve(job).budget, secret),
      plan_(plan_run(job, pool, records, reserve(job), curator_, context)),
      teachers_(records, pool.teacher_features(), job.classes.count(), plan_.teachers, secret, context),
      interview_(
          pool, [this](std::span<const Query> queries) { return teachers_.vote(points_of(queries), {}); },
          curator_, plan_, job.classes.count()) {}

int Lab::ask(const Query& query) {
  const int asked_before = interview_.queries_asked();
  interview_.ask(query);
  if (interview_.queries_asked() > asked_before) chose_a_query_ = true;
  return interview_.turn_of(query);
}

Outcome Lab::train_student(const Context& context) {
  Student student = learn(pool_, interview_.lessons(), job_.classes, dice_, context);
  return conclude(job_, plan_, std::move(student), guarantee(), context);
}

Exchange Lab::look_behind_the_curtain(int turn) {
  require_range("the turn", turn, 0, interview_.queries_asked() - 1);
  return curator_.look_behind_the_curtain()[turn];
}

// New teachers do not make a person forget the old ones' votes. The planner has seen none.
Guarantee Lab::guarantee() const {
  Guarantee guarantee = curator_.guarantee(unit_, name_of(plan_.method));
  if (guarantee.is_private() && votes_seen_ && chose_a_query_)
    guarantee.void_because = "queries were chosen after seeing raw votes of an earlier run";
  return guarantee;
}

}  // namespace pate
