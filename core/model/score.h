#pragma once

#include "model/model.h"

namespace pate {

// How a model does on labelled rows. For the data's holder: never released.
struct Score {
  std::vector<std::vector<int>> confusion;  // true class by predicted class
  double accuracy = 0;
  double majority_rate = 0;  // the accuracy of always naming the commonest class

  [[nodiscard]] int rows_of(int label) const;
};

Score score(const Model& model, const TestRecords& test, const Context& context);

}  // namespace pate
