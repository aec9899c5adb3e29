#include "learning/backprop.h"

#include "learning/dice.h"
#include "learning/kernels.h"

namespace pate {

int OutputRange::parts(const Mlp& mlp, const Context& context) {
  return std::clamp(mlp.layers[0].outputs() / 64, 1, context.threads);
}

OutputRange OutputRange::of(const Layer& layer, int part, int parts) {
  const auto start = [&](int index) {
    return padded(layer.outputs()) / kColumnBlock * index / parts * kColumnBlock;
  };
  return {start(part), start(part + 1) - start(part)};
}

Backprop::Backprop(const Mlp& mlp, int most_rows, float dropout, bool inputs_have_many_zeros)
    : mlp_(mlp),
      dropout_(dropout),
      inputs_have_many_zeros_(inputs_have_many_zeros),
      losses_(most_rows),
      largest_inputs_(RowVector::Zero(mlp.inputs())) {
  for (const Layer& layer : mlp.layers) {
    inputs_.emplace_back(most_rows, padded(layer.inputs()));
    errors_.emplace_back(most_rows, padded(layer.outputs()));
  }
}

View Backprop::output_of(int layer, int first, int size) {
  return (layer + 1 < std::ssize(inputs_) ? inputs_[layer + 1] : errors_.back()).middleRows(first, size);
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
  const float* active = inputs_[layer].row(first).data();
  const float boost = 1 / (1 - dropout_);
  for (Eigen::Index at = 0; at < errors.size(); ++at) values[at] = active[at] > 0 ? values[at] * boost : 0.0F;
}

void Backprop::run(const Matrix& inputs, const Matrix& targets, std::span<const int> rows,
                   std::uint32_t dropout_seed, const Context& context) {
  rows_ = static_cast<int>(rows.size());
  for (int row = 0; row < rows_; ++row) {
    const auto input = inputs.row(rows[row]).head(mlp_.inputs());
    inputs_[0].row(row).head(mlp_.inputs()) = input;
    largest_inputs_ = largest_inputs_.cwiseMax(input.cwiseAbs());
  }
  const int parts = OutputRange::parts(mlp_, context);
  context.for_each(parts, [&](int part) {
    const OutputRange range = OutputRange::of(mlp_.layers[0], part, parts);
    mlp_.layers[0].apply(inputs_[0].topRows(rows_), inputs_have_many_zeros_,
                         output_of(0, 0, rows_).middleCols(range.first, range.size), range.first);
  });

  // The later layers are small, and each needs all of the one before, so here the threads divide the rows.
  const int last = static_cast<int>(mlp_.layers.size()) - 1;
  context.for_blocks(rows_, padded((rows_ + parts - 1) / parts), [&](int first, int size) {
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
  const auto inputs = inputs_[layer].block(0, first_row, rows_, weight_rows);
  if ((layer > 0 || inputs_have_many_zeros_) && out.cols() >= 128) {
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
