#include "data/classes.h"

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "base/limits.h"
#include "formats/cells.h"
#include "formats/csv_records.h"

namespace pate {

std::vector<std::string> parse_list(std::string_view text) {
  CsvRecord record;
  record.parse(text, ',');
  if (record.fault != nullptr) refuse("in_list", "in the list {:q}, {}", text, *record.fault);
  if (record.size < text.size())
    refuse("list_lines", "the list {:q} must be one line, with commas between its names", text);
  if (record.is_blank()) return {};
  return {record.cells.begin(), record.cells.end()};
}

Classes::Classes(std::vector<std::string> names) : names_(std::move(names)) {
  require_range({"class_count", "the number of classes"}, count(), 2, limits::kClasses);
  for (int label = 0; label < count(); ++label) {
    const std::string& text = names_[label];
    if (text.empty() || !is_utf8(text))
      refuse("class_not_text", "class {} of the list is empty or not UTF-8", label + 1);
    if (!by_text_.emplace(canonical(text), label).second)
      refuse("class_twice", "the class {:q} is listed twice", text);
    if (const auto number = read_number(text); number && number->first) by_number_[*number->first] = label;
  }
  numbers_are_places_ = by_number_.size() < names_.size() ||
                        std::all_of(by_number_.begin(), by_number_.end(),
                                    [](const auto& entry) { return entry.first == entry.second; });
}

Classes Classes::parse(std::string_view text) {
  std::vector<std::string> names = parse_list(text);
  const auto number = names.size() == 1 ? read_number(names[0]) : std::nullopt;
  if (!number || !number->first || *number->first != std::floor(*number->first))
    return Classes(std::move(names));
  require_range({"class_count", "the number of classes"}, *number->first, 2, limits::kClasses);
  names.clear();
  for (int label = 0; label < *number->first; ++label) names.push_back(std::to_string(label));
  return Classes(std::move(names));
}

std::optional<int> Classes::find(std::string_view cell) const {
  constexpr int kFewClasses = 8;  // most cells are spelt as their class is
  for (int label = 0; label < std::min(count(), kFewClasses); ++label) {
    if (cell == names_[label]) return label;
  }
  const auto found = by_text_.find(canonical(cell));
  return found == by_text_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> Classes::find_numeral(double value) const {
  const auto found = by_number_.find(value);
  return found == by_number_.end() ? std::nullopt : std::optional(found->second);
}

Message Classes::outside(std::string_view label) const {
  return say("label_outside", "the label {:q} is outside the classes {:q}", label, join(names_, ","));
}

}  // namespace pate
