#include "statistics/condition.h"

namespace pate {

Condition::Condition(const std::string& text, Spelling spelling) : text_(text), spelling_(spelling) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos)
    refuse("where_shape", "{@where} must be COLUMN=VALUE, not {:q}", text);
  column_ = text.substr(0, equals);
  written_ = trim(std::string_view(text).substr(equals + 1));
  canonical_ = canonical(written_);

  // A value that could be read two ways is matched as it is written. So is a long id, which a double would
  // round.
  constexpr double kLargestExact = 1e15;
  if (const auto number = read_number(written_)) {
    number_ = spelling.decimal == DecimalMark::kUnknown && plain_number(written_)
                  ? number->first
                  : settle(*number, spelling.decimal);
    if (number_ && std::abs(*number_) > kLargestExact) number_.reset();
  } else if (const auto date = read_date(written_); date && written_.find(':') == std::string::npos) {
    date_ = settle(*date, spelling.dates);
  }
}

bool Condition::holds(std::string_view cell, char separator) const {
  if (cell == written_) return true;
  if (const auto readings = number_ ? read_number(cell) : std::nullopt)
    return (readings->first == number_ || readings->second == number_) &&
           to_number(cell, spelling_.decimal, separator) == number_;
  if (const auto readings = date_ ? read_date(cell) : std::nullopt)
    return (readings->first == date_ || readings->second == date_) && to_date(cell, spelling_.dates) == date_;
  return canonical(cell) == canonical_;
}

}  // namespace pate
