#pragma once

#include "data/private_records.h"
#include "methods/gradient/plan.h"
#include "methods/recipe.h"
#include "privacy/curator.h"

namespace pate {

// Softmax regression on the private records themselves, by clipped, noisy gradients. The weights are a
// function of the curator's noisy sums alone; the losses are private.
Student train_by_gradient(const PrivateRecords& records, const Features& features, const Classes& classes,
                          const GradientPlan& plan, Curator& curator, const Secret& secret,
                          const Context& context);

}  // namespace pate
