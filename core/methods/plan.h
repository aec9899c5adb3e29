#pragma once

#include <variant>

#include "base/context.h"
#include "methods/classic/plan.h"
#include "methods/gradient/plan.h"
#include "methods/teachers/plan.h"

namespace pate {

struct Plan {
  std::variant<TeachersPlan, GradientPlan, ClassicPlan> method;
  std::optional<Message> reason{};  // why this method, if the planner chose it
  double units = 0;                 // the noisy count, or 0 if none was taken
  std::vector<Message> warnings{};
  bool is_swamped = false;

  // As privacy.json names the method.
  [[nodiscard]] std::string_view name() const;

  // Null for a method with no teachers.
  [[nodiscard]] const Voting* voting() const;
};

// False if the method is sure to be another, whatever the number of units.
bool may_use_teachers(const Settings& settings, const Facts& facts);

// `budget` is what is left after the count. `fixed` is the reservation's mechanism.
Plan make_plan(const Settings& settings, const Facts& facts, const Budget& budget,
               const std::optional<Mechanism>& fixed);

// The plan for a declared size, with nothing spent.
Plan dry_run(const Settings& settings, const Facts& facts);

// Stops a run whose plan is swamped, if its settings say so.
void stop_if_swamped(const Plan& plan, const Settings& settings, const Reservation& reservation);

// Tells the holder the plan and its warnings.
Plan announced(Plan plan, const Context& context);

Message describe(const Plan& plan);

}  // namespace pate
