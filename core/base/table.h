#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace pate {

// What is publicly known of a column.
struct Column {
  enum class Kind : std::uint8_t { kNumber, kDate, kCategory };

  std::string name{};
  Kind kind = Kind::kNumber;
  std::vector<std::string> categories{};  // any other value is "other"

  // Numbers, and dates as days since 1970. A cell holds its place from `low` (0) to `high` (1), and the
  // other figures are on that scale.
  double low = 0;
  double high = 1;
  float mean = 0.5F;
  float deviation = 0.25F;
  std::vector<float> knots{};  // rising; the model may bend at each
  bool has_gaps = false;
};

using Schema = std::vector<Column>;

// Rows by columns. A category is its place in the column's list, a missing cell is NaN.
struct Table {
  int columns = 0;
  std::vector<float> cells;

  [[nodiscard]] int count() const { return cells.empty() ? 0 : static_cast<int>(cells.size() / columns); }
  [[nodiscard]] std::span<const float> row(int index) const {
    return std::span(cells).subspan(static_cast<std::size_t>(index) * columns, columns);
  }
};

}  // namespace pate
