#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/message.h"

namespace pate {

// The possible labels. They are typed or public, and never read from private labels.
class Classes {
 public:
  explicit Classes(std::vector<std::string> names);

  // Names with commas between them, quoted as in CSV if need be, or one number N for 0 to N - 1.
  static Classes parse(std::string_view text);

  [[nodiscard]] int count() const { return static_cast<int>(names_.size()); }
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  [[nodiscard]] const std::string& name(int label) const { return names_.at(label); }

  [[nodiscard]] std::optional<int> find(std::string_view cell) const;

  // A number in an array is a class's name if all the names are numbers, and otherwise its place in the list.
  [[nodiscard]] std::optional<int> find_number(double value) const {
    if (!numbers_are_places_) return find_numeral(value);
    const bool is_place = value >= 0 && value < count() && value == static_cast<int>(value);
    return is_place ? std::optional(static_cast<int>(value)) : std::nullopt;
  }

  // Says that this label is not one of them.
  [[nodiscard]] Message outside(std::string_view label) const;

 private:
  [[nodiscard]] std::optional<int> find_numeral(double value) const;

  std::vector<std::string> names_;
  std::unordered_map<std::string, int> by_text_;
  std::unordered_map<double, int> by_number_;
  bool numbers_are_places_ = false;
};

// Names with commas between them, quoted as in CSV if need be.
std::vector<std::string> parse_list(std::string_view text);

}  // namespace pate
