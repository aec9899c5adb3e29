#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace pate {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

// ln Φ(x), far past the point where Φ(x) itself underflows.
inline double log_normal_cdf(double x) {
  if (x > 0) return std::log1p(-std::erfc(x / std::numbers::sqrt2) / 2);
  if (x > -30) return std::log(std::erfc(-x / std::numbers::sqrt2) / 2);
  double series = 1;
  double term = 1;
  for (int n = 1; n < 10; ++n) series += term *= -(2 * n - 1) / (x * x);
  return -x * x / 2 - std::log(-x * std::sqrt(2 * std::numbers::pi) / series);
}

// ln(e^a + e^b)
inline double log_add(double a, double b) {
  const double high = std::max(a, b);
  return std::isinf(high) ? high : high + std::log1p(std::exp(std::min(a, b) - high));
}

// ln(1 - e^x), for x ≤ 0
inline double log_complement(double x) {
  return x < -1 ? std::log1p(-std::exp(x)) : std::log(-std::expm1(x));
}

// ln of the binomial coefficient
inline double log_choose(double n, double k) {
  return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
}

// Moves from `good` toward `bad` as far as `holds` allows. The result is always on the good side.
template <typename Number, typename Test>
Number bisect(Number good, Number bad, const Test& holds) {
  for (int step = 0; step < 200; ++step) {
    const Number middle = good + (bad - good) / 2;
    if (middle == good || middle == bad) break;
    (holds(middle) ? good : bad) = middle;
  }
  return good;
}

}  // namespace pate
