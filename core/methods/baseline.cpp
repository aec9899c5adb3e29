#include "methods/baseline.h"

namespace pate {

Model train_without_privacy(const Model& like, const Recipe& recipe, const PrivateRecords& records,
                            Dice& dice, const Context& context) {
  constexpr int kMostRows = 200'000;  // more would cost memory and hardly change the figure
  std::vector<int> rows = indices(records.count());
  dice.shuffle(rows);
  rows.resize(std::min(records.count(), kMostRows));
  std::vector<int> labels;
  for (const int row : rows) labels.push_back(records.labels[row]);

  Examples examples{records.records, rows, like.features.of(records.records, rows, context),
                    one_hot(labels, like.classes().count())};
  return fit(recipe, like.features, like.classes(), std::move(examples), dice, context).model;
}

}  // namespace pate
