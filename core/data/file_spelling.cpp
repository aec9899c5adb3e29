#include "data/file_spelling.h"

#include <algorithm>

#include "formats/csv.h"

namespace pate {
namespace {

// How many cells show each of a convention's two forms.
template <typename Convention>
struct Shown {
  std::array<std::int64_t, 3> cells{};

  void add(Convention convention) { ++cells.at(static_cast<std::size_t>(convention)); }
  [[nodiscard]] Convention by_most() const {
    return static_cast<Convention>(cells[1] == cells[2] ? 0 : cells[1] > cells[2] ? 1 : 2);
  }
  [[nodiscard]] Convention by_all() const {
    return cells[1] > 0 && cells[2] > 0 ? Convention::kUnknown : by_most();
  }
};

struct ShownSpelling {
  Shown<DecimalMark> decimal;
  Shown<DateOrder> dates;

  void add(Spelling spelling) {
    decimal.add(spelling.decimal);
    dates.add(spelling.dates);
  }
};

// The options that a respondent ticked: small numbers, rising, with commas between.
bool could_be_list(std::string_view cell) {
  double last = 0;
  for (const std::string& part : split(cell, ',')) {
    const double option = part.starts_with('0') ? 0 : plain_number(part).value_or(0);
    if (option <= last || option > 30 || part.find('.') != std::string::npos) return false;
    last = option;
  }
  return true;
}

struct ColumnSpelling : ShownSpelling {
  bool all_could_be_lists = true;
  bool has_comma = false;

  void see(std::string_view cell) {
    add(spelling_shown_by(cell));
    if (!all_could_be_lists || is_missing(cell)) return;
    all_could_be_lists = could_be_list(cell);
    has_comma = has_comma || cell.find(',') != std::string_view::npos;
  }
};

}  // namespace

Spelling FileSpelling::in_public(const std::string& column, const Reading& reading) const {
  Spelling spelling = shown_by(column).or_else(reading.spelling).or_else(common);
  if (reading.as_format_1) spelling.first_short_year = kFirstShortYearOfFormat1;
  return spelling;
}

Spelling FileSpelling::shown_by(const std::string& column) const {
  const auto found = shown.find(column);
  return found == shown.end() ? Spelling() : found->second;
}

FileSpelling spelling_of(std::string_view csv_text, const Reading& reading,
                         std::span<const std::string> wanted) {
  Reader reader = Reader::of({}, csv_text);
  CsvReader csv(reader, wanted);
  std::vector<ColumnSpelling> columns(csv.names().size());
  while (csv.next()) {
    for (std::size_t column = 0; column < columns.size(); ++column) columns[column].see(csv.cells()[column]);
  }
  FileSpelling spelling{csv.separator()};
  ShownSpelling all;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const std::string& name = csv.folded_names()[column];
    const ColumnSpelling& seen = columns[column];
    if (!reading.may_learn_from(name)) continue;
    if (!seen.all_could_be_lists || !seen.has_comma || reading.as_format_1) {
      all.add(spelling.shown[name] = {seen.decimal.by_most(), seen.dates.by_most()});
    } else if (csv.separator() != ';' && reading.spelling.decimal != DecimalMark::kComma) {
      spelling.lists.insert(name);
    }
  }
  spelling.common = {all.decimal.by_all(), all.dates.by_all()};
  return spelling;
}

}  // namespace pate
