#pragma once

#include <algorithm>
#include <cmath>

namespace pate {

// All that a planner may know. Each is public or a noisy answer.
struct Facts {
  double units = 0;  // noisy
  int classes = 0;
  int pool_rows = 0;
  bool images = false;
  bool clusters_cleanly = false;
};

// If the limits cross, the high one wins.
inline int whole_within(double value, double low, double high) {
  return static_cast<int>(std::lround(std::min(std::max(value, low), high)));
}

}  // namespace pate
