#pragma once

#include "base/table.h"
#include "learning/matrix.h"

namespace pate {

// How a row of a table becomes numbers. A category sets one of its column's features. A number gives its
// standard score, and shares one more unit between the two knots that it lies between.
struct TableEncoder {
  static constexpr float kScoreWeight = 1.5F;
  static constexpr float kKnotWeight = 0.7F;

  Schema schema;

  [[nodiscard]] int width() const;
  [[nodiscard]] Matrix encode(const Table& table, std::span<const int> rows) const;

  // The middle of the features when nothing but the schema is known.
  [[nodiscard]] RowVector middle() const;
};

}  // namespace pate
