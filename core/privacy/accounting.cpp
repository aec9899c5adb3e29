#include "privacy/accounting.h"

#include "base/errors.h"
#include "base/limits.h"
#include "privacy/numerics.h"

namespace pate {

double gaussian_delta(double mu, double epsilon) {
  if (mu == 0) return 0;
  const double point = mu / 2 - epsilon / mu;
  const double first = std::exp(log_normal_cdf(point));
  const double second = std::exp(epsilon + log_normal_cdf(point - mu));
  // The terms nearly cancel, and each is the exponential of a sum whose parts grow with ε and point².
  const double rounding = 2e-15 * (1 + epsilon + point * point) * first;
  return std::max(first - second, 0.0) + rounding;
}

double gaussian_epsilon(double mu, double delta) {
  const auto holds = [&](double epsilon) { return gaussian_delta(mu, epsilon) <= delta; };
  if (holds(0)) return 0;
  const double tail_bound = mu * mu / 2 + mu * std::sqrt(-2 * std::log(delta));
  return bisect(tail_bound, 0.0, holds);
}

double gaussian_mu(double epsilon, double delta) {
  return bisect(0.0, std::sqrt(2 * epsilon) + 1,
                [&](double mu) { return gaussian_delta(mu, epsilon) <= delta; });
}

// The worst case is `count` randomized responses. With `lies` of them false, the privacy loss is
// (count - 2·lies)·ε₀. This walks down those losses, and solves for ε in the step where δ is reached.
double pure_epsilon(double epsilon_each, std::int64_t count, double delta) {
  const auto k = static_cast<double>(count);
  if (delta == 0) return k * epsilon_each;
  const double allowed = delta * (1 - 1e-14 * (k + 1) * std::log(k + 2));  // room for rounding in lgamma
  const double log_truth = -std::log1p(std::exp(-epsilon_each));
  const double step_gain = -std::expm1(-2 * epsilon_each);
  const double step_decay = std::exp(-2 * epsilon_each);

  double delta_here = 0;
  double slope = 0;  // Σ P(loss') · exp(loss - loss') over every loss' ≥ loss
  for (std::int64_t index = 0; 2 * index < count; ++index) {
    const auto lies = static_cast<double>(index);
    slope += std::exp(log_choose(k, lies) + k * log_truth - lies * epsilon_each);
    if (delta_here + slope * step_gain > allowed) {
      return std::max(0.0, (k - 2 * lies) * epsilon_each + std::log1p((delta_here - allowed) / slope));
    }
    delta_here += slope * step_gain;
    slope *= step_decay;
  }
  return 0;
}

Charge laplace_charge(std::string purpose, double sensitivity, double epsilon) {
  require_epsilon(epsilon);
  double scale = sensitivity / epsilon;
  if (std::fma(scale, epsilon, -sensitivity) < 0) scale = std::nextafter(scale, kInfinity);
  return {std::move(purpose), Noise::kLaplace, scale, sensitivity};
}

double mu_squared(const Charge& charge) {
  const double mu = charge.sensitivity / charge.scale;
  return static_cast<double>(charge.count) * mu * mu;
}

double total_epsilon(std::span<const Charge> charges, double delta) {
  if (charges.empty()) return 0;
  const Charge* most_repeated = charges.data();
  for (const Charge& charge : charges) {
    if (charge.noise != charges.front().noise)
      refuse("mixed_noise", "a run cannot mix Gaussian and Laplace charges");
    if (charge.count >= most_repeated->count) most_repeated = &charge;
  }
  double sum = 0;
  if (charges.front().noise == Noise::kGaussian) {
    for (const Charge& charge : charges) sum += mu_squared(charge);
    return gaussian_epsilon(std::sqrt(sum), delta);
  }
  for (const Charge& charge : charges) {
    sum +=
        pure_epsilon(charge.sensitivity / charge.scale, charge.count, &charge == most_repeated ? delta : 0);
  }
  return sum;
}

double round_up(double epsilon) {
  if (epsilon <= 0) return 0;
  const double unit = std::pow(10.0, std::max(0.0, 5 - std::floor(std::log10(epsilon))));
  const double steps = std::round(epsilon * unit);
  return steps / unit >= epsilon ? steps / unit : (steps + 1) / unit;
}

void require_epsilon(double epsilon) {
  require_range({"epsilon", "{@epsilon}"}, epsilon, limits::kLeastEpsilon, limits::kMostEpsilon);
}

void require_delta(double delta) {
  require_range({"delta", "{@delta}"}, delta, limits::kLeastDelta, limits::kMostDelta);
}

}  // namespace pate
