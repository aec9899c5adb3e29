#pragma once

#include "base/message.h"
#include "methods/facts.h"
#include "privacy/budget.h"

namespace pate {

struct GradientPlan {
  double units = 0;  // noisy
  int passes = 0;    // over the records
  int batches = 0;   // disjoint, in each pass
  double sigma = 0;
};

GradientPlan plan_gradient(const Facts& facts, const Budget& budget, std::vector<Message>& warnings);

Message describe(const GradientPlan& plan);

}  // namespace pate
