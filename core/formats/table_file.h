#pragma once

#include <unordered_map>

#include "base/table.h"
#include "formats/array.h"
#include "formats/cells.h"
#include "formats/csv.h"

namespace pate {

std::vector<std::string> names_in(const Schema& schema);

// Turns rows of CSV into rows of a Table, each by its own cells and the schema alone.
class RowDecoder {
 public:
  RowDecoder(const Schema& schema, const CsvReader& csv, Spelling spelling);

  // Appends the row that `csv` stands at.
  void append_to(Table& table) const;

 private:
  struct Source {
    const Column* column;
    int place;
    std::unordered_map<std::string, int> categories;
  };

  [[nodiscard]] float decode(const Source& source, std::string_view cell) const;

  const CsvReader& csv_;
  Spelling spelling_;
  std::vector<Source> sources_;
};

// An array of rows by numbers, whose columns are named 0, 1, 2, ...
Table to_table(const Array& array, const Schema& schema);

}  // namespace pate
