#pragma once

#include "base/context.h"
#include "learning/mlp.h"

namespace pate {

struct Training {
  int epochs = 10;
  int batch = 32;
  float rate = 1e-3F;
  float dropout = 0;
  bool anneal = false;  // warm the rate up, then lower it to zero
  std::uint64_t seed = 0;
  std::function<void(int epoch, float mean_loss)> after_epoch{};
};

// Targets for train(): one row a label, padded.
Matrix one_hot(std::span<const int> labels, int classes, float smoothing = 0);

// Minimises cross-entropy with Adam. `targets` holds each row's weight on each class. `views` are versions of
// the same rows, such as jittered images, and the epochs take them in turn.
void train(Mlp& mlp, std::span<const Matrix> views, const Matrix& targets, const Training& training,
           const Context& context = {});

// Starts softmax regression at the nearest-class-mean classifier, for rows of length 1. A class with no row
// is never predicted.
void start_at_class_means(Mlp& mlp, const Matrix& rows, std::span<const int> labels, float sharpness);

}  // namespace pate
