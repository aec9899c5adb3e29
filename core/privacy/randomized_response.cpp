#include "privacy/randomized_response.h"

#include <numeric>

#include "base/errors.h"
#include "base/limits.h"
#include "privacy/accounting.h"
#include "privacy/numerics.h"

namespace pate {
namespace {

constexpr std::uint64_t kCoinSides = std::uint64_t{1} << 53;

// P(Binomial(trials, rate) ≥ successes), for a rate below successes / trials, where the terms only shrink.
double binomial_tail(double successes, double trials, double rate) {
  double term = std::exp(log_choose(trials, successes) + successes * std::log(rate) +
                         (trials - successes) * std::log1p(-rate));
  double sum = 0;
  while (term > 1e-17 * sum && term > 0) {
    sum += term;
    term *= (trials - successes) / (successes + 1) * rate / (1 - rate);
    ++successes;
  }
  return sum;
}

double lowest_rate(double successes, double trials, double alpha) {
  return bisect(0.0, successes / trials,
                [&](double rate) { return binomial_tail(successes, trials, rate) <= alpha; });
}

}  // namespace

Interval binomial_interval(std::int64_t successes, std::int64_t trials, double alpha) {
  const auto hits = static_cast<double>(successes);
  const auto total = static_cast<double>(trials);
  return {hits / total, lowest_rate(hits, total, alpha / 2), 1 - lowest_rate(total - hits, total, alpha / 2)};
}

RandomizedResponse::RandomizedResponse(int classes, double epsilon) : classes_(classes), epsilon_(epsilon) {
  require_range({"class_count", "the number of classes"}, classes, 2, limits::kClasses);
  require_epsilon(epsilon);
  // e^ε = 1 + classes · keep / (1 - keep). Taking four off covers the rounding of this line.
  const double keep = 1 / (1 + classes / std::expm1(epsilon));
  keep_below_ = static_cast<std::uint64_t>(keep * kCoinSides) - 4;
}

double RandomizedResponse::keep_probability() const { return static_cast<double>(keep_below_) / kCoinSides; }

int RandomizedResponse::randomize(int answer, Random& random) const {
  return random.below(kCoinSides) < keep_below_ ? answer : static_cast<int>(random.below(classes_));
}

std::vector<Interval> RandomizedResponse::estimate(std::span<const std::int64_t> counts) const {
  const std::int64_t total = std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
  if (total == 0) refuse("no_answers_to_estimate", "there are no answers to estimate from");
  const double keep = keep_probability();
  const auto debias = [&](double seen) {
    return std::clamp((seen - (1 - keep) / classes_) / keep, 0.0, 1.0);
  };
  std::vector<Interval> shares;
  for (const std::int64_t count : counts) {
    // A count that chance has put beyond what any true share gives must not shrink the interval to a point.
    const double least = (1 - keep) / classes_ * static_cast<double>(total);
    const Interval seen = binomial_interval(count, total, 0.05);
    const double low =
        binomial_interval(
            std::min(count, static_cast<std::int64_t>(least + keep * static_cast<double>(total))), total,
            0.05)
            .low;
    const double high =
        binomial_interval(std::max(count, static_cast<std::int64_t>(std::ceil(least))), total, 0.05).high;
    shares.push_back({debias(seen.estimate), debias(low), debias(high)});
  }
  return shares;
}

}  // namespace pate
