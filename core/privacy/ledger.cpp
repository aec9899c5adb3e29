#include "privacy/ledger.h"

#include <algorithm>

#include "base/errors.h"
#include "base/limits.h"
#include "privacy/numerics.h"

namespace pate {
namespace {

// 0.1 + 0.2 must fit under 0.3, though its nearest doubles do not.
bool exceeds(double total, double cap) { return total > cap * (1 + 1e-12); }

[[noreturn]] void refuse_unit(const LedgerUnit& kept, const LedgerUnit& offered) {
  refuse("other_unit",
         "the ledger counts what is spent per {} and this is spent per {}. The two cannot be added, and a "
         "named or capped ledger keeps to one unit. Where there is a {@group_by}, use the same one",
         kept.describe(), offered.describe());
}

// A ledger may have had several units before it was capped. They share the cap.
Cost spent_on_all(std::span<const Ledger::Entry> entries) {
  Cost total;
  for (const Ledger::Entry& entry : entries)
    total = {total.epsilon + entry.cost.epsilon, total.delta + entry.cost.delta};
  return total;
}

// The least μ whose Gaussian curve lies below that of any ε-DP mechanism: Φ(-μ/2) = 1 / (1 + e^ε).
double mu_of_pure(double epsilon) {
  return bisect(std::sqrt(8 * epsilon) + 1, 0.0,
                [&](double mu) { return log_normal_cdf(-mu / 2) <= -log_add(0, epsilon); });
}

}  // namespace

Message LedgerUnit::describe() const {
  return column.empty() ? say("unit", "{}", printable(name))
                        : say("unit_by_column", "{} ({:q})", printable(name), column);
}

std::vector<LedgerUnit> Ledger::units() const {
  std::vector<LedgerUnit> found;
  for (const Entry& entry : entries) {
    const auto known =
        std::ranges::find_if(found, [&](const LedgerUnit& unit) { return unit.may_be(entry.unit); });
    if (known == found.end()) {
      found.push_back(entry.unit);
    } else if (known->column.empty()) {
      *known = entry.unit;
    }
  }
  return found;
}

Cost Ledger::spent(const LedgerUnit& unit) const {
  Cost total;
  for (const Entry& entry : entries) {
    if (!entry.unit.may_be(unit)) continue;
    total.epsilon += entry.cost.epsilon;
    total.delta += entry.cost.delta;
  }
  return total;
}

std::optional<Cost> Ledger::left() const {
  if (!cap) return std::nullopt;
  const auto rest = [](double most, double used) { return exceeds(most, used) ? most - used : 0; };
  const Cost total = spent_on_all(entries);
  return Cost{rest(cap->epsilon, total.epsilon), rest(cap->delta, total.delta)};
}

std::optional<Cost> Ledger::tighter_total(const LedgerUnit& unit) const {
  double gaussian_squares = 0;
  double pure_squares = 0;
  double pure_sum = 0;
  double delta = 0;
  Cost others;
  for (std::pair<double, double> last{0, 0}; const Entry& entry : entries) {
    if (!entry.unit.may_be(unit)) continue;
    if (entry.mu > 0) {
      gaussian_squares += entry.mu * entry.mu;
      delta = std::max(delta, entry.cost.delta);
    } else if (entry.cost.delta == 0) {
      if (last.first != entry.cost.epsilon) last = {entry.cost.epsilon, mu_of_pure(entry.cost.epsilon)};
      pure_squares += last.second * last.second;
      pure_sum += entry.cost.epsilon;
    } else {
      others = {others.epsilon + entry.cost.epsilon, others.delta + entry.cost.delta};
    }
  }
  if (delta == 0) delta = kUsualDelta;
  const double epsilon =
      round_up(others.epsilon + std::min(gaussian_epsilon(std::sqrt(gaussian_squares + pure_squares), delta),
                                         gaussian_epsilon(std::sqrt(gaussian_squares), delta) + pure_sum));
  return epsilon < 0.99 * spent(unit).epsilon ? std::optional(Cost{epsilon, delta + others.delta})
                                              : std::nullopt;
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

void Ledger::require_unit(const LedgerUnit& unit) const {
  const std::vector<LedgerUnit> kept = units();
  if (!kept.empty() &&
      std::ranges::none_of(kept, [&](const LedgerUnit& other) { return other.may_be(unit); }))
    refuse_unit(kept.front(), unit);
}

void Ledger::require_room(const Entry& entry) const {
  if (std::ssize(entries) >= limits::kLedgerEntries)
    refuse("ledger_full", "the ledger has reached its limit of {:,} entries", limits::kLedgerEntries);
  if (cap) {
    // Or changing the unit would be a way round the cap.
    require_unit(entry.unit);
    const Cost total = spent_on_all(entries);
    if (exceeds(total.epsilon + entry.cost.epsilon, cap->epsilon) ||
        exceeds(total.delta + entry.cost.delta, cap->delta)) {
      throw BudgetError(say("over_cap",
                            "this needs ε = {}, δ = {}, but ε = {}, δ = {} is already spent of a budget of ε "
                            "= {}, δ = {}. Nothing was released.",
                            entry.cost.epsilon, entry.cost.delta, total.epsilon, total.delta, cap->epsilon,
                            cap->delta));
    }
  }
}

Receipt Ledger::charge(Entry entry) {
  require_room(entry);
  return Receipt(entries.emplace_back(std::move(entry)).cost);
}

void Ledger::amend(const Entry& charged, const Entry& paid) {
  if (const auto found = std::find(entries.rbegin(), entries.rend(), charged); found != entries.rend())
    *found = paid;
}

}  // namespace pate
