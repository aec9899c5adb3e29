#include "privacy/budget.h"

#include "base/errors.h"
#include "base/limits.h"
#include "privacy/numerics.h"

namespace pate {
namespace {

// Kept back from a cap, so that rounding in later sums cannot carry them over it.
constexpr double kMargin = 1e-7;

bool same_mechanism(const Charge& a, const Charge& b) {
  return a.purpose == b.purpose && a.noise == b.noise && a.scale == b.scale && a.sensitivity == b.sensitivity;
}

std::int64_t uses_of(const Charge& wanted, std::span<const Charge> charges) {
  std::int64_t uses = 0;
  for (const Charge& charge : charges) uses += same_mechanism(charge, wanted) ? charge.count : 0;
  return uses;
}

Charge once(Charge charge) {
  charge.count = 1;
  return charge;
}

}  // namespace

Budget Budget::gaussian(double epsilon, double delta, double kept_back) {
  require_epsilon(epsilon);
  require_delta(delta);
  Budget budget;
  budget.epsilon_ = epsilon;
  budget.delta_ = delta;
  budget.mu_squared_cap_ = std::pow(gaussian_mu(epsilon, delta - kept_back), 2) * (1 - kMargin);
  return budget;
}

Budget Budget::reserve(std::vector<Charge> charges, double delta) {
  for (const Charge& charge : charges) {
    require_range({"noise_scale", "the scale of the noise"}, charge.scale, limits::kLeastScale,
                  limits::kMostScale);
    if (delta != 0 || charge.noise == Noise::kGaussian) require_delta(delta);
  }
  Budget budget;
  budget.epsilon_ = round_up(total_epsilon(charges, delta));
  budget.delta_ = delta;
  budget.reserved_ = std::move(charges);
  return budget;
}

Budget Budget::pure(double epsilon, Charge charge) {
  Budget budget = reserve({once(std::move(charge))}, 0);
  if (budget.epsilon_ > round_up(epsilon))
    throw std::logic_error("a charge costs more than its budget states");
  budget.epsilon_ = epsilon;
  return budget;
}

Budget Budget::reserve_within(double epsilon, double delta, std::vector<Charge> fixed, Charge repeated) {
  require_epsilon(epsilon);
  const std::int64_t most = repeated.count;
  fixed.push_back(std::move(repeated));
  const auto cost = [&](std::int64_t count) {
    fixed.back().count = count;
    return reserve(fixed, delta).epsilon();
  };
  const auto count =
      bisect<std::int64_t>(0, most + 1, [&](std::int64_t uses) { return cost(uses) <= epsilon; });
  if (count == 0) {
    throw BudgetError(say("no_answer_affordable",
                          "ε = {} does not pay for one answer with this noise, which needs ε = {}. Raise the "
                          "noise or {@epsilon}.",
                          epsilon, cost(1)));
  }
  fixed.back().count = count;
  return reserve(fixed, delta);
}

double Budget::mu() const {
  double squared = mu_squared_cap_;
  for (const Charge& charge : reserved_) {
    if (charge.noise != Noise::kGaussian) return 0;
    squared += mu_squared(charge);
  }
  return std::sqrt(squared);
}

double Budget::mu_squared_left() const {
  double left = mu_squared_cap_;
  for (const Charge& charge : spent_) left -= mu_squared(charge);
  return std::max(left, 0.0);
}

std::int64_t Budget::affordable(std::span<const Charge> charges) const {
  double times = 1e15;
  double cost = 0;
  for (const Charge& charge : charges) {
    if (!reserved_.empty()) {
      times = std::min(times, static_cast<double>(uses_of(charge, reserved_) - uses_of(charge, spent_)));
    } else if (charge.noise == Noise::kGaussian && charge.scale > 0 && charge.sensitivity > 0) {
      cost += mu_squared(once(charge));
      times = std::min(times, mu_squared_left() / cost);
    } else {
      return 0;
    }
  }
  return static_cast<std::int64_t>(times);
}

void Budget::spend(const Charge& charge) {
  if (affordable({&charge, 1}) < 1)
    throw BudgetError(say("budget_spent", "the budget cannot pay for more {}", charge.purpose));
  const auto earlier =
      std::ranges::find_if(spent_, [&](const Charge& paid) { return same_mechanism(paid, charge); });
  history_.push_back(static_cast<int>(earlier - spent_.begin()));
  if (earlier == spent_.end()) {
    spent_.push_back(once(charge));
  } else {
    ++earlier->count;
  }
}

Charge Budget::allot(const BudgetShare& share, double sensitivity, std::int64_t count) const {
  const double allowed = mu_squared_left() * share.fraction * (1 - kMargin);
  const double sigma = sensitivity * std::sqrt(static_cast<double>(count) / allowed);
  if (!(sigma <= limits::kMostScale))
    throw BudgetError(say("budget_too_small", "too little of the budget is left"));
  return {std::string(share.purpose), Noise::kGaussian, std::max(sigma, limits::kLeastScale), sensitivity,
          count};
}

double Budget::epsilon_of(std::span<const Charge> charges) const {
  return std::min(total_epsilon(charges, delta_), epsilon_);
}

double Budget::epsilon_after(int payments) const {
  std::vector<Charge> paid = spent_;
  for (const int place : std::span(history_).subspan(payments)) --paid[place].count;
  return epsilon_of(paid);
}

std::vector<Charge> Budget::charges() const {
  if (!reserved_.empty()) return reserved_;
  std::vector<Charge> charges = spent_;
  if (const double left = mu_squared_left(); left > 10 * kMargin * mu_squared_cap_) {
    charges.push_back({std::string(purpose::kUnspent), Noise::kGaussian, 1 / std::sqrt(left), 1});
  }
  return charges;
}

}  // namespace pate
