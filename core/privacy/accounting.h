#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "privacy/samplers.h"

namespace pate {

// What charges are for, as privacy.json names them.
namespace purpose {
inline constexpr std::string_view kCount = "count of units";
inline constexpr std::string_view kVotes = "noisy votes";
inline constexpr std::string_view kThreshold = "threshold checks";
inline constexpr std::string_view kGradients = "gradient passes";
inline constexpr std::string_view kUnspent = "reserved and not spent";
}  // namespace purpose

struct Cost {
  double epsilon = 0;
  double delta = 0;

  bool operator==(const Cost&) const = default;
};

inline constexpr double kUsualDelta = 1e-5;

// `count` uses of one mechanism. The sensitivity is L2 for Gaussian noise and L1 for Laplace noise.
struct Charge {
  std::string purpose;
  Noise noise = Noise::kGaussian;
  double scale = 0;
  double sensitivity = 0;
  std::int64_t count = 1;
};

// The exact privacy curve of Gaussian mechanisms whose (sensitivity / σ)² add up to μ² (Balle and Wang 2018;
// Dong, Roth and Su 2019). Rounding errs toward the weaker claim in all three.
double gaussian_delta(double mu, double epsilon);
double gaussian_epsilon(double mu, double delta);
double gaussian_mu(double epsilon, double delta);

// The least ε that holds for `count` mechanisms, each ε-DP with `epsilon_each`, by optimal composition
// (Kairouz, Oh and Viswanath 2015). The count and `epsilon_each` must be fixed beforehand.
double pure_epsilon(double epsilon_each, std::int64_t count, double delta);

// A single ε-DP use of Laplace noise.
Charge laplace_charge(std::string purpose, double sensitivity, double epsilon);

double mu_squared(const Charge& charge);

// The ε of a whole run. Gaussian charges compose exactly. Of Laplace charges, the most repeated one composes
// optimally and the others are added to it. The two kinds cannot be mixed.
double total_epsilon(std::span<const Charge> charges, double delta);

// Up, to six significant digits.
double round_up(double epsilon);

void require_epsilon(double epsilon);
void require_delta(double delta);

}  // namespace pate
