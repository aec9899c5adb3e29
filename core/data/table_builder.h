#pragma once

#include <unordered_map>

#include "base/table.h"
#include "formats/array.h"
#include "formats/row_source.h"

namespace pate {

// A column to read, with its kind if that is publicly known.
struct WantedColumn {
  std::string name;
  std::optional<Column::Kind> kind{};
};

std::vector<WantedColumn> columns_of(const Schema& schema);

// The names of a header, folded, but for empty and `excluded` ones.
std::vector<std::string> feature_names(std::span<const std::string> header,
                                       std::span<const std::string> excluded);

// The text behind the keys of cells.
using Words = std::unordered_map<std::uint64_t, std::string>;

// Gathers some columns of a source, a row at a time.
class TableBuilder {
 public:
  TableBuilder(const RowSource& source, std::span<const WantedColumn> wanted);

  // Appends the row that the source stands at.
  void add_row();

  Table table;
  Words words;  // of the columns with no known kind, since no schema lists their categories

 private:
  const RowSource& source_;
  std::vector<std::pair<int, std::optional<Column::Kind>>> columns_;
  std::vector<Cell> row_;
};

// All the rows that are left. An empty one between them keeps its place, with every cell missing.
Table read_table(RowSource& source, const Schema& schema);

bool is_empty_row(std::span<const Cell> cells);

// An array has no names to match columns by, so it must be exactly as wide as the schema's.
void require_width(const Array& array, const Schema& schema);

}  // namespace pate
