#include "pipeline/run.h"

#include "base/errors.h"
#include "pipeline/classic.h"
#include "pipeline/gradient.h"
#include "pipeline/interview.h"
#include "pipeline/teachers.h"

namespace pate {
namespace {

Dice public_dice(const Secret& secret) { return Dice(Random(secret, Purpose::kPublic).next()); }

Plan announced(Plan plan, const Context& context) {
  context.note("Plan: " + describe(plan));
  for (const std::string& warning : plan.warnings) context.warn(warning);
  return plan;
}

Facts facts_of(const Job& job, const Pool& pool, double units) {
  return {units, job.classes.count(), pool.size(), pool.teacher_features().for_images(),
          pool.clusters_cleanly()};
}

Student ask_and_learn(const Job& job, const Pool& pool, const Plan& plan, Interview::Poll poll,
                      Curator& curator, Dice& dice, const Context& context) {
  Interview interview(pool, std::move(poll), curator, plan, job.classes.count());
  interview.ask_the_rest(dice, context);
  if (interview.lessons().empty())
    context.warn("The teachers answered no query, so the student has learned nothing.");
  return learn(pool, interview.lessons(), job.classes, dice, context);
}

// The curtain opens only now, when the last answer has been given.
Outcome with_exchanges(Outcome outcome, Curator& curator) {
  const auto exchanges = curator.look_behind_the_curtain();
  Findings& findings = outcome.findings;
  findings.exchanges.assign(exchanges.begin(), exchanges.end());
  if (exchanges.empty()) return outcome;
  std::vector<std::int32_t> counts;
  for (const Exchange& exchange : exchanges)
    counts.insert(counts.end(), exchange.counts.begin(), exchange.counts.end());
  findings.analysis = analyze_votes(Votes(std::move(counts), outcome.release.model.classes.count()),
                                    findings.plan.mechanism, outcome.release.guarantee.delta);
  return outcome;
}

Outcome run_classic(const Job& job, const PrivateRecords& records, const Reservation& reservation,
                    Curator& curator, const Secret& secret, const Context& context) {
  const Plan plan = announced(make_plan(job.options, {}, curator.budget(), reservation.mechanism), context);
  context.progress("teach", 0);
  const Features features = classic_features(job.pool);
  const Matrix inputs = features.of(job.pool.records, indices(plan.queries), context);
  const Votes votes =
      classic_votes(records, features, inputs, job.classes.count(), plan.teachers, secret, context);
  context.progress("ask", 0);
  std::vector<int> labels(plan.queries);
  for (int row = 0; row < plan.queries; ++row)
    labels[row] = curator.ask(votes, row, row, plan.mechanism).label.value();

  context.progress("learn", 0);
  std::vector<float> losses;
  Mlp mlp =
      train_classic_student(inputs, labels, job.classes.count(), public_dice(secret).next(), losses, context);
  Outcome outcome = conclude(job, plan, {{job.classes, features, std::move(mlp)}, std::move(losses)},
                             curator.guarantee(records.unit(), name_of(plan.method)), context);
  std::copy(labels.begin(), labels.end(), outcome.release.labels.begin());
  return outcome;
}

Outcome run_planned(const Job& job, const PrivateRecords& records, const Reservation& reservation,
                    Curator& curator, const Secret& secret, const Context& context) {
  Dice dice = public_dice(secret);
  const Pool pool(job.pool, job.classes.count(), job.options.method != Method::kGradient, dice, context);
  const Plan plan = plan_run(job, pool, records, reservation, curator, context);

  const auto by_teachers = [&] {
    const Teachers teachers(records, pool.teacher_features(), job.classes.count(), plan.teachers, secret,
                            context);
    const auto poll = [&](std::span<const Query> queries) {
      return teachers.vote(points_of(queries), context);
    };
    return ask_and_learn(job, pool, plan, poll, curator, dice, context);
  };
  Student student = plan.method == Method::kPate
                        ? by_teachers()
                        : train_by_gradient(records, pool.gradient_features(dice, context), job.classes, plan,
                                            curator, secret, context);
  return conclude(job, plan, std::move(student), curator.guarantee(records.unit(), name_of(plan.method)),
                  context);
}

}  // namespace

Reservation reserve(const Job& job, const VoteSum* votes) {
  if (job.options.baseline && !job.test) refuse("--baseline needs --test, to measure both models on");
  if (job.options.classic) classic_features(job.pool);
  Options options = job.options;
  if (votes != nullptr && options.method == Method::kAuto) options.method = Method::kPate;
  if (!options.classic && options.queries > Pool::kMostStudied)
    refuse("--queries can be at most ", Pool::kMostStudied);
  const int rows = options.classic ? job.pool.count() : std::min(job.pool.count(), Pool::kMostStudied);
  return reserve(options, job.classes.count(), rows, votes == nullptr || !votes->teachers(options.teachers));
}

Plan plan_run(const Job& job, const Pool& pool, const PrivateRecords& records, const Reservation& reservation,
              Curator& curator, const Context& context) {
  const double units = noisy_count(count_units(records.units), reservation, curator);
  return announced(
      make_plan(job.options, facts_of(job, pool, units), curator.budget(), reservation.mechanism), context);
}

Outcome conclude(const Job& job, const Plan& plan, Student student, Guarantee guarantee,
                 const Context& context) {
  context.progress("label", 0);
  std::vector<int> labels = student.model.predict(job.pool.records, context).labels;
  Outcome outcome{{std::move(guarantee), std::move(student.model), std::move(labels)},
                  {.plan = plan, .losses = std::move(student.losses)}};
  if (job.test) outcome.findings.score = score(outcome.release.model, *job.test, context);
  context.progress("label", 1);
  return outcome;
}

Outcome run(const Job& job, const PrivateRecords& records, const Secret& secret, const Context& context,
            Curator::Tap tap) {
  const Reservation reservation = reserve(job);
  Curator curator(reservation.budget, secret, std::move(tap));
  Outcome outcome =
      (job.options.classic ? run_classic : run_planned)(job, records, reservation, curator, secret, context);
  if (job.options.baseline) {
    Context renamed = context;
    renamed.progress = [&](std::string_view, double fraction) { context.progress("baseline", fraction); };
    Dice dice(Random(secret, Purpose::kPublic, 1).next());
    const Model baseline = train_without_privacy(outcome.release.model, records, dice, renamed);
    outcome.findings.baseline = score(baseline, job.test.value(), context);
  }
  return with_exchanges(std::move(outcome), curator);
}

void check(const Job& job, const VoteSum& votes) {
  if (job.options.method == Method::kGradient || job.options.classic || job.options.baseline) {
    refuse("--method gradient, --recipe classic and --baseline need the private records, not votes");
  }
  votes.require_pool(job.pool.fingerprint(), job.pool.count());
}

Outcome run(const Job& job, const VoteSum& votes, const Secret& secret, const Context& context,
            Curator::Tap tap) {
  check(job, votes);
  const Reservation reservation = reserve(job, &votes);
  Curator curator(reservation.budget, secret, std::move(tap));
  Options options = job.options;
  options.teachers = count_teachers(votes.votes(), votes.teachers(options.teachers), reservation, curator);

  Dice dice = public_dice(secret);
  const Pool pool(job.pool, job.classes.count(), true, dice, context);
  const Plan plan =
      announced(make_plan(options, facts_of(job, pool, 0), curator.budget(), reservation.mechanism), context);
  const auto poll = [&](std::span<const Query> queries) {
    std::vector<int> rows;
    for (const Query& query : queries) rows.push_back(pool.rows()[query.row]);
    return votes.votes().select(rows);
  };
  Student student = ask_and_learn(job, pool, plan, poll, curator, dice, context);
  const Guarantee guarantee = curator.guarantee(votes.unit(), name_of(plan.method));
  return with_exchanges(conclude(job, plan, std::move(student), guarantee, context), curator);
}

Votes vote_on_pool(const PrivateRecords& records, const PublicRecords& pool, int classes, int teachers,
                   const Secret& secret, const Context& context) {
  Dice dice = public_dice(secret);
  const Features features = Pool(pool, classes, false, dice, context).teacher_features();
  const Teachers taught(records, features, classes, teachers, secret, context);
  context.progress("vote", 0);
  return taught.vote(features.of(pool.records, indices(pool.count()), context), context);
}

}  // namespace pate
