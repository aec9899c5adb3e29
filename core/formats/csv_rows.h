#pragma once

#include "formats/cells.h"
#include "formats/csv.h"
#include "formats/row_source.h"

namespace pate {

class CsvRows final : public RowSource {
 public:
  // `csv` must outlive this.
  CsvRows(CsvReader& csv, Spelling spelling) : csv_(csv), spelling_(spelling) {}

  [[nodiscard]] const std::vector<std::string>& names() const override { return csv_.names(); }
  [[nodiscard]] int column(std::string_view name) const override { return csv_.column(name); }
  bool next() override { return csv_.next(); }
  [[nodiscard]] Cell cell(int column, std::optional<Column::Kind> kind) const override {
    return at(column, [&] { return to_cell(text(column), kind, spelling_, csv_.separator()); });
  }
  [[nodiscard]] bool holds_text() const override { return true; }
  [[nodiscard]] std::string_view text(int column) const override { return csv_.cells()[column]; }
  [[nodiscard]] Message place_of(int column) const override { return csv_.place_of(column); }

 private:
  CsvReader& csv_;
  Spelling spelling_;
};

}  // namespace pate
