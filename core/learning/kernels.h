#pragma once

#include "learning/tiles.h"

// The inner loops of learning. Eigen's general product repacks both sides on each call, which is most of the
// work at the size of one batch. These also give each row a result that depends on that row alone, to the
// last bit, wherever it stands and however rows are split over threads; the privacy proof relies on that.
//
// Outputs must be a multiple of kColumnBlock wide, and `right` at least as wide.
namespace pate {

// out = left × right, plus `bias` on each row. `left` may have more columns than `right` has rows.
void multiply(const ConstView& left, const ConstView& right, View out, const float* bias = nullptr);

// The same, with out.rows() rows of `left`, starting at `first`.
void multiply(const SparseRows& left, int first, const ConstView& right, View out,
              const float* bias = nullptr);

// Here `first` must start a tile.
void multiply(const Tiles& left, int first, const ConstView& right, View out, const float* bias = nullptr);

// out = leftᵀ × right
void multiply_transposed(const ConstView& left, const ConstView& right, View out);

// Scales each row to length 1. Rows of zeros stay as they are.
void normalize_rows(View rows);

// Turns the first `classes` scores of each row into probabilities, and the rest into zeros.
void softmax_rows(View scores, int classes);

}  // namespace pate
