#pragma once

#include <cstdint>

#include "learning/tiles.h"

namespace pate {

class Layer {
 public:
  Layer(int inputs, int outputs);

  [[nodiscard]] int inputs() const { return row_count(storage_) - 1; }
  [[nodiscard]] int outputs() const { return outputs_; }

  // Inputs by padded outputs, then one more row for the bias.
  View parameters() { return storage_.leftCols(padded(outputs_)); }
  [[nodiscard]] ConstView parameters() const { return storage_.leftCols(padded(outputs_)); }
  [[nodiscard]] ConstView weights() const { return storage_.topLeftCorner(inputs(), padded(outputs_)); }
  [[nodiscard]] const float* bias() const { return storage_.row(inputs()).data(); }

  // Looking for zeros in the input pays only if each one saves enough work.
  [[nodiscard]] bool gains_from_zeros() const { return outputs_ >= 64; }

  // out = rows × weights + bias
  void apply(const ConstView& rows, bool many_zeros, const View& out) const;

 private:
  int outputs_;
  Matrix storage_;
};

// Fully connected layers with ReLU between them. With no hidden layer it is softmax regression.
struct Mlp {
  // `widths` runs from the inputs to the classes. Softmax regression starts at zero; deeper networks start at
  // random (He et al. 2015).
  explicit Mlp(std::span<const int> widths, std::uint64_t seed = 0);
  explicit Mlp(std::vector<Layer> trained) : layers(std::move(trained)) {}

  [[nodiscard]] int inputs() const { return layers.front().inputs(); }
  [[nodiscard]] int classes() const { return layers.back().outputs(); }

  // One row of scores for each input row, padded.
  [[nodiscard]] Matrix logits(const ConstView& rows) const;
  [[nodiscard]] Matrix probabilities(const ConstView& rows) const;

  [[nodiscard]] std::vector<int> classify(const ConstView& rows) const;
  [[nodiscard]] std::vector<int> classify(const Tiles& rows) const;

  std::vector<Layer> layers;
};

}  // namespace pate
