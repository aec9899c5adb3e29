#include "methods/run.h"

#include "methods/baseline.h"
#include "methods/classic/classic.h"
#include "methods/gradient/gradient.h"
#include "methods/teachers/interview.h"
#include "methods/teachers/teachers.h"

namespace pate {
namespace {

Student ask_and_learn(const Job& job, const QuerySpace& space, const TeachersPlan& plan, Interview::Poll poll,
                      const Means& means, const Context& context) {
  Interview interview(space, std::move(poll), means.curator, plan, job.classes().count());
  interview.ask_the_rest(means.dice, context);
  if (interview.lessons().empty())
    context.warn(
        say("nothing_answered", "The teachers answered no query, so the student has learned nothing."));
  return learn(space, interview.lessons(), job.classes(), means.dice, context);
}

Student train_by_teachers(const Job& job, const QuerySpace& space, const TeachersPlan& plan,
                          const PrivateRecords& records, const Means& means, const Context& context) {
  const Teachers teachers(records, space.features(), job.classes().count(), plan.teachers, means.secret,
                          context);
  const auto poll = [&](std::span<const Query> queries) {
    return teachers.vote(points_of(queries), context);
  };
  return ask_and_learn(job, space, plan, poll, means, context);
}

void add_baseline(Outcome& outcome, const Job& job, const Recipe& recipe, const PrivateRecords& records,
                  const Secret& secret, const Context& context) {
  if (!job.settings.baseline) return;
  Context renamed = context;
  renamed.progress = [&](std::string_view, double fraction) { context.progress("baseline", fraction); };
  Dice dice = public_dice(secret, 1);
  const Model baseline = train_without_privacy(outcome.release.model, recipe, records, dice, renamed);
  outcome.findings.baseline = score(baseline, job.test.value(), context);
}

}  // namespace

Plan plan_run(const Settings& settings, const Study& study, const PrivateRecords& records, const Means& means,
              const Context& context) {
  const double units = noisy_count(count_units(records.units), means.reservation, means.curator);
  const Plan plan =
      make_plan(settings, study.facts(units), means.curator.budget(), means.reservation.mechanism);
  stop_if_swamped(plan, settings, means.reservation);
  return announced(plan, context);
}

Outcome run_planned(const Job& job, const Study& study, const PrivateRecords& records, const Means& means,
                    const Context& context) {
  const Plan plan = plan_run(job.settings, study, records, means, context);
  const auto* teachers = std::get_if<TeachersPlan>(&plan.method);
  Student student =
      teachers != nullptr
          ? train_by_teachers(job, study.space(), *teachers, records, means, context)
          : train_by_gradient(records, study.gradient_features(means.dice, context), job.classes(),
                              std::get<GradientPlan>(plan.method), means.curator, means.secret, context);
  Outcome outcome = conclude(job, plan, std::move(student), means.curator, records.unit(), context);
  outcome.findings.looseness = study.looseness();
  const Recipe like_it =
      teachers != nullptr && job.pool.holds_images() ? image_student_recipe() : linear_recipe();
  add_baseline(outcome, job, like_it, records, means.secret, context);
  add_exchanges(outcome, means.curator);
  return outcome;
}

Outcome run_classic(const Job& job, const PrivateRecords& records, const Means& means,
                    const Context& context) {
  const Plan plan = announced({plan_classic(job.settings, means.curator.budget())}, context);
  auto [student, labels] = train_classic(job, std::get<ClassicPlan>(plan.method), records, means.curator,
                                         means.secret, means.dice, context);
  Outcome outcome = conclude(job, plan, std::move(student), means.curator, records.unit(), context);
  std::ranges::copy(labels, outcome.release.labels.begin());
  add_baseline(outcome, job, classic_student_recipe(), records, means.secret, context);
  add_exchanges(outcome, means.curator);
  return outcome;
}

Outcome run_from_votes(const Job& job, const Study& study, const VoteSum& votes, const Means& means,
                       const Context& context) {
  Settings settings = job.settings;
  settings.teachers =
      count_teachers(votes.votes(), votes.teachers(settings.teachers), means.reservation, means.curator);
  const Plan plan = make_plan(settings, study.facts(0), means.curator.budget(), means.reservation.mechanism);
  if (means.reservation.count) stop_if_swamped(plan, settings, means.reservation);
  announced(plan, context);
  const auto poll = [&](std::span<const Query> queries) {
    std::vector<int> rows;
    for (const Query& query : queries) rows.push_back(study.sample().rows[query.row]);
    return votes.votes().select(rows);
  };
  Student student =
      ask_and_learn(job, study.space(), std::get<TeachersPlan>(plan.method), poll, means, context);
  Outcome outcome = conclude(job, plan, std::move(student), means.curator, votes.unit(), context);
  add_exchanges(outcome, means.curator);
  return outcome;
}

}  // namespace pate
