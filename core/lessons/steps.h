#pragma once

#include <cmath>
#include <vector>

namespace pate::lessons {

// Whole numbers from `first` to `last`, evenly spaced on a logarithmic axis.
inline std::vector<int> logarithmic_steps(int first, int last, int count) {
  std::vector<int> steps{first};
  for (int step = 1; step <= count; ++step) {
    const auto next = static_cast<int>(std::lround(first * std::pow(1.0 * last / first, 1.0 * step / count)));
    if (next > steps.back()) steps.push_back(next);
  }
  return steps;
}

}  // namespace pate::lessons
