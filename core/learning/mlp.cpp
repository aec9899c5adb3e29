#include "learning/mlp.h"

#include "learning/dice.h"
#include "learning/kernels.h"

namespace pate {
namespace {

// Rows a power of two apart compete for the same few cache sets, so wide rows get a spare block.
int stored_width(int outputs) { return padded(outputs) + (padded(outputs) % 64 == 0 ? kColumnBlock : 0); }

// Runs blocks of rows through all layers while they are in cache, and hands each block's scores to `take`.
template <typename FirstLayer, typename Take>
void forward_in_blocks(const Mlp& mlp, int rows, const FirstLayer& first_layer, const Take& take) {
  constexpr int kBlockRows = 192;
  std::vector<Matrix> outputs;
  for (const Layer& layer : mlp.layers)
    outputs.emplace_back(std::min(rows, kBlockRows), padded(layer.outputs()));
  for (int first = 0; first < rows; first += kBlockRows) {
    const int size = std::min(kBlockRows, rows - first);
    first_layer(first, outputs[0].topRows(size));
    for (std::size_t depth = 1; depth < outputs.size(); ++depth) {
      auto hidden = outputs[depth - 1].topRows(size);
      hidden = hidden.cwiseMax(0.0F);
      mlp.layers[depth].apply(hidden, true, outputs[depth].topRows(size));
    }
    take(first, outputs.back().topRows(size));
  }
}

auto dense_first_layer(const Layer& layer, const ConstView& rows) {
  return [&](int first, const View& out) { layer.apply(rows.middleRows(first, out.rows()), false, out); };
}

template <typename FirstLayer>
std::vector<int> classify_in_blocks(const Mlp& mlp, int rows, const FirstLayer& first_layer) {
  std::vector<int> labels;
  labels.reserve(rows);
  forward_in_blocks(mlp, rows, first_layer, [&](int, const ConstView& scores) {
    const std::vector<int> block = row_argmax(scores, mlp.classes());
    labels.insert(labels.end(), block.begin(), block.end());
  });
  return labels;
}

}  // namespace

Layer::Layer(int inputs, int outputs)
    : outputs_(outputs), storage_(Matrix::Zero(inputs + 1, stored_width(outputs))) {}

void Layer::apply(const ConstView& rows, bool many_zeros, const View& out) const {
  if (many_zeros && gains_from_zeros()) {
    thread_local Tiles tiles;
    tiles.assign(rows.leftCols(inputs()));
    multiply(tiles, 0, weights(), out, bias());
  } else {
    multiply(rows, weights(), out, bias());
  }
}

Mlp::Mlp(std::span<const int> widths, std::uint64_t seed) {
  for (std::size_t depth = 1; depth < widths.size(); ++depth)
    layers.emplace_back(widths[depth - 1], widths[depth]);
  if (layers.size() == 1) return;
  Dice dice(seed);
  for (Layer& layer : layers) {
    const float reach = std::sqrt(6.0F / static_cast<float>(layer.inputs()));
    const int outputs = layer.outputs();
    for (int input = 0; input < layer.inputs(); ++input) {
      float* weights = layer.parameters().row(input).data();
      const auto counter = static_cast<std::uint32_t>(dice.next());
      for (int output = 0; output < outputs; ++output)
        weights[output] = reach * (2 * Dice::at(counter + output) - 1);
    }
  }
}

Matrix Mlp::logits(const ConstView& rows) const {
  Matrix all(rows.rows(), padded(classes()));
  forward_in_blocks(
      *this, row_count(rows), dense_first_layer(layers[0], rows),
      [&](int first, const ConstView& scores) { all.middleRows(first, scores.rows()) = scores; });
  return all;
}

Matrix Mlp::probabilities(const ConstView& rows) const {
  Matrix scores = logits(rows);
  softmax_rows(scores, classes());
  return scores;
}

std::vector<int> Mlp::classify(const ConstView& rows) const {
  return classify_in_blocks(*this, row_count(rows), dense_first_layer(layers[0], rows));
}

std::vector<int> Mlp::classify(const Tiles& rows) const {
  return classify_in_blocks(*this, rows.rows(), [&](int first, const View& out) {
    multiply(rows, first, layers[0].weights(), out, layers[0].bias());
  });
}

}  // namespace pate
