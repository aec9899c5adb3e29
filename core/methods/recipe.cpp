#include "methods/recipe.h"

namespace pate {

Mlp Recipe::network(int inputs, int classes, std::uint64_t seed) const {
  std::vector<int> widths{inputs};
  widths.insert(widths.end(), hidden.begin(), hidden.end());
  widths.push_back(classes);
  return Mlp(widths, seed);
}

Recipe linear_recipe() {
  return {.training = {.epochs = 12, .batch = 128, .rate = 0.05F, .anneal = true}, .least_steps = 400};
}

Student fit(const Recipe& recipe, const Features& features, const Classes& classes, Examples examples,
            Dice& dice, const Context& context) {
  constexpr int kMostEpochs = 100;
  context.progress("learn", 0);
  Training training = recipe.training;
  training.seed = dice.next();
  training.epochs =
      std::clamp<int>(recipe.least_steps * training.batch / std::max(row_count(examples.targets), 1),
                      training.epochs, kMostEpochs);

  std::vector<Matrix> views;
  views.push_back(std::move(examples.inputs));
  while (std::ssize(views) <= recipe.jittered_copies)
    views.push_back(features.of(examples.records, examples.rows, context, dice.next()));
  Matrix smoothed = examples.targets;
  smoothed.leftCols(classes.count()) =
      ((1 - recipe.label_smoothing) * examples.targets.leftCols(classes.count())).colwise() +
      examples.targets.rowwise().sum() * (recipe.label_smoothing / classes.count());

  Student student{{classes, features, recipe.network(features.width(), classes.count(), dice.next())}, {}};
  training.after_epoch = [&](int epoch, float loss) {
    student.losses.push_back(loss);
    context.progress("learn", (epoch + 1.0) / training.epochs);
  };
  train(student.model.mlp, views, smoothed, training, context);
  return student;
}

}  // namespace pate
