#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pate {

struct CsvLayout {
  char separator = ',';            // NUL if there is one column, so that cells may hold decimal commas
  std::vector<std::string> names;  // as written
  std::size_t size = 0;            // bytes before the first row
  int lines = 0;
  bool is_quoted = false;  // its first name
};

// These are given the start of a file, and pass over a title above its header.

// The header is the first line that holds every wanted name. No row has a say in that, so this is the way to
// read private files.
CsvLayout find_header_by_names(std::string_view text, std::span<const std::string> wanted);

// For a private file with no name to look for. Refuses a title, since only the rows could tell it from the
// header, and then one row could decide whether others are counted.
CsvLayout find_header_on_top(std::string_view text);

using RowTest = std::function<bool(std::span<const std::string> cells)>;

// The header is the first line that is as wide as the rows. If `is_data` accepts that line, it is the first
// row instead and the names are left empty.
CsvLayout find_header_by_shape(std::string_view text, const RowTest& is_data = {});

}  // namespace pate
