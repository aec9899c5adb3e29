#pragma once

#include "learning/mlp.h"

namespace pate {

// Fits softmax regression to rows of length 1, by full-batch gradient descent with momentum. Unlike Adam it
// learns the rows' main directions first, so stopping at `reach` (the sum of its rates) guards against few or
// noisy targets. Returns the mean loss before each step.
std::vector<float> descend(Mlp& mlp, const Matrix& rows, const Matrix& targets, float reach);

}  // namespace pate
