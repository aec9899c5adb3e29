#include "methods/plan.h"

#include "methods/gradient/tuning.h"
#include "methods/teachers/tuning.h"

namespace pate {
namespace {

std::optional<Message> public_reason_for_gradients(const Facts& facts) {
  if (facts.pool_rows == 0) return say("because_no_pool", "there are no public rows for teachers to label");
  if (!facts.images)
    return say("because_table",
               "classes overlap in most tables, where gradients use the budget better than a few labels do");
  if (facts.clusters_cleanly) return std::nullopt;
  return say("because_loose_clusters",
             "the public images do not fall into clean clusters, so a few labels would not go far");
}

std::optional<Message> reason_for_gradients(const Facts& facts, const Budget& budget) {
  if (auto reason = public_reason_for_gradients(facts)) return reason;
  if (facts.units >= teachers_tuning::kLeastUnitsPerDeviation * facts.classes * budget.sigma_for(1, 1))
    return std::nullopt;
  return say("because_few_records",
             "there are too few records a class for teachers to outvote the noise at this ε");
}

bool leaves_method_open(const Settings& settings) {
  return settings.method == Method::kAuto && !settings.asks_for_teachers();
}

}  // namespace

std::string_view Plan::name() const {
  return name_of(voting() != nullptr ? Method::kPate : Method::kGradient);
}

const Voting* Plan::voting() const {
  if (const auto* classic = std::get_if<ClassicPlan>(&method)) return classic;
  return std::get_if<TeachersPlan>(&method);
}

bool may_use_teachers(const Settings& settings, const Facts& facts) {
  return leaves_method_open(settings) ? !public_reason_for_gradients(facts) : settings.asks_for_teachers();
}

Plan make_plan(const Settings& settings, const Facts& facts, const Budget& budget,
               const std::optional<Mechanism>& fixed) {
  if (settings.classic) return {plan_classic(settings, budget)};
  Plan plan{.method = {}, .units = facts.units};
  if (leaves_method_open(settings)) plan.reason = reason_for_gradients(facts, budget);
  if (plan.reason || settings.method == Method::kGradient) {
    plan.method = plan_gradient(facts, budget, plan.warnings);
    plan.is_swamped =
        facts.units < gradient_tuning::kSwampedUnitsPerDeviation * facts.classes * budget.sigma_for(1, 1);
  } else {
    plan.method = plan_teachers(settings, facts, budget, fixed, plan.warnings);
    plan.is_swamped = is_swamped(std::get<TeachersPlan>(plan.method), facts);
    if (leaves_method_open(settings))
      plan.reason = say("because_clean_clusters",
                        "the public images fall into clean clusters, so a few labels go a long way");
  }
  if (budget.delta() * facts.units > 10) {
    plan.warnings.push_back(
        say("large_delta",
            "δ = {} is large beside one over the number of records. A {@delta} of {:.1} or less is usual.",
            budget.delta(), 1 / facts.units));
  }
  return plan;
}

Plan dry_run(const Settings& settings, const Facts& facts) {
  Reservation reservation = reserve(settings, facts.classes, facts.pool_rows);
  if (reservation.count) reservation.budget.spend(*reservation.count);
  return make_plan(settings, facts, reservation.budget, reservation.mechanism);
}

void stop_if_swamped(const Plan& plan, const Settings& settings, const Reservation& reservation) {
  if (!plan.is_swamped || !settings.stops_if_swamped) return;

  stop_swamped(
      say("plan_swamped",
          "at ε = {}, the noise would swamp the data. A larger {@epsilon}, more records or fewer classes "
          "would help.",
          settings.epsilon),
      reservation);
}

Plan announced(Plan plan, const Context& context) {
  context.note(say("plan", "Plan: {}", describe(plan)));
  for (const Message& warning : plan.warnings) context.warn(warning);
  return plan;
}

Message describe(const Plan& plan) {
  Message text = std::visit([](const auto& method) { return describe(method); }, plan.method);
  if (plan.units > 0)
    text = say("plan_for_units", "for about {:,} units, {}", std::llround(plan.units), text);
  return plan.reason ? say("plan_and_reason", "{} Chosen because {}.", text, *plan.reason) : text;
}

}  // namespace pate
