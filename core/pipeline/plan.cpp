#include "pipeline/plan.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/text.h"
#include "privacy/clipped_sum.h"

namespace pate {
namespace {

constexpr int kClassicTeachers = 250;
constexpr int kMostPlannedTeachers = 10'000;
constexpr int kMostPlannedQueries = 5000;

int whole_within(double value, double low, double high) {
  return static_cast<int>(std::lround(std::min(std::max(value, low), high)));
}

// The trade that a strategy makes between many weak teachers and few strong ones.
struct Appetite {
  double fewest_records;  // for one teacher
  double most_records;
  double fewest_queries;
  double most_queries;
  double least_margin;  // teachers for each deviation of the noise
  double wanted_margin;
};

Appetite appetite_of(Strategy strategy, int classes) {
  const double kinds = std::max(classes, 10);  // even two classes come in several shapes
  if (strategy == Strategy::kClusters) {
    return {1.3 * kinds, 10 * kinds, 1.2 * kinds, 10 * kinds, 5, 16};
  }
  return {2.5 * kinds, 40 * kinds, 10.0 * classes, 300.0 * classes, 0.6, 2.2};
}

void plan_teachers(Plan& plan, const Options& options, const Facts& facts, const Budget& budget,
                   const std::optional<Mechanism>& fixed) {
  const Appetite appetite = appetite_of(plan.strategy, facts.classes);
  const double most_teachers =
      options.teachers > 0 ? options.teachers
                           : std::min<double>(facts.units / appetite.fewest_records, kMostPlannedTeachers);
  if (fixed) {
    plan.mechanism = *fixed;
    // After a refusal the answer's charge is still there for another query.
    const std::int64_t paid = budget.affordable(std::span<const Charge>(fixed->charges()).first(1));
    plan.queries =
        whole_within(static_cast<double>(paid), 1,
                     options.queries > 0 ? options.queries : std::min(facts.pool_rows, kMostPlannedQueries));
  } else {
    // Halfway, as a ratio, between the fewest queries that would do and the most that the votes could bear.
    const double balanced = std::sqrt(appetite.fewest_queries) * most_teachers / appetite.least_margin /
                            budget.sigma_for(kVoteSensitivityL2, 1);
    const double most = std::min<double>({appetite.most_queries, kMostPlannedQueries, 1.0 * facts.pool_rows});
    plan.queries =
        options.queries > 0 ? options.queries : whole_within(balanced, appetite.fewest_queries, most);
    plan.mechanism =
        gaussian_for(budget, options.mechanism.value_or(Mechanism()), plan.queries, 1, facts.classes);
  }
  const double enough = std::max(appetite.wanted_margin * plan.mechanism.standard_deviation(),
                                 facts.units / appetite.most_records);
  plan.teachers =
      options.teachers > 0 ? options.teachers : whole_within(enough, 1, std::max(most_teachers, 1.0));
  if (!fixed) {  // again, since a threshold follows the number of teachers
    plan.mechanism = gaussian_for(budget, options.mechanism.value_or(Mechanism()), plan.queries,
                                  plan.teachers, facts.classes);
  }

  // A cluster's label rests on one answer. In rounds, the student averages all of them.
  const double answers = plan.strategy == Strategy::kClusters
                             ? 1
                             : std::max(1.0, 1.0 * plan.queries / facts.classes / facts.classes);
  if (plan.mechanism.standard_deviation() * 4 > plan.teachers * std::sqrt(answers)) {
    plan.warnings.push_back(concat(
        "The noise (±", brief(plan.mechanism.standard_deviation(), 4),
        " on each count) would swamp the votes of ", counted(plan.teachers, "teacher"),
        ", so expect a poor student. A larger ε, more records, fewer classes or fewer queries would help."));
  }
  if (plan.mechanism.threshold > plan.teachers) {
    plan.warnings.emplace_back(
        "The threshold is above the number of teachers, so few queries will be answered.");
  }
}

void plan_gradient(Plan& plan, const Facts& facts, const Budget& budget) {
  constexpr double kSteps = 120;
  constexpr double kUnitsInBatch = 80'000;  // more would cost time and lower no noise that matters
  plan.batches = whole_within(facts.units / kUnitsInBatch, 1, kSteps / 6);
  plan.passes = whole_within(kSteps / plan.batches, 1, kSteps);
  plan.sigma = budget.sigma_for(ClippedSum::kBound, plan.passes);
  if (facts.units < 25 * facts.classes * budget.sigma_for(1, 1)) {
    plan.warnings.emplace_back(
        "The noise would swamp what so few records a class can teach, so expect a poor model. "
        "A larger ε, more records or fewer classes would help.");
  }
}

void choose_method(Plan& plan, const Options& options, const Facts& facts, const Budget& budget) {
  plan.method = options.asks_for_teachers() ? Method::kPate : Method::kGradient;
  if (options.method != Method::kAuto || options.asks_for_teachers()) return;
  if (facts.pool_rows == 0) {
    plan.reason = "there are no public rows for teachers to label";
  } else if (!facts.images) {
    plan.reason =
        "classes overlap in most tables, where gradients use the budget better than a few labels do";
  } else if (!facts.clusters_cleanly) {
    plan.reason = "the public images do not fall into clean clusters, so a few labels would not go far";
  } else if (facts.units < 20 * facts.classes * budget.sigma_for(1, 1)) {
    plan.reason = "there are too few records a class for teachers to outvote the noise at this ε";
  } else {
    plan.method = Method::kPate;
    plan.reason = "the public images fall into clean clusters, so a few labels go a long way";
  }
}

}  // namespace

Plan make_plan(const Options& options, const Facts& facts, const Budget& budget,
               const std::optional<Mechanism>& fixed) {
  if (options.classic) {
    return {.strategy = Strategy::kEveryRow,
            .teachers = options.teachers > 0 ? options.teachers : kClassicTeachers,
            .queries = static_cast<int>(budget.affordable(fixed.value().charges())),
            .mechanism = fixed.value()};
  }
  Plan plan{.units = facts.units,
            .strategy = facts.clusters_cleanly ? Strategy::kClusters : Strategy::kRounds};
  choose_method(plan, options, facts, budget);
  if (plan.method == Method::kPate) {
    plan_teachers(plan, options, facts, budget, fixed);
  } else {
    plan_gradient(plan, facts, budget);
  }
  if (options.delta * facts.units > 10) {
    plan.warnings.push_back(concat("δ = ", options.delta,
                                   " is large beside one over the number of records. A --delta of ",
                                   brief(1 / facts.units, 1), " or less is usual."));
  }
  return plan;
}

Plan dry_run(const Options& options, const Facts& facts) {
  Reservation reservation = reserve(options, facts.classes, facts.pool_rows);
  if (reservation.count) reservation.budget.spend(*reservation.count);
  return make_plan(options, facts, reservation.budget, reservation.mechanism);
}

std::string describe(const Plan& plan) {
  std::string text =
      plan.units > 0 ? concat("for about ", with_commas(std::llround(plan.units)), " units, ") : "";
  if (plan.method == Method::kGradient) {
    text +=
        concat("the gradient method: ", counted(plan.passes, "pass", "passes"),
               plan.batches > 1 ? concat(" of ", plan.batches, " batches") : "", " with Gaussian noise of ",
               brief(plan.sigma / ClippedSum::kBound, 4), " times the clipping bound.");
  } else {
    constexpr std::array<std::string_view, 3> kManners{
        ", one for each cluster of the public pool,",
        ", in rounds, on the rows that the student is least sure of,", ""};
    text += concat("PATE: ", counted(plan.teachers, "teacher"), " and ",
                   counted(plan.queries, "query", "queries"), kManners.at(static_cast<int>(plan.strategy)),
                   " with ", describe(plan.mechanism), ".");
  }
  return plan.reason.empty() ? text : concat(text, " Chosen because ", plan.reason, ".");
}

}  // namespace pate
