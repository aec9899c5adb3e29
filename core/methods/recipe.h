#pragma once

#include "learning/trainer.h"
#include "model/model.h"

namespace pate {

// How a network is trained on rows whose labels are known.
struct Recipe {
  std::vector<int> hidden{};  // the widths of the hidden layers
  Training training{};
  int jittered_copies = 0;  // of each image
  float label_smoothing = 0;
  int least_steps = 0;  // few rows get more epochs, to make this many

  [[nodiscard]] Mlp network(int inputs, int classes, std::uint64_t seed) const;
};

// Softmax regression, as good as it gets with no noise: what a linear private model is compared with.
Recipe linear_recipe();

struct Student {
  Model model;
  std::vector<float> losses;  // after each epoch
};

// Some rows of `records`, their features, and each one's weight on each class.
struct Examples {
  const Records& records;
  std::span<const int> rows;
  Matrix inputs;
  Matrix targets;
};

Student fit(const Recipe& recipe, const Features& features, const Classes& classes, Examples examples,
            Dice& dice, const Context& context);

}  // namespace pate
