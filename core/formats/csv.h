#pragma once

#include "base/errors.h"
#include "formats/csv_header.h"
#include "formats/csv_records.h"
#include "formats/reader.h"

namespace pate {

// Reads UTF-8 CSV a row at a time, in constant memory. Commas, semicolons or tabs; empty rows are passed
// over.
class CsvReader {
 public:
  // Finds the header by the `wanted` names or, with none, by its shape.
  explicit CsvReader(Reader& reader, std::span<const std::string> wanted = {});

  // No row has a say in where the header is: with no name to look for, it must be on top.
  static CsvReader of_private(Reader& reader, std::span<const std::string> wanted) {
    return wanted.empty() ? CsvReader(reader, HeaderOnTop()) : CsvReader(reader, wanted);
  }

  // For files that may have no header.
  CsvReader(Reader& reader, const RowTest& is_data);

  [[nodiscard]] const std::vector<std::string>& names() const { return layout_.names; }
  [[nodiscard]] const std::vector<std::string>& folded_names() const { return folded_names_; }
  [[nodiscard]] char separator() const { return layout_.separator; }

  // Refuses a name that the header lacks or has twice.
  [[nodiscard]] int column(std::string_view name) const;

  // Moves to the next row, if there is one. Its cells are valid until the next call.
  bool next();
  [[nodiscard]] std::span<const std::string_view> cells() const { return record_.cells; }
  [[nodiscard]] std::int64_t line() const { return line_; }
  [[nodiscard]] std::string_view text() const { return text_; }

  // The name that a data frame gave the row, if any.
  [[nodiscard]] std::string_view index() const { return index_; }

  // Rows of empty cells since the row before. A bare line is such a row only where there is one column.
  [[nodiscard]] int empty_rows_before() const { return empty_rows_before_; }

  std::function<void()> on_row;

  [[nodiscard]] Message place_of(int column) const;

  // Runs `read` on one cell, and says where that cell is in any complaint.
  template <typename Read>
  auto read_cell(int column, const Read& read) const {
    try {
      return read(record_.cells[column]);
    } catch (const InputError& error) {
      refuse_within(place_of(column), error);
    }
  }

 private:
  struct HeaderOnTop {};
  CsvReader(Reader& reader, HeaderOnTop);

  std::string_view opening();
  void pass_header(int most_columns);
  bool fits_header(std::vector<std::string_view>& cells) const;
  void take_index(std::string_view text);
  void check_row(std::string_view text);

  Reader& reader_;
  CsvLayout layout_;
  std::vector<std::string> folded_names_;
  std::size_t named_columns_ = 0;
  CsvRecord record_;
  std::int64_t rows_ = 0;
  std::int64_t line_ = 0;
  std::int64_t next_line_ = 0;
  std::size_t plain_bytes_ = 0;  // from the start of the row, known to be ASCII
  std::string_view text_;
  std::string_view index_;
  bool has_row_names_ = false;
  int empty_rows_before_ = 0;
};

}  // namespace pate
