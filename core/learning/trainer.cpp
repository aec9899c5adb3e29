#include "learning/trainer.h"

#include <numbers>

#include "learning/backprop.h"
#include "learning/dice.h"
#include "learning/kernels.h"

namespace pate {
namespace {

constexpr float kMeanDecay = 0.9F;
constexpr float kSquareDecay = 0.999F;

// Adam (Kingma and Ba 2015). Its cost is memory traffic, so a few rows of the gradient are made, used while
// in cache and never stored whole.
class Adam {
 public:
  Adam(Mlp& mlp, Division& division) : parts_(division.parts()) {
    for (int part = 0; part < division.parts(); ++part)
      parts_[part].push_back(slice_of(division.piece(part), 0, division.first_output(part)));
    for (int layer = 1; layer < std::ssize(mlp.layers); ++layer)
      parts_[0].push_back(slice_of(mlp.layers[layer], layer, 0));
  }

  void step(const Backprop& backprop, float rate, const Context& context) {
    mean_bias_ *= kMeanDecay;
    square_bias_ *= kSquareDecay;
    const auto root = static_cast<float>(std::sqrt(1 - square_bias_));
    const float stride = rate * root / static_cast<float>(1 - mean_bias_);
    context.for_each(static_cast<int>(parts_.size()), [&](int part) {
      for (Slice& slice : parts_[part]) update(slice, backprop, stride, 1e-8F * root);
    });
  }

 private:
  static constexpr int kStripSize = 3072;

  // Some outputs of one layer.
  struct Slice {
    Layer* weights;
    int layer;
    int first_output;
    Matrix moments;  // each row's running means, then its running squares
    Matrix strip;    // a few rows of the gradient
  };

  static Slice slice_of(Layer& weights, int layer, int first_output) {
    const int rows = weights.inputs() + 1;
    const int width = padded(weights.outputs());
    const int strip_rows = std::min(rows, 6 * std::max(1, kStripSize / 6 / width));
    return {&weights, layer, first_output, Matrix::Zero(rows, 2 * width), Matrix(strip_rows, width)};
  }

  static void update(Slice& slice, const Backprop& backprop, float stride, float floor) {
    View parameters = slice.weights->parameters();
    const Eigen::Index width = slice.strip.cols();
    for (int row = 0; row < parameters.rows(); ++row) {
      const int place = row % row_count(slice.strip);
      if (place == 0) {
        const Eigen::Index rows = std::min(slice.strip.rows(), parameters.rows() - row);
        backprop.gradient(slice.layer, row, slice.first_output, slice.strip.topRows(rows));
      }
      if (backprop.is_idle(slice.layer, row)) continue;
      const float* __restrict gradient = slice.strip.row(place).data();
      float* __restrict mean = slice.moments.row(row).data();
      float* __restrict square = mean + width;
      float* __restrict weight = parameters.row(row).data();
      for (Eigen::Index at = 0; at < width; at += kColumnBlock) {
        const ColumnBlock g = Eigen::Map<const ColumnBlock>(gradient + at);
        // The tiny terms stop idle moments from decaying into denormal numbers, which are slow.
        const ColumnBlock m =
            kMeanDecay * Eigen::Map<ColumnBlock>(mean + at) + ((1 - kMeanDecay) * g + 1e-25F);
        const ColumnBlock v =
            kSquareDecay * Eigen::Map<ColumnBlock>(square + at) + ((1 - kSquareDecay) * g * g + 1e-30F);
        Eigen::Map<ColumnBlock>(mean + at) = m;
        Eigen::Map<ColumnBlock>(square + at) = v;
        // ε goes under the root, so that one quick reciprocal root replaces a root and a division.
        Eigen::Map<ColumnBlock>(weight + at) -= stride * m * (v + floor * floor).rsqrt();
      }
    }
  }

  std::vector<std::vector<Slice>> parts_;
  double mean_bias_ = 1;
  double square_bias_ = 1;
};

float annealing(float done) {
  constexpr float kWarmUp = 0.15F;
  if (done < kWarmUp) return done / kWarmUp;
  return (1 + std::cos(std::numbers::pi_v<float> * (done - kWarmUp) / (1 - kWarmUp))) / 2;
}

}  // namespace

Matrix one_hot(std::span<const int> labels, int classes, float smoothing) {
  Matrix targets = Matrix::Zero(std::ssize(labels), padded(classes));
  targets.leftCols(classes).setConstant(smoothing / static_cast<float>(classes));
  for (int row = 0; row < targets.rows(); ++row) targets(row, labels[row]) += 1 - smoothing;
  return targets;
}

void train(Mlp& mlp, std::span<const Matrix> views, const Matrix& targets, const Training& training,
           const Context& context) {
  const int rows = row_count(targets);
  if (rows == 0) return;
  const int batches = (rows + training.batch - 1) / training.batch;
  const auto steps = static_cast<float>(batches) * static_cast<float>(training.epochs);
  const auto sample = views[0].topRows(std::min(rows, 16));
  const bool many_zeros = (sample.array() == 0).count() * 2 > sample.size();
  Backprop backprop(mlp, std::min(rows, training.batch), training.dropout, many_zeros, context.threads);
  Adam adam(mlp, backprop.division());
  Dice dice(training.seed);
  std::vector<int> order = indices(rows);

  float step = 0;
  for (int epoch = 0; epoch < training.epochs; ++epoch) {
    dice.shuffle(order);
    float loss = 0;
    for (int first = 0; first < rows; first += training.batch) {
      const auto batch = std::span(order).subspan(first, std::min(training.batch, rows - first));
      backprop.run(views[epoch % views.size()], targets, batch, static_cast<std::uint32_t>(dice.next()),
                   context);
      loss += backprop.loss();
      adam.step(backprop, training.rate * (training.anneal ? annealing((++step - 0.5F) / steps) : 1),
                context);
    }
    if (training.after_epoch) training.after_epoch(epoch, loss / static_cast<float>(rows));
  }
  backprop.division().join();
}

void start_at_class_means(Mlp& mlp, const Matrix& rows, std::span<const int> labels, float sharpness) {
  Matrix means = Matrix::Zero(mlp.classes(), rows.cols());
  View parameters = mlp.layers.front().parameters();
  auto bias = parameters.row(mlp.inputs()).head(mlp.classes());
  bias.setConstant(-100);
  for (int row = 0; row < rows.rows(); ++row) {
    means.row(labels[row]) += rows.row(row);
    bias[labels[row]] = 0;
  }
  normalize_rows(means);
  parameters.topLeftCorner(mlp.inputs(), mlp.classes()) =
      sharpness * means.leftCols(mlp.inputs()).transpose();
}

}  // namespace pate
