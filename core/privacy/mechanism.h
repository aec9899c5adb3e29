#pragma once

#include <numbers>
#include <span>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "privacy/accounting.h"

namespace pate {

// A changed vote takes one from a count and adds one to another. (The double nearest √2 is above it.)
inline constexpr double kVoteSensitivityL1 = 2;
inline constexpr double kVoteSensitivityL2 = std::numbers::sqrt2;

// How the votes on one query become a label.
struct Mechanism {
  enum class Kind : std::uint8_t {
    kGaussian,   // the largest count after Gaussian noise
    kLaplace,    // the largest count after Laplace noise
    kConfident,  // Gaussian, but only if the top count, with noise of its own, reaches a threshold
  };

  Kind kind = Kind::kGaussian;
  double scale = 0;  // σ, b or σ₂. In settings, 0 leaves it to the planner.
  double threshold = 0;
  double threshold_sigma = 0;

  [[nodiscard]] Noise noise() const { return kind == Kind::kLaplace ? Noise::kLaplace : Noise::kGaussian; }
  [[nodiscard]] double standard_deviation() const;
  [[nodiscard]] Charge answer_charge(std::int64_t count = 1) const;
  [[nodiscard]] Charge threshold_charge(std::int64_t count = 1) const;

  // The most that `count` queries can cost.
  [[nodiscard]] std::vector<Charge> charges(std::int64_t count = 1) const;
};

Mechanism::Kind mechanism_named(std::string_view name);
std::string_view name_of(Mechanism::Kind kind);
Message describe(const Mechanism& mechanism);

// Refuses numbers that are missing or out of range.
void require_complete(const Mechanism& mechanism);

// Ties break at random, so that the order of the classes favours none.
int random_argmax(std::span<const std::int64_t> values, Random& random);

}  // namespace pate
