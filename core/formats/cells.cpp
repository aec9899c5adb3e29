#include "formats/cells.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <limits>

#include "base/errors.h"
#include "formats/csv_records.h"

namespace pate {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();
constexpr auto kNowhere = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool all_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

// Without currency and per cent signs, with ASCII's minus, and with every other group mark as a space.
std::string undecorated(std::string_view cell) {
  constexpr std::array<std::array<std::string_view, 2>, 10> kSwaps{{{"$", ""},
                                                                    {"€", ""},
                                                                    {"£", ""},
                                                                    {"¥", ""},
                                                                    {"%", ""},
                                                                    {"−", "-"},
                                                                    {"\u00A0", " "},
                                                                    {"\u202F", " "},
                                                                    {"'", " "},
                                                                    {"’", " "}}};
  std::string text(cell);
  for (const auto& [from, to] : kSwaps) {
    for (std::size_t at = 0; (at = text.find(from, at)) != kNowhere;) {
      if (to.empty() && text.find_first_of(kDigits) < at && text.find_first_of(kDigits, at) != kNowhere)
        return {};  // 5$5
      text.replace(at, from.size(), to);
    }
  }
  text = trim(text);
  if (text.size() > 2 && text.front() == '(' && text.back() == ')')
    return "-" + text.substr(1, text.size() - 2);
  return text.starts_with('+') ? text.substr(1) : text;
}

// Group marks must cut the whole part into threes, or into twos before the last three as in India.
std::optional<double> number_with(std::string text, char decimal, char group) {
  std::replace(text.begin(), text.end(), ' ', group);
  if (const std::size_t first_mark = text.find(group); first_mark != kNowhere) {
    const std::size_t start = text.starts_with('-') ? 1 : 0;
    const std::size_t end = std::min(text.find(decimal), text.size());
    if (text.rfind(group) + 4 != end || first_mark - start > 3 || text[start] == '0') return std::nullopt;
    const auto groups = split(std::string_view(text).substr(start, end - start), group);
    for (const std::string& digits : groups) {
      if (!all_digits(digits) || digits.size() > 3 || (digits.size() < 2 && &digits != groups.data()))
        return std::nullopt;
    }
    std::erase(text, group);
  }
  std::replace(text.begin(), text.end(), decimal, '.');
  return plain_number(text);
}

std::optional<double> days_since_1970(int year, int month, int day) {
  if (year > 9999 || month > 12 || day > 31) return std::nullopt;
  const auto date = std::chrono::year(year) / month / day;
  if (!date.ok()) return std::nullopt;
  return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
}

struct DatePart {
  int value;
  std::size_t digits;  // 0 for the name of a month
};

// The first three numbers or month names, if nothing but a time of day follows them.
std::optional<std::array<DatePart, 3>> date_parts(std::string_view text) {
  constexpr std::array<std::string_view, 12> kMonths{"january",   "february", "march",    "april",
                                                     "may",       "june",     "july",     "august",
                                                     "september", "october",  "november", "december"};
  constexpr std::array<std::string_view, 11> kFillers{"st",  "nd",  "rd",  "th",  "mon", "tue",
                                                      "wed", "thu", "fri", "sat", "sun"};
  std::array<DatePart, 3> parts{};
  for (std::size_t found = 0; found < parts.size();) {
    text.remove_prefix(std::min(text.find_first_not_of(found == 0 ? ", " : "-/., "), text.size()));
    if (text.empty()) return std::nullopt;
    const bool is_number = is_digit(text[0]);
    const std::string_view word =
        text.substr(0, text.find_first_not_of(is_number ? kDigits : "abcdefghijklmnopqrstuvwxyz"));
    text.remove_prefix(word.size());
    const auto* month =
        std::find_if(kMonths.begin(), kMonths.end(), [&](auto name) { return name.starts_with(word); });
    if (is_number && word.size() <= 4) {
      parts[found++] = {std::stoi(std::string(word)), word.size()};
    } else if (word.size() >= 3 && month != kMonths.end()) {
      parts[found++] = {static_cast<int>(month - kMonths.begin()) + 1, 0};
    } else if (std::find(kFillers.begin(), kFillers.end(), word.substr(0, 3)) == kFillers.end()) {
      return std::nullopt;
    }
  }
  if (!text.empty() && (text.find_first_of(" t,") != 0 || text.find(':') == kNowhere)) return std::nullopt;
  return parts;
}

std::optional<Readings> if_valid(Readings readings) {
  return readings.first || readings.second ? std::optional(readings) : std::nullopt;
}

// As R, pandas and databases write it.
std::optional<double> infinity_in(std::string_view cell) {
  const double sign = cell.starts_with('-') ? -1 : 1;
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  if (cell != "Inf" && cell != "inf" && cell != "Infinity") return std::nullopt;
  return sign * std::numeric_limits<double>::infinity();
}

// A spreadsheet's accounting format shows zero as a currency sign and a dash.
bool is_accounting_zero(std::string_view cell) {
  return cell.size() > 1 && cell.find('-') != kNowhere && cell.find_first_of("%'") == kNowhere &&
         undecorated(cell) == "-";
}

// R writes 100000 as 1e+05, and Stata 0.5 as .5
std::string written_out(std::string text) {
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  if (text.size() > sign + 1 && text[sign] == '.' && all_digits(std::string_view(text).substr(sign + 1)))
    return text.insert(sign, "0");
  const bool has_exponent =
      text.size() > 4 && text[text.size() - 4] == 'e' && !is_digit(text[text.size() - 3]);
  const auto value = has_exponent ? plain_number(text) : std::nullopt;
  return value && std::abs(*value) < 1e15 && std::abs(*value) >= 1e-4 ? brief(*value, 15) : text;
}

}  // namespace

std::optional<double> plain_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

Spelling Spelling::or_else(Spelling other) const {
  return {decimal == DecimalMark::kUnknown ? other.decimal : decimal,
          dates == DateOrder::kUnknown ? other.dates : dates, first_short_year};
}

std::optional<Readings> read_number(std::string_view cell) {
  if (const auto value = plain_number(cell)) {
    const std::size_t point = cell.find('.');
    if (point == kNowhere) return Readings{value, value};
    if (point + 4 != cell.size()) return Readings{value, std::nullopt};
  }
  if (cell.size() > 64) return std::nullopt;
  if (std::ranges::none_of(cell, is_digit)) {
    const auto value = is_accounting_zero(cell) ? 0 : infinity_in(cell);
    return if_valid({value, value});
  }
  const std::string text = undecorated(cell);
  return if_valid({number_with(text, '.', ','), number_with(text, ',', '.')});
}

std::optional<Readings> read_date(std::string_view cell, int first_short_year) {
  if (cell.size() < 6 || cell.size() > 64 || !std::any_of(cell.begin(), cell.end(), is_digit))
    return std::nullopt;
  const auto parts = date_parts(fold(cell));
  if (!parts) return std::nullopt;
  const auto [a, b, c] = *parts;
  if (a.digits == 4)
    return if_valid({days_since_1970(a.value, b.value, c.value), days_since_1970(a.value, b.value, c.value)});
  if (c.digits != 2 && c.digits != 4) return std::nullopt;
  const int year =
      c.digits == 4 ? c.value : first_short_year + (c.value + 100 - first_short_year % 100) % 100;
  const auto day_first = days_since_1970(year, b.value, a.value);
  const auto month_first = days_since_1970(year, a.value, b.value);
  return if_valid({a.digits == 0 ? month_first : day_first, b.digits == 0 ? day_first : month_first});
}

Spelling spelling_shown_by(std::string_view cell) {
  if (const auto number = read_number(cell)) return {.decimal = convention_shown_by<DecimalMark>(number)};
  return {.dates = convention_shown_by<DateOrder>(read_date(cell))};
}

double to_number(std::string_view cell, DecimalMark mark, char separator) {
  const bool point_is_usual =
      mark == DecimalMark::kPoint || (mark == DecimalMark::kUnknown && separator != ';');
  if (const auto value = point_is_usual ? plain_number(cell) : std::nullopt) return *value;
  const auto readings = read_number(cell);
  if (!readings && is_missing(cell)) return kMissing;
  if (!readings) refuse("not_number", "{:q} is not a number", cell);
  if (const auto value = settle(*readings, mark)) return *value;
  if (mark == DecimalMark::kUnknown) {
    const bool has_comma = cell.find(',') != kNowhere;
    if (has_comma == (separator == ';')) return *(has_comma ? readings->second : readings->first);
    refuse("ambiguous_number",
           "{:q} could be {:.15} or {:.15}. Say which with {@decimal=point} or {@decimal=comma}", cell,
           *readings->first, *readings->second);
  }
  if (mark == DecimalMark::kPoint) {
    refuse("not_decimal_point",
           "{:q} is not a number with a decimal point. If the whole file uses commas, say so with "
           "{@decimal=comma}",
           cell);
  }
  refuse("not_decimal_comma",
         "{:q} is not a number with a decimal comma. If the whole file uses points, say so with "
         "{@decimal=point}",
         cell);
}

double to_date(std::string_view cell, DateOrder order, int first_short_year) {
  const auto readings = read_date(cell, first_short_year);
  if (!readings && is_missing(cell)) return kMissing;
  if (!readings) refuse("not_date", "{:q} is not a date", cell);
  if (const auto value = settle(*readings, order)) return *value;
  if (order == DateOrder::kUnknown) {
    refuse(
        "ambiguous_date",
        "{:q} could have the day or the month first. Say which with {@date_order=dmy} or {@date_order=mdy}",
        cell);
  }
  if (order == DateOrder::kDayFirst) {
    refuse("not_day_first",
           "{:q} is not a date with the day first. If the whole file has the month first, say so with "
           "{@date_order=mdy}",
           cell);
  }
  refuse("not_month_first",
         "{:q} is not a date with the month first. If the whole file has the day first, say so with "
         "{@date_order=dmy}",
         cell);
}

Cell to_cell(std::string_view cell, std::optional<Column::Kind> kind, Spelling spelling, char separator) {
  if (kind ? kind == Column::Kind::kNumber : read_number(cell).has_value())
    return Cell::number(to_number(cell, spelling.decimal, separator));
  if (kind ? kind == Column::Kind::kDate : read_date(cell).has_value())
    return Cell::date(to_date(cell, spelling.dates, spelling.first_short_year));
  const std::uint64_t key = Cell::key_of(canonical(cell));
  return is_missing(cell) ? Cell::missing(key) : Cell::text(key);
}

bool is_missing(std::string_view cell) {
  constexpr std::array<std::string_view, 12> kBlanks{"",    "?",    "-",   "--",   ".",    "na",
                                                     "n/a", "#n/a", "nan", "null", "none", "\\n"};
  const auto is_spelt_so = [cell](std::string_view blank) {
    return std::ranges::equal(cell, blank,
                              [](char a, char b) { return a == b || (b >= 'a' && a == b - ('a' - 'A')); });
  };
  return cell.size() <= 4 && std::ranges::any_of(kBlanks, is_spelt_so);
}

std::string canonical(std::string_view cell) {
  std::string text = written_out(fold(without_formula_guard(cell)));
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  if (text.size() == sign || !is_digit(text[sign])) return text;
  const std::size_t mark = std::min(text.find_first_not_of(kDigits, sign), text.size());
  if (mark < text.size()) {
    const std::string_view fraction = std::string_view(text).substr(mark + 1);
    // Three digits may be thousands, so those are left as they are.
    if ((text[mark] != '.' && text[mark] != ',') || !all_digits(fraction) ||
        (fraction.size() == 3 && text[sign] != '0'))
      return text;
    text[mark] = '.';
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
  }
  return text.erase(sign, std::min(text.find_first_not_of('0', sign), mark - 1) - sign);
}

}  // namespace pate
