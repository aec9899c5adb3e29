#pragma once

#include <span>
#include <vector>

#include "privacy/accounting.h"

namespace pate {

struct RocPoint {
  double false_positives;  // both are rates
  double true_positives;
};

// From (0, 0) to (1, 1), with straight lines between the points.
using Roc = std::vector<RocPoint>;

// For an attack that says "member" above a threshold, over all thresholds. Neither list may be empty.
Roc roc_of(std::span<const float> members, std::span<const float> others);

// The curve that no attack on an (ε, δ)-DP model can beat (Kairouz, Oh and Viswanath 2015).
Roc best_roc_under(Cost guarantee);

double area_under(const Roc& roc);
double true_positives_at(const Roc& roc, double false_positives);

// Half the width of a 95% interval round the area (DeLong, DeLong and Clarke-Pearson 1988).
double area_margin(const Roc& roc, int members, int others);

}  // namespace pate
