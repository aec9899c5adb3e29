#include "lessons/meaning.h"

#include <numbers>

#include "base/errors.h"
#include "lessons/steps.h"
#include "privacy/statistics.h"
#include "privacy/vote_analysis.h"

namespace pate::lessons {

Neighbours compare_neighbours(double epsilon, double delta, double prior) {
  require_range({"lesson_epsilon", "ε"}, epsilon, 1e-3, 20);
  require_range({"prior", "the prior belief"}, prior, 0, 1);
  const double scale = delta == 0 ? laplace_charge("count", 1, epsilon).scale
                                  : Budget::gaussian(epsilon, delta).sigma_for(1, 1);
  const auto density = [&](double error) {
    const double distance = std::abs(error) / scale;
    return delta == 0 ? std::exp(-distance) / (2 * scale)
                      : std::exp(-distance * distance / 2) / (scale * std::sqrt(2 * std::numbers::pi));
  };

  Neighbours curves{scale, std::exp(epsilon), highest_belief(prior, -epsilon),
                    highest_belief(prior, epsilon)};
  constexpr int kStepsEachWay = 120;
  const double reach = std::ceil(3.5 * scale) + 1;
  // Both counts fall on a step, or the peaks of the Laplace density would be cut off.
  const double step_size = 1 / std::ceil(kStepsEachWay / reach);
  const auto steps = static_cast<int>(std::lround(reach / step_size));
  for (int step = -steps; step <= steps; ++step) {
    const double error = step * step_size;
    curves.outputs.push_back(Neighbours::kCount + error);
    curves.without.push_back(density(error));
    curves.with.push_back(density(error - 1));
    curves.band_low.push_back(density(error) / curves.ratio);
    curves.band_high.push_back(density(error) * curves.ratio);
  }
  return curves;
}

LabelCosts cost_labels(double agreement, double scale, int queries) {
  require_range({"agreement", "the agreement"}, agreement, 0.5, 1);
  require_range({"query_count", "the number of queries"}, queries, 1, 100'000);
  const Mechanism mechanism{Mechanism::Kind::kLaplace, scale};
  require_complete(mechanism);

  constexpr int kClasses = 10;
  const auto agreed = static_cast<std::int32_t>(std::lround(agreement * LabelCosts::kTeachers));
  LabelCosts costs{1 / scale, kVoteSensitivityL1 / scale, logarithmic_steps(1, queries, 16)};
  std::vector<std::int32_t> counts;
  for (const int asked : costs.queries) {
    while (std::ssize(counts) < asked * kClasses) {
      counts.insert(counts.end(), {agreed, LabelCosts::kTeachers - agreed});
      counts.resize(counts.size() + kClasses - 2);
    }
    const VoteAnalysis analysis = analyze_votes(Votes(counts, kClasses), mechanism, LabelCosts::kDelta);
    costs.summed.push_back(asked * costs.one_label);
    costs.guarantee.push_back(analysis.epsilon);
    costs.data_independent.push_back(analysis.data_independent);
    costs.data_dependent.push_back(analysis.data_dependent);
  }
  return costs;
}

}  // namespace pate::lessons
