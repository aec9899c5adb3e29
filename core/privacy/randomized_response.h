#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "privacy/accounting.h"

namespace pate {

struct Interval {
  double estimate;
  double low;
  double high;
};

// Clopper-Pearson: covers the true rate with probability at least 1 - alpha.
Interval binomial_interval(std::int64_t successes, std::int64_t trials, double alpha);

// Keeps an answer with a fixed probability, and otherwise draws one uniformly. It is ε-DP for one
// respondent's answer changing; who took part is not hidden. Two classes at ε = ln 3 are the two coins.
class RandomizedResponse {
 public:
  static constexpr double kTwoCoinEpsilon = 1.0986122886681098;  // ln 3, rounded up

  RandomizedResponse(int classes, double epsilon);

  // Any ε-DP mechanism is accounted for as Laplace noise of that ε is.
  [[nodiscard]] Charge charge() const { return laplace_charge("randomized answers", 1, epsilon_); }

  int randomize(int answer, Random& random) const;

  // The true share of each class, from the counts of randomized answers, with 95% intervals. Estimates are
  // unbiased but for being kept between 0 and 1.
  [[nodiscard]] std::vector<Interval> estimate(std::span<const std::int64_t> counts) const;

  [[nodiscard]] double keep_probability() const;

 private:
  int classes_;
  double epsilon_;
  std::uint64_t keep_below_ = 0;  // out of 2^53
};

}  // namespace pate
