#include "formats/array_rows.h"

#include <algorithm>

#include "base/limits.h"
#include "formats/cells.h"

namespace pate {

ArrayRows::ArrayRows(const Array& array) : array_(array) {
  if (array.shape.size() > 2)
    refuse("array_not_table", "mismatched shape: expected a table, but the array is {}", array.shape_text());
  const std::int64_t columns = array.shape.size() == 2 ? array.shape[1] : 1;
  require_range({"column_count", "the number of columns"}, static_cast<double>(columns), 1, limits::kColumns);
  while (std::ssize(names_) < columns) names_.push_back(std::to_string(names_.size()));
}

int ArrayRows::column(std::string_view name) const {
  const auto found = std::ranges::find(names_, name);
  if (found == names_.end())
    refuse("array_lacks_column", "mismatched files: an array has no column {:q}, so give the rows as CSV",
           name);
  return static_cast<int>(found - names_.begin());
}

Cell ArrayRows::cell(int column, std::optional<Column::Kind> kind) const {
  if (kind == Column::Kind::kCategory || holds_text()) return to_cell(text(column), kind, {}, ',');
  return Cell::number(array_[index_of(column)]);
}

std::string_view ArrayRows::text(int column) const {
  return text_ = holds_text() ? array_.text(index_of(column)) : brief(array_[index_of(column)], 15);
}

}  // namespace pate
