#pragma once

#include "formats/array.h"
#include "formats/row_source.h"

namespace pate {

// An array of one or two dimensions, whose columns are named 0, 1, 2, ...
class ArrayRows final : public RowSource {
 public:
  // `array` must outlive this.
  explicit ArrayRows(const Array& array);

  [[nodiscard]] const std::vector<std::string>& names() const override { return names_; }
  [[nodiscard]] int column(std::string_view name) const override;
  bool next() override { return ++row_ < array_.shape[0]; }
  [[nodiscard]] Cell cell(int column, std::optional<Column::Kind> kind) const override;
  [[nodiscard]] bool holds_text() const override { return array_.type == Array::Type::kText; }
  [[nodiscard]] std::string_view text(int column) const override;
  [[nodiscard]] Message place_of(int) const override { return say("row", "row {}", row_); }

 private:
  [[nodiscard]] std::size_t index_of(int column) const { return row_ * names_.size() + column; }

  const Array& array_;
  std::vector<std::string> names_;
  std::int64_t row_ = -1;
  mutable std::string text_;
};

}  // namespace pate
