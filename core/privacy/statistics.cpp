#include "privacy/statistics.h"

#include <array>

#include "base/errors.h"
#include "privacy/numerics.h"

namespace pate {

double laplace_error_95(double scale) { return std::max(0.0, std::ceil(scale * std::log(20.0) - 0.5)); }

void Tally::add(int label, std::optional<UnitId> person, std::uint64_t lot) {
  if (person) {
    Person& known = people_[*person];
    ++known.rows[label];
    known.lot = lot;
  } else {
    ++counts_.at(label);
  }
}

std::vector<std::int64_t> Tally::unit_counts() const {
  std::vector<std::int64_t> counts = counts_;
  for (const auto& [number, person] : people_) {
    const auto rank = [lot = person.lot](const auto& entry) {
      return std::pair(entry.second, fingerprint(bytes_of<int>({&entry.first, 1}), lot));
    };
    ++counts.at(std::ranges::max_element(person.rows, {}, rank)->first);
  }
  return counts;
}

std::vector<Interval> Tally::histogram(Curator& curator, double epsilon) const {
  const double error = laplace_error_95(charge(epsilon).scale);
  std::vector<Interval> bars;
  for (const std::int64_t noisy : curator.measure(unit_counts(), charge(epsilon))) {
    const auto count = static_cast<double>(noisy);
    bars.push_back({count, count - error, count + error});
  }
  return bars;
}

int Tally::top(Curator& curator, double epsilon) const { return curator.top(unit_counts(), charge(epsilon)); }

BoundedMean::BoundedMean(double low, double high) : low_(low), high_(high) {
  for (const double bound : {low, high}) require_range({"bounds", "{@bounds}"}, bound, -1e100, 1e100);
  if (low >= high) refuse("bounds_order", "{@bounds} must be LOW,HIGH with LOW below HIGH");
}

void BoundedMean::add(double value, std::optional<UnitId> person) {
  if (std::isnan(value)) return;
  Sum& sum = person ? people_[*person] : records_;
  sum.levels += std::llround(std::clamp((value - low_) / (high_ - low_), 0.0, 1.0) * kSteps);
  ++sum.rows;
}

Interval BoundedMean::mean(Curator& curator, double epsilon) const {
  Sum all = records_;
  for (const auto& [person, sum] : people_) {
    all.levels += sum.levels / sum.rows;
    ++all.rows;
  }
  const std::array<std::int64_t, 2> exact{all.levels, all.rows * kSteps - all.levels};
  const auto noisy = curator.measure(exact, charge(epsilon));

  const auto total = static_cast<double>(noisy[0] + noisy[1]);
  const auto in_bounds = [&](double fraction) {
    return low_ + (high_ - low_) * std::clamp(fraction, 0.0, 1.0);
  };
  if (total <= 0) return {in_bounds(0.5), low_, high_};
  // The error is a weighted average of the two draws, over the total; one draw's 95% bound covers it.
  const double fraction = static_cast<double>(noisy[0]) / total;
  const double error = laplace_error_95(charge(epsilon).scale) / total + 0.5 / kSteps;
  return {in_bounds(fraction), in_bounds(fraction - error), in_bounds(fraction + error)};
}

}  // namespace pate
