#include "methods/gradient/gradient.h"

#include <mutex>

#include "learning/kernels.h"
#include "methods/gradient/tuning.h"

namespace pate {
namespace {

using RoundedRows = Eigen::Matrix<std::int8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// The private rows as small integers, and the sum of their gradients at given weights.
class GradientSums {
 public:
  GradientSums(const PrivateRecords& records, const Features& features, int classes, const Context& context)
      : records_(records), classes_(classes), rows_(records.count(), features.width()) {
    context.for_blocks(records.count(), 960, [&](int first, int size) {
      const Matrix scaled = features.of(records.records, indices(size, first)) * ClippedSum::kFeatureScale;
      rows_.middleRows(first, size) = scaled.array().rint().cast<int>().cast<std::int8_t>();
    });
  }

  ClippedSum sum(const Layer& layer, std::span<const int> batch, const Context& context) {
    constexpr int kParts = 8;
    ClippedSum total(classes_, layer.inputs());
    std::mutex adding;
    std::vector<double> losses(kParts);
    context.for_each(kParts, [&](int part) {
      ClippedSum sum(classes_, layer.inputs());
      const std::size_t end = unit_start(batch, batch.size() * (part + 1) / kParts);
      for (std::size_t first = unit_start(batch, batch.size() * part / kParts); first < end;) {
        const std::size_t next = unit_start(batch, std::min(first + kBlockRows, end));
        losses[part] += add_block(layer, batch.subspan(first, next - first), sum);
        first = next;
      }
      const std::scoped_lock lock(adding);
      total.add(sum);
    });
    for (const double loss : losses) loss_ += loss;
    return total;
  }

  // The mean over the last pass.
  float take_loss() { return static_cast<float>(std::exchange(loss_, 0) / std::max(records_.count(), 1)); }

 private:
  static constexpr std::size_t kBlockRows = 24;

  // The first place from `at` on that does not split a unit.
  [[nodiscard]] std::size_t unit_start(std::span<const int> batch, std::size_t at) const {
    while (at > 0 && at < batch.size() && records_.units[batch[at]] == records_.units[batch[at - 1]]) ++at;
    return at;
  }

  double add_block(const Layer& layer, std::span<const int> block, ClippedSum& sum) const {
    const auto width = static_cast<std::size_t>(rows_.cols());
    thread_local RoundedRows rounded;
    thread_local Matrix inputs;
    thread_local Matrix chances;
    thread_local std::vector<std::int16_t> errors;
    rounded.resize(std::ssize(block), rows_.cols());
    inputs.resize(rounded.rows(), rounded.cols());
    chances.resize(rounded.rows(), padded(classes_));
    errors.resize(block.size() * classes_);

    for (int row = 0; row < rounded.rows(); ++row)
      std::copy_n(rows_.row(block[row]).data(), width, rounded.row(row).data());
    std::copy_n(rounded.data(), rounded.size(), inputs.data());
    multiply(inputs, layer.weights(), chances);
    softmax_rows(chances, classes_);

    constexpr float kErrorUnits = ClippedSum::kErrorScale / gradient_tuning::kClippedError;
    double likelihood = 0;
    for (int row = 0; row < rounded.rows(); ++row) {
      float* error = chances.row(row).data();
      likelihood += std::log(error[records_.labels[block[row]]]);
      error[records_.labels[block[row]]] -= 1;
      for (int label = 0; label < classes_; ++label) {
        errors[row * classes_ + label] =
            static_cast<std::int16_t>(std::nearbyint(error[label] * kErrorUnits));
      }
    }
    for (std::size_t first = 0; first < block.size();) {
      const std::size_t size = unit_start(block, first + 1) - first;
      sum.add_unit(std::span(errors).subspan(first * classes_, size * classes_),
                   {rounded.data() + first * width, size * width});
      first += size;
    }
    return -likelihood;
  }

  const PrivateRecords& records_;
  int classes_;
  RoundedRows rows_;
  double loss_ = 0;
};

}  // namespace

Student train_by_gradient(const PrivateRecords& records, const Features& features, const Classes& classes,
                          const GradientPlan& plan, Curator& curator, const Secret& secret,
                          const Context& context) {
  using namespace gradient_tuning;
  context.progress("learn", 0);
  const int width = features.width();
  GradientSums sums(records, features, classes.count(), context);
  const std::vector<Share> batches = partition(records.units, plan.batches, secret);

  // The further descent runs, the more noise it gathers, so its reach follows the ratio of signal to noise.
  const int steps = plan.passes * plan.batches;
  const double units_in_batch = plan.units / plan.batches;
  const double signal = units_in_batch * ClippedSum::kBound / plan.sigma * std::sqrt(steps);
  const double reach = std::min(signal, kFarthestReach);
  const auto rate = static_cast<float>(reach * (1 - kMomentum) / steps / units_in_batch / ClippedSum::kBound);

  Student student{{classes, features, Mlp(std::vector{width, classes.count()})}, {}};
  View released = student.model.mlp.layers[0].parameters().topLeftCorner(width, classes.count());
  Matrix weights = released;
  Matrix velocity = weights;
  Layer for_rounded_rows(width, classes.count());
  int step = 0;
  const int first_averaged = steps * kUnaveragedPercent / 100;
  const auto descend = [&](std::span<const std::int64_t> noisy_sum) {
    using Sums = Eigen::Matrix<std::int64_t, Eigen::Dynamic, Eigen::Dynamic>;
    const Matrix change =
        -rate * Eigen::Map<const Sums>(noisy_sum.data(), width, classes.count()).cast<float>();
    velocity = kMomentum * velocity + change;
    weights += kMomentum * velocity + change;  // Nesterov's look-ahead
    for_rounded_rows.parameters().topLeftCorner(width, classes.count()) = weights / ClippedSum::kFeatureScale;
    if (step++ >= first_averaged) released += weights / static_cast<float>(steps - first_averaged);
  };
  for (int pass = 1; pass <= plan.passes; ++pass) {
    curator.pass(
        batches, plan.sigma, [&](const Share& batch) { return sums.sum(for_rounded_rows, batch, context); },
        descend);
    student.losses.push_back(sums.take_loss());
    context.progress("learn", static_cast<double>(pass) / plan.passes);
  }
  return student;
}

}  // namespace pate
