#include "data/table_builder.h"

#include <algorithm>

#include "formats/cells.h"
#include "formats/csv_records.h"

namespace pate {
namespace {

// It differs from a missing cell in a row that has others.
const Cell kNoCell = Cell::missing(1);

}  // namespace

std::vector<WantedColumn> columns_of(const Schema& schema) {
  std::vector<WantedColumn> columns;
  for (const Column& column : schema) columns.push_back({column.name, column.kind});
  return columns;
}

std::vector<std::string> feature_names(std::span<const std::string> header,
                                       std::span<const std::string> excluded) {
  std::vector<std::string> names;
  for (const std::string& name : header) {
    if (!name.empty()) names.push_back(fold(without_formula_guard(name)));
  }
  for (const std::string& name : excluded) std::erase(names, fold(name));
  return names;
}

TableBuilder::TableBuilder(const RowSource& source, std::span<const WantedColumn> wanted)
    : table(static_cast<int>(wanted.size())), source_(source) {
  for (const WantedColumn& column : wanted) columns_.emplace_back(source.column(column.name), column.kind);
}

void TableBuilder::add_row() {
  row_.clear();
  for (const auto& [place, kind] : columns_) {
    const Cell cell = row_.emplace_back(source_.cell(place, kind));
    if (!kind && cell.kind() == Cell::Kind::kText && !words.contains(cell.key()))
      words.emplace(cell.key(), canonical(source_.text(place)));
  }
  table.append(row_);
}

Table read_table(RowSource& source, const Schema& schema) {
  TableBuilder builder(source, columns_of(schema));
  const std::vector empty(schema.size(), kNoCell);
  while (source.next()) {
    for (int row = 0; row < source.empty_rows_before(); ++row) builder.table.append(empty);
    builder.add_row();
  }
  return std::move(builder.table);
}

bool is_empty_row(std::span<const Cell> cells) {
  return std::ranges::count(cells, kNoCell) == std::ssize(cells);
}

void require_width(const Array& array, const Schema& schema) {
  int width = 0;
  for (const Column& column : schema) {
    const double place = plain_number(column.name).value_or(-1);
    if (place < 0 || place > 1e9) return;  // ArrayRows names the column
    width = std::max(width, static_cast<int>(place) + 1);
  }
  if (array.shape.size() != 2 || array.shape[1] != width)
    refuse("array_width", "mismatched shape: expected {:#column}, but the array is {}", width,
           array.shape_text());
}

}  // namespace pate
