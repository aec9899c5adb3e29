#include "learning/backprop.h"

#include "learning/dice.h"
#include "learning/kernels.h"

namespace pate {

Backprop::Backprop(Mlp& mlp, int most_rows, float dropout, bool inputs_have_many_zeros, int threads)
    : mlp_(mlp),
      dropout_(dropout),
      inputs_have_many_zeros_(inputs_have_many_zeros),
      division_(mlp, most_rows, threads),
      losses_(most_rows),
      largest_inputs_(RowVector::Zero(mlp.inputs())) {
  for (int part = 0; part < division_.parts(); ++part) batches_.emplace_back(most_rows, padded(mlp.inputs()));
  for (const Layer& layer : mlp.layers) {
    if (&layer != &mlp.layers.back()) hidden_.emplace_back(most_rows, padded(layer.outputs()));
    errors_.emplace_back(most_rows, padded(layer.outputs()));
  }
}

View Backprop::output_of(int layer, int first, int size) {
  return (layer < std::ssize(hidden_) ? hidden_[layer] : errors_.back()).middleRows(first, size);
}

void Backprop::activate(View hidden, std::uint32_t counter) const {
  const float dropout = dropout_;
  const float boost = 1 / (1 - dropout);
  float* values = hidden.data();
  const auto size = static_cast<std::uint32_t>(hidden.size());
  for (std::uint32_t at = 0; at < size; ++at) {
    values[at] = Dice::at(counter + at) < dropout ? 0.0F : std::max(0.0F, values[at] * boost);
  }
}

void Backprop::compare(int first, const Matrix& targets, std::span<const int> rows) {
  auto errors = errors_.back().middleRows(first, rows.size());
  softmax_rows(errors, mlp_.classes());
  for (int row = 0; row < errors.rows(); ++row) {
    const auto target = targets.row(rows[row]);
    const float weight = target.sum();
    ColumnBlock loss = ColumnBlock::Zero();
    for (int at = 0; at < errors.cols(); at += kColumnBlock) {
      Eigen::Map<ColumnBlock> chances(&errors(row, at));
      const Eigen::Map<const ColumnBlock> wanted(target.data() + at);
      loss -= wanted * (chances + 1e-20F).log();
      chances = (weight * chances - wanted) * (1 / static_cast<float>(rows_));
    }
    losses_[first + row] = loss.sum();
  }
}

// errors × weightsᵀ, computed transposed because the errors are the smaller side to turn round.
void Backprop::propagate_back(int layer, int first, int size) {
  const ConstView weights = mlp_.layers[layer].weights();
  const Matrix turned = padded_transpose(errors_[layer].middleRows(first, size));
  Matrix earlier(weights.rows(), turned.cols());
  multiply(weights, turned, earlier);

  auto errors = errors_[layer - 1].middleRows(first, size);
  errors.leftCols(weights.rows()) = earlier.leftCols(size).transpose();
  float* values = errors.data();
  const float* active = hidden_[layer - 1].row(first).data();
  const float boost = 1 / (1 - dropout_);
  for (Eigen::Index at = 0; at < errors.size(); ++at) values[at] = active[at] > 0 ? values[at] * boost : 0.0F;
}

void Backprop::run(const Matrix& inputs, const Matrix& targets, std::span<const int> rows,
                   std::uint32_t dropout_seed, const Context& context) {
  rows_ = static_cast<int>(rows.size());
  context.for_each(division_.parts(), [&](int part) {
    Matrix& batch = batches_[part];
    for (int row = 0; row < rows_; ++row) {
      const auto input = inputs.row(rows[row]).head(mlp_.inputs());
      batch.row(row).head(mlp_.inputs()) = input;
      if (part == 0) largest_inputs_ = largest_inputs_.cwiseMax(input.cwiseAbs());
    }
    const Layer& piece = division_.piece(part);
    piece.apply(batch.topRows(rows_), inputs_have_many_zeros_,
                output_of(0, 0, rows_).middleCols(division_.first_output(part), padded(piece.outputs())));
  });

  const int last = static_cast<int>(mlp_.layers.size()) - 1;
  context.for_blocks(rows_, division_.rows_at_once(), [&](int first, int size) {
    for (int layer = 1; layer <= last; ++layer) {
      const View hidden = output_of(layer - 1, first, size);
      activate(hidden, dropout_seed + (layer << 24) + first * static_cast<int>(hidden.cols()));
      mlp_.layers[layer].apply(hidden, true, output_of(layer, first, size));
    }
    compare(first, targets, rows.subspan(first, size));
    for (int layer = last; layer > 0; --layer) propagate_back(layer, first, size);
  });
}

void Backprop::gradient(int layer, int first_row, int first_output, View out) const {
  const auto errors = errors_[layer].block(0, first_output, rows_, out.cols());
  const int weight_rows = std::min(row_count(out), mlp_.layers[layer].inputs() - first_row);
  const auto inputs = (layer == 0 ? batches_[division_.part_with(first_output)] : hidden_[layer - 1])
                          .block(0, first_row, rows_, weight_rows);
  if ((layer > 0 || inputs_have_many_zeros_) && out.cols() >= 96) {
    thread_local Tiles tiles;
    tiles.assign_transposed(inputs);
    multiply(tiles, 0, errors, out.topRows(weight_rows));
  } else {
    multiply_transposed(inputs, errors, out.topRows(weight_rows));
  }
  if (weight_rows == out.rows()) return;
  out.row(weight_rows) = errors.row(0);
  for (int row = 1; row < rows_; ++row) out.row(weight_rows) += errors.row(row);
}

}  // namespace pate
