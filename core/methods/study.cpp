#include "methods/study.h"

#include "methods/gradient/features.h"
#include "methods/plan.h"

namespace pate {

Study::Study(const Job& job, Dice& dice, const Context& context)
    : classes_(job.classes().count()), sample_(job.pool, dice, context) {
  Facts at_best = facts(0);
  at_best.clusters_cleanly = true;
  if (may_use_teachers(job.settings, at_best)) {
    space_.emplace(sample_, dice, context).embed(classes_, dice, context);
  }
  if (!may_use_teachers(job.settings, facts(0))) gradient_features_ = gradient_features(dice, context);
  context.progress("study", 1);
}

Facts Study::facts(double units) const {
  return {units, classes_, sample_.size(), sample_.pool->holds_images(),
          space_ && space_->clusters_cleanly()};
}

std::optional<float> Study::looseness() const {
  if (!space_ || space_->embedding() == nullptr) return std::nullopt;
  return space_->embedding()->looseness;
}

Features Study::gradient_features(Dice& dice, const Context& context) const {
  return gradient_features_ ? *gradient_features_ : features_for_gradients(sample_, dice, context);
}

}  // namespace pate
