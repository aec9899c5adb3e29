#include "privacy/ledger.h"

#include <algorithm>

#include "base/errors.h"
#include "base/limits.h"

namespace pate {
namespace {

// 0.1 + 0.2 must fit under 0.3, though its nearest doubles do not.
bool exceeds(double total, double cap) { return total > cap * (1 + 1e-12); }

}  // namespace

std::vector<std::string> Ledger::units() const {
  std::vector<std::string> found;
  for (const Entry& entry : entries) {
    if (std::find(found.begin(), found.end(), entry.unit) == found.end()) found.push_back(entry.unit);
  }
  return found;
}

Cost Ledger::spent(std::string_view unit) const {
  Cost total;
  for (const Entry& entry : entries) {
    if (entry.unit != unit) continue;
    total.epsilon += entry.cost.epsilon;
    total.delta += entry.cost.delta;
  }
  return total;
}

std::optional<Cost> Ledger::left(std::string_view unit) const {
  if (!cap) return std::nullopt;
  const auto rest = [](double most, double used) { return exceeds(most, used) ? most - used : 0; };
  const Cost total = spent(unit);
  return Cost{rest(cap->epsilon, total.epsilon), rest(cap->delta, total.delta)};
}

void Ledger::set_cap(Cost wanted) {
  require_range({"cap_epsilon", "the ε of {@budget}"}, wanted.epsilon, limits::kLeastEpsilon,
                limits::kMostCapEpsilon);
  require_range({"cap_delta", "the δ of {@budget}"}, wanted.delta, 0, limits::kMostDelta);
  if (cap && (wanted.epsilon > cap->epsilon || wanted.delta > cap->delta)) {
    refuse("cap_raised",
           "the ledger is capped at ε = {}, δ = {}, and {@budget} can only lower a cap. To raise it, edit "
           "\"cap\" in the ledger's file",
           cap->epsilon, cap->delta);
  }
  cap = wanted;
}

void Ledger::require_unit(std::string_view unit) const {
  for (const std::string& other : units()) {
    if (other == unit) continue;
    refuse("other_unit",
           "the ledger counts what is spent per {:q} and this is spent per {:q}. The two cannot be added: "
           "use the same {@group_by}, or another {@ledger}",
           other, unit);
  }
}

Receipt Ledger::charge(Entry entry) {
  if (cap) {
    require_unit(entry.unit);  // or changing the unit would be a way round the cap
    const Cost total = spent(entry.unit);
    if (exceeds(total.epsilon + entry.cost.epsilon, cap->epsilon) ||
        exceeds(total.delta + entry.cost.delta, cap->delta)) {
      throw BudgetError(say("over_cap",
                            "this needs ε = {}, δ = {}, but ε = {}, δ = {} is already spent of a budget of ε "
                            "= {}, δ = {}. Nothing was released.",
                            entry.cost.epsilon, entry.cost.delta, total.epsilon, total.delta, cap->epsilon,
                            cap->delta));
    }
  }
  return Receipt(entries.emplace_back(std::move(entry)).cost);
}

}  // namespace pate
