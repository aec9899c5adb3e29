#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace pate {

// A year of two digits is one of the hundred from this on, as in Excel.
inline constexpr int kFirstShortYear = 1930;
inline constexpr int kFirstShortYearOfFormat1 = 1969;

// What is publicly known of a column.
struct Column {
  enum class Kind : std::uint8_t { kNumber, kDate, kCategory };

  std::string name{};
  Kind kind = Kind::kNumber;
  std::vector<std::string> categories{};  // any other value is "other"

  // For numbers, and dates as days since 1970. The other figures are on a scale from `low` (0) to `high` (1).
  double low = 0;
  double high = 1;
  float mean = 0.5F;
  float deviation = 0.25F;
  std::vector<float> knots{};  // rising; the model may bend at each
  bool has_missing = false;
  int first_short_year = kFirstShortYear;
};

using Schema = std::vector<Column>;

inline std::vector<std::string> names_in(const Schema& schema) {
  std::vector<std::string> names;
  for (const Column& column : schema) names.push_back(column.name);
  return names;
}

}  // namespace pate
