#pragma once

#include <cstdint>

#include "privacy/random.h"

namespace pate {

enum class Noise : std::uint8_t { kGaussian, kLaplace };

// Draws X from the continuous distribution (standard deviation σ, or Laplace scale b), exactly, and returns X
// rounded to the nearest integer. Only integer arithmetic touches X, so no floating-point gap or cut-off tail
// can give the input away (Mironov 2012).
//
// For an integer n, n + round(X) = round(n + X). A noisy integer is thus a function of the continuous
// mechanism's output, and the continuous privacy curve holds with no slack.
//
// `scale` is taken as the exact rational that the double holds, and must be within base/limits.h.
std::int64_t sample_noise(Noise noise, double scale, Bits& random);

}  // namespace pate
