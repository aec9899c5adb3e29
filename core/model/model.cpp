#include "model/model.h"

namespace pate {

Predictions Model::predict(const Records& records, const Context& context) const {
  const int count = count_of(records);
  const int labelled = target.is_number() ? 0 : count;
  Predictions predictions{std::vector<int>(labelled), std::vector<float>(labelled),
                          std::vector<float>(count - labelled)};
  context.for_blocks(count, 192, [&](int first, int size) {
    const Matrix inputs = features.of(records, indices(size, first));
    if (target.is_number()) {
      Eigen::Map<Eigen::VectorXf>(&predictions.values[first], size) = mlp.logits(inputs).col(0);
      return;
    }
    const Matrix chances = mlp.probabilities(inputs);
    const std::vector<int> best = row_argmax(chances, target.outputs());
    for (int row = 0; row < size; ++row) {
      predictions.labels[first + row] = best[row];
      predictions.confidences[first + row] = chances(row, best[row]);
    }
  });
  return predictions;
}

}  // namespace pate
