#include "model/score.h"

#include <numeric>

namespace pate {

int Score::rows_of(int label) const {
  return std::accumulate(confusion[label].begin(), confusion[label].end(), 0);
}

Score score(const Model& model, const TestRecords& test, const Context& context) {
  const int classes = model.classes().count();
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

}  // namespace pate
