#pragma once

#include "base/context.h"
#include "learning/dice.h"
#include "learning/matrix.h"

namespace pate {

struct Clusters {
  std::vector<int> member_of;  // for each point
  int count = 0;               // none is empty
};

// Splits points of length 1 into at most `count` clusters, by angle.
Clusters k_means(const Matrix& points, int count, Dice& dice, const Context& context);

// For each point, the place of the centre at the smallest angle to it.
std::vector<int> nearest_of(const Matrix& points, const Matrix& centres, const Context& context);

// The mean of each cluster's rows, scaled to length 1.
Matrix centres_of(const Clusters& clusters, const Matrix& rows);

}  // namespace pate
