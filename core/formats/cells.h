#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/cell.h"
#include "base/schema.h"

// Numbers and dates as people write them. A cell is read from its own text and a Spelling fixed beforehand,
// never by comparison with other private rows.
namespace pate {

enum class DecimalMark : std::uint8_t { kUnknown, kPoint, kComma };
enum class DateOrder : std::uint8_t { kUnknown, kDayFirst, kMonthFirst };

struct Spelling {
  DecimalMark decimal = DecimalMark::kUnknown;
  DateOrder dates = DateOrder::kUnknown;
  int first_short_year = kFirstShortYear;

  // Fills what is unknown here from `other`.
  [[nodiscard]] Spelling or_else(Spelling other) const;
};

// A finite number as a program writes it, with nothing else in the text.
std::optional<double> plain_number(std::string_view text);

// A cell's value under each of two conventions, where it is valid under that one.
struct Readings {
  std::optional<double> first;   // decimal point, or day first
  std::optional<double> second;  // decimal comma, or month first
};

// Nothing if the cell is valid under neither. Dates are days since 1970.
std::optional<Readings> read_number(std::string_view cell);
std::optional<Readings> read_date(std::string_view cell, int first_short_year = kFirstShortYear);

// Both conventions have the values unknown, first and second, in that order.
template <typename Convention>
Convention convention_shown_by(const std::optional<Readings>& readings) {
  if (!readings || (readings->first && readings->second)) return Convention::kUnknown;
  return static_cast<Convention>(readings->first ? 1 : 2);
}

// Nothing if the cell is invalid under this convention, or the convention is unknown and it matters.
template <typename Convention>
std::optional<double> settle(const Readings& readings, Convention convention) {
  if (convention == Convention::kUnknown) convention = convention_shown_by<Convention>(readings);
  if (convention == Convention::kUnknown)
    return readings.first == readings.second ? readings.first : std::nullopt;
  return static_cast<int>(convention) == 1 ? readings.first : readings.second;
}

// What a cell shows of its file's spelling.
Spelling spelling_shown_by(std::string_view cell);

// NaN for a missing cell. These refuse other text, and name the flag when the spelling does not settle a
// cell.
double to_number(std::string_view cell, DecimalMark mark, char separator);
double to_date(std::string_view cell, DateOrder order, int first_short_year = kFirstShortYear);

// Refuses text that is neither missing nor of this kind. With no kind, the cell is whatever it looks like.
Cell to_cell(std::string_view cell, std::optional<Column::Kind> kind, Spelling spelling, char separator);

bool is_missing(std::string_view cell);

// The form in which classes, categories and people are compared: folded, and with 7, 007, 7.0 and 7e+00
// alike.
std::string canonical(std::string_view cell);

}  // namespace pate
