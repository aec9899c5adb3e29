#pragma once

#include "formats/cells.h"
#include "formats/csv.h"
#include "formats/row_source.h"

namespace pate {

class CsvRows final : public RowSource {
 public:
  // `csv` must outlive this. `spelling_of` is given each column's folded name.
  CsvRows(CsvReader& csv, const std::function<Spelling(const std::string&)>& spelling_of) : csv_(csv) {
    for (const std::string& name : csv.folded_names()) spellings_.push_back(spelling_of(name));
  }

  [[nodiscard]] const std::vector<std::string>& names() const override { return csv_.names(); }
  [[nodiscard]] int column(std::string_view name) const override { return csv_.column(name); }
  bool next() override { return csv_.next(); }
  [[nodiscard]] int empty_rows_before() const override { return csv_.empty_rows_before(); }
  [[nodiscard]] Cell cell(int column, std::optional<Column::Kind> kind) const override {
    return at(column, [&] { return to_cell(text(column), kind, spellings_[column], csv_.separator()); });
  }
  [[nodiscard]] bool holds_text() const override { return true; }
  [[nodiscard]] std::string_view text(int column) const override { return csv_.cells()[column]; }
  [[nodiscard]] Message place_of(int column) const override { return csv_.place_of(column); }

 private:
  CsvReader& csv_;
  std::vector<Spelling> spellings_;
};

}  // namespace pate
