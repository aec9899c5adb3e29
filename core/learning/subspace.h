#pragma once

#include <functional>

#include "learning/dice.h"
#include "learning/matrix.h"

namespace pate {

struct Eigenpairs {
  RowVector values;  // falling
  Matrix vectors;    // one a column, padded
};

// Multiplies a block of columns by a symmetric matrix.
using Operator = std::function<Matrix(const Matrix&)>;

// Random columns to start an iteration from: `count` of them, or `size` if that is fewer.
Eigenpairs random_subspace(int size, int count, Dice& dice);

// The best `count` eigenpairs within the span of the first `count` of these columns (Rayleigh-Ritz).
Eigenpairs best_within(const Matrix& columns, int count, const Operator& apply);

}  // namespace pate
