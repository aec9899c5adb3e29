#include "pipeline/model.h"

namespace pate {

Predictions Model::predict(const Records& records, const Context& context) const {
  const int count = count_of(records);
  Predictions predictions{std::vector<int>(count), std::vector<float>(count)};
  context.for_blocks(count, 192, [&](int first, int size) {
    const Matrix chances = mlp.probabilities(features.of(records, indices(size, first)));
    const std::vector<int> best = row_argmax(chances, classes.count());
    for (int row = 0; row < size; ++row) {
      predictions.labels[first + row] = best[row];
      predictions.confidences[first + row] = chances(row, best[row]);
    }
  });
  return predictions;
}

}  // namespace pate
