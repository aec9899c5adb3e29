#pragma once

#include <unordered_map>

#include "base/schema.h"
#include "base/table.h"
#include "learning/matrix.h"

namespace pate {

// Chosen by `make bench ONLY=tables`. A model keeps the values that it was trained with.
struct TableWeights {
  float score = 1.5F;
  float knot = 0.7F;
  float score_limit = 4;  // in deviations
};

// How a row of a table becomes numbers. A category sets one of its column's features. A number gives its
// standard score, and shares one more unit between the two knots that it lies between.
class TableEncoder {
 public:
  explicit TableEncoder(Schema schema, TableWeights weights = {});

  [[nodiscard]] const Schema& schema() const { return schema_; }
  [[nodiscard]] const TableWeights& weights() const { return weights_; }
  [[nodiscard]] int width() const;

  // A number's place on its column's scale, or a category's place in its list. NaN if the cell is missing.
  [[nodiscard]] float place_of(Cell cell, int column) const;

  // The table's columns are the schema's, in order.
  [[nodiscard]] Matrix encode(const Table& table, std::span<const int> rows) const;

  // The middle of the features when nothing but the schema is known.
  [[nodiscard]] RowVector middle() const;

 private:
  void encode_place(const Column& column, float place, float* features) const;

  Schema schema_;
  TableWeights weights_;
  std::vector<std::unordered_map<std::uint64_t, int>> categories_;  // for each column, by a cell's key
};

}  // namespace pate
