#include "methods/teachers/plan.h"

#include "methods/teachers/tuning.h"

namespace pate {
namespace {

// For all the classes together.
teachers_tuning::Appetite appetite_for(const Facts& facts) {
  using namespace teachers_tuning;
  const double kinds = std::max(facts.classes, kLeastKinds);
  const double asked_about = facts.clusters_cleanly ? kinds : facts.classes;
  const Appetite each = facts.clusters_cleanly ? kClusterAppetite : kRoundsAppetite;
  return {each.fewest_records * kinds,     each.most_records * kinds, each.fewest_queries * asked_about,
          each.most_queries * asked_about, each.least_margin,         each.wanted_margin};
}

double vote_strength(const TeachersPlan& plan, const Facts& facts) {
  // A cluster's label rests on one answer. In rounds, the student averages all of them.
  const double answers =
      facts.clusters_cleanly ? 1 : std::max(1.0, 1.0 * plan.queries / facts.classes / facts.classes);
  return plan.teachers * std::sqrt(answers);
}

void warn_of_weak_votes(const TeachersPlan& plan, const Facts& facts, std::vector<Message>& warnings) {
  const double noise = plan.mechanism.standard_deviation();
  if (noise * teachers_tuning::kSwampedMargin > vote_strength(plan, facts)) {
    warnings.push_back(
        say("votes_swamped",
            "The noise (±{:.4} on each count) would swamp the votes of {:#teacher}, so expect a poor "
            "student. A larger ε, more records, fewer classes or fewer queries would help.",
            noise, plan.teachers));
  }
  if (plan.mechanism.threshold > plan.teachers) {
    warnings.push_back(say(
        "threshold_high", "The threshold is above the number of teachers, so few queries will be answered."));
  }
}

}  // namespace

TeachersPlan plan_teachers(const Settings& settings, const Facts& facts, const Budget& budget,
                           const std::optional<Mechanism>& fixed, std::vector<Message>& warnings) {
  using namespace teachers_tuning;
  TeachersPlan plan{
      {}, facts.clusters_cleanly ? TeachersPlan::Strategy::kClusters : TeachersPlan::Strategy::kRounds};
  const Appetite appetite = appetite_for(facts);
  const Mechanism wanted = settings.mechanism.value_or(Mechanism());
  const double most_teachers = settings.teachers > 0
                                   ? settings.teachers
                                   : std::min<double>(facts.units / appetite.fewest_records, kMostTeachers);
  const int most_queries = std::min(facts.pool_rows, kMostQueries);
  if (fixed) {
    // After a refusal the answer's charge is still there for another query.
    const std::int64_t paid = budget.affordable(std::span<const Charge>(fixed->charges()).first(1));
    plan.queries =
        whole_within(static_cast<double>(paid), 1, settings.queries > 0 ? settings.queries : most_queries);
  } else {
    // Halfway, as a ratio, between the fewest queries that would do and the most that the votes could bear.
    const double balanced = std::sqrt(appetite.fewest_queries) * most_teachers / appetite.least_margin /
                            budget.sigma_for(kVoteSensitivityL2, 1);
    plan.queries = settings.queries > 0 ? settings.queries
                                        : whole_within(balanced, appetite.fewest_queries,
                                                       std::min<double>(appetite.most_queries, most_queries));
  }
  // The noise does not depend on the number of teachers, but a threshold does.
  const auto mechanism_for = [&](int teachers) {
    return fixed ? *fixed : gaussian_for(budget, wanted, plan.queries, teachers, facts.classes);
  };
  const double enough = std::max(appetite.wanted_margin * mechanism_for(1).standard_deviation(),
                                 facts.units / appetite.most_records);
  plan.teachers =
      settings.teachers > 0 ? settings.teachers : whole_within(enough, 1, std::max(most_teachers, 1.0));
  plan.mechanism = mechanism_for(plan.teachers);
  warn_of_weak_votes(plan, facts, warnings);
  return plan;
}

bool is_swamped(const TeachersPlan& plan, const Facts& facts) {
  return plan.mechanism.standard_deviation() > vote_strength(plan, facts) ||
         is_out_of_reach(plan.mechanism, plan.teachers);
}

Message describe(const TeachersPlan& plan) {
  const Message manner = plan.strategy == TeachersPlan::Strategy::kClusters
                             ? say("by_clusters", "one for each cluster of the public pool")
                             : say("in_rounds", "in rounds, on the rows that the student is least sure of");
  return say("teachers_plan", "PATE: {:#teacher} and {:#query|queries}, {}, with {}.", plan.teachers,
             plan.queries, manner, describe(plan.mechanism));
}

}  // namespace pate
