#pragma once

#include "base/context.h"
#include "learning/division.h"

namespace pate {

// The gradient of the mean cross-entropy of one batch.
class Backprop {
 public:
  Backprop(Mlp& mlp, int most_rows, float dropout, bool inputs_have_many_zeros, int threads = 1);

  Division& division() { return division_; }

  // Takes these rows of `inputs` forward and back. `targets` holds each row's weight on each class, padded.
  void run(const Matrix& inputs, const Matrix& targets, std::span<const int> rows, std::uint32_t dropout_seed,
           const Context& context);

  // The last batch's gradient for a block of one layer's parameters, as large as `out`.
  void gradient(int layer, int first_row, int first_output, View out) const;

  // True if this row of parameters has had no gradient yet, as for a pixel that was always blank.
  [[nodiscard]] bool is_idle(int layer, int row) const {
    return layer == 0 && row < largest_inputs_.size() && largest_inputs_[row] == 0;
  }

  // The last batch's cross-entropy, summed over its rows.
  [[nodiscard]] float loss() const { return losses_.head(rows_).sum(); }

 private:
  View output_of(int layer, int first, int size);
  void activate(View hidden, std::uint32_t counter) const;
  void compare(int first, const Matrix& targets, std::span<const int> rows);
  void propagate_back(int layer, int first, int size);

  const Mlp& mlp_;
  float dropout_;
  bool inputs_have_many_zeros_;
  Division division_;
  int rows_ = 0;
  std::vector<Matrix> batches_;  // a copy for each part, made on its own core
  std::vector<Matrix> hidden_;   // what ReLU and dropout let through
  std::vector<Matrix> errors_;   // the loss's derivative by each layer's output, before ReLU
  RowVector losses_;
  RowVector largest_inputs_;
};

}  // namespace pate
