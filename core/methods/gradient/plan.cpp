#include "methods/gradient/plan.h"

#include "methods/gradient/tuning.h"
#include "privacy/clipped_sum.h"

namespace pate {

GradientPlan plan_gradient(const Facts& facts, const Budget& budget, std::vector<Message>& warnings) {
  using namespace gradient_tuning;
  GradientPlan plan{facts.units};
  plan.batches = whole_within(facts.units / kUnitsInBatch, 1, kSteps / kLeastPasses);
  plan.passes = whole_within(kSteps / plan.batches, 1, kSteps);
  plan.sigma = budget.sigma_for(ClippedSum::kBound, plan.passes);
  if (facts.units < kLeastUnitsPerDeviation * facts.classes * budget.sigma_for(1, 1)) {
    warnings.push_back(say("gradients_swamped",
                           "The noise would swamp what so few records a class can teach, so expect a poor "
                           "model. A larger ε, more records or fewer classes would help."));
  }
  return plan;
}

Message describe(const GradientPlan& plan) {
  Message passes = say("passes", "{:#pass|passes}", plan.passes);
  if (plan.batches > 1) passes = say("passes_of_batches", "{} of {} batches", passes, plan.batches);
  return say("gradient_plan",
             "the gradient method: {} with Gaussian noise of {:.4} times the clipping bound.", passes,
             plan.sigma / ClippedSum::kBound);
}

}  // namespace pate
