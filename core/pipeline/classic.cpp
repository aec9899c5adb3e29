#include "pipeline/classic.h"

#include "base/errors.h"

namespace pate {
namespace {

Mlp train_classic(const Matrix& rows, std::span<const int> labels, int classes, Training training,
                  const Context& context) {
  Mlp mlp(std::vector{static_cast<int>(rows.cols()), 256, 128, 64, classes}, Dice(training.seed).next());
  training.epochs = 10;
  training.batch = 32;
  training.dropout = 0.2F;
  train(mlp, {&rows, 1}, one_hot(labels, classes), training, context);
  return mlp;
}

}  // namespace

Features classic_features(const PublicRecords& pool) {
  const auto* suited = std::get_if<ImageEncoder>(&pool.encoder);
  if (suited == nullptr) refuse("the classic recipe is for images");
  ImageEncoder encoder = *suited;
  encoder.histograms = false;
  return {encoder};
}

Mlp train_classic_teacher(const Matrix& rows, std::span<const int> labels, int classes, std::uint64_t seed) {
  return train_classic(rows, labels, classes, {.rate = 3e-3F, .seed = seed}, {});
}

Mlp train_classic_student(const Matrix& rows, std::span<const int> labels, int classes, std::uint64_t seed,
                          std::vector<float>& losses, const Context& context) {
  Training training{.rate = 1e-3F, .seed = seed};
  training.after_epoch = [&](int epoch, float loss) {
    losses.push_back(loss);
    context.progress("learn", (epoch + 1.0) / training.epochs);
  };
  return train_classic(rows, labels, classes, training, context);
}

}  // namespace pate
