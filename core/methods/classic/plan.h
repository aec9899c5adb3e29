#pragma once

#include "methods/reservation.h"

// The classic recipe is fixed by its source, and is not tuned: see `make bench ONLY=classic`.
namespace pate {

inline constexpr int kClassicTeachers = 250;
inline constexpr Mechanism kClassicNoise{Mechanism::Kind::kLaplace, 1 / 0.25};

// Every public row is asked about, in order.
struct ClassicPlan : Voting {};

inline ClassicPlan plan_classic(const Settings& settings, const Budget& budget) {
  return {{settings.teachers > 0 ? settings.teachers : kClassicTeachers,
           static_cast<int>(budget.affordable(kClassicNoise.charges())), kClassicNoise}};
}

inline Message describe(const ClassicPlan& plan) {
  return say("classic_plan", "PATE: {:#teacher} and {:#query|queries} with {}.", plan.teachers, plan.queries,
             describe(plan.mechanism));
}

}  // namespace pate
