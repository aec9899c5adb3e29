#include "pipeline/evaluation.h"

#include <numeric>

#include "pipeline/classic.h"

namespace pate {

int Score::rows_of(int label) const {
  return std::accumulate(confusion[label].begin(), confusion[label].end(), 0);
}

Score score(const Model& model, const TestRecords& test, const Context& context) {
  const int classes = model.classes.count();
  const std::vector<int> predicted = model.predict(test.records, context).labels;
  Score result{std::vector(classes, std::vector<int>(classes))};
  for (std::size_t row = 0; row < predicted.size(); ++row)
    ++result.confusion[test.labels[row]][predicted[row]];
  int right = 0;
  int commonest = 0;
  for (int label = 0; label < classes; ++label) {
    right += result.confusion[label][label];
    commonest = std::max(commonest, result.rows_of(label));
  }
  result.accuracy = right / static_cast<double>(predicted.size());
  result.majority_rate = commonest / static_cast<double>(predicted.size());
  return result;
}

Model train_without_privacy(const Model& like, const PrivateRecords& records, Dice& dice,
                            const Context& context) {
  constexpr int kMostRows = 200'000;  // more would cost memory and hardly change the figure
  std::vector<int> rows = indices(records.count());
  dice.shuffle(rows);
  rows.resize(std::min(records.count(), kMostRows));
  std::vector<int> labels;
  for (const int row : rows) labels.push_back(records.labels[row]);

  const int classes = like.classes.count();
  Matrix inputs = like.features.of(records.records, rows, context);
  if (!like.features.projection) {
    std::vector<float> losses;
    return {like.classes, like.features,
            train_classic_student(inputs, labels, classes, dice.next(), losses, context)};
  }
  const bool hidden_layer = like.mlp.layers.size() > 1;
  return train_student(like.features, hidden_layer, records.records, rows, std::move(inputs),
                       one_hot(labels, classes), like.classes, dice, context)
      .model;
}

}  // namespace pate
