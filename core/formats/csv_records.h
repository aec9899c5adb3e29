#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"

namespace pate {

// One record of RFC 4180 text, with any line ending. Cells are trimmed, and point into the text.
class CsvRecord {
 public:
  // Reads the record that starts `text`. A record that runs to the end of `text` may be cut short.
  void parse(std::string_view text, char separator);

  [[nodiscard]] bool is_blank() const;

  std::vector<std::string_view> cells;
  std::size_t size = 0;  // in bytes, with the line ending
  int lines = 0;
  const Message* fault = nullptr;  // what is wrong with its quotes, if anything

 private:
  bool parse_plain(std::string_view text, char separator);
  std::string_view parse_quoted(std::string_view text, std::size_t& at);

  std::deque<std::string> unescaped_;
  std::vector<std::uint16_t> ends_;
};

// One cell for writing. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_cell(std::string_view text);

// Undoes that apostrophe.
std::string_view without_formula_guard(std::string_view cell);

}  // namespace pate
