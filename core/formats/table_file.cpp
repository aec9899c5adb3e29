#include "formats/table_file.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace pate {
namespace {

// NaN stays NaN. The clamp is wide, so that values a little outside the public range keep their order.
float place_in_range(const Column& column, double value) {
  return static_cast<float>(std::clamp((value - column.low) / (column.high - column.low), -100.0, 100.0));
}

}  // namespace

std::vector<std::string> names_in(const Schema& schema) {
  std::vector<std::string> names;
  for (const Column& column : schema) names.push_back(column.name);
  return names;
}

RowDecoder::RowDecoder(const Schema& schema, const CsvReader& csv, Spelling spelling)
    : csv_(csv), spelling_(spelling) {
  for (const Column& column : schema) {
    Source& source = sources_.emplace_back(Source{&column, csv.column(column.name), {}});
    for (int index = 0; index < std::ssize(column.categories); ++index)
      source.categories[column.categories[index]] = index;
  }
}

float RowDecoder::decode(const Source& source, std::string_view cell) const {
  const Column& column = *source.column;
  if (column.kind == Column::Kind::kNumber) {
    return place_in_range(column, to_number(cell, spelling_.decimal, csv_.separator()));
  }
  if (column.kind == Column::Kind::kDate) return place_in_range(column, to_date(cell, spelling_.dates));
  if (const auto found = source.categories.find(canonical(cell)); found != source.categories.end()) {
    return static_cast<float>(found->second);
  }
  return is_missing(cell) ? std::numeric_limits<float>::quiet_NaN()
                          : static_cast<float>(column.categories.size());
}

void RowDecoder::append_to(Table& table) const {
  table.columns = static_cast<int>(sources_.size());
  for (const Source& source : sources_) {
    table.cells.push_back(
        csv_.read_cell(source.place, [&](std::string_view cell) { return decode(source, cell); }));
  }
}

Table to_table(const Array& array, const Schema& schema) {
  std::vector<std::size_t> places;
  for (const Column& column : schema) {
    int place = -1;
    std::from_chars(column.name.data(), column.name.data() + column.name.size(), place);
    if (place < 0 || std::to_string(place) != column.name || !column.categories.empty())
      refuse("mismatched files: an array has no column ", quote(column.name), ", so give the rows as CSV");
    places.push_back(place);
  }
  const auto width = static_cast<std::int64_t>(*std::max_element(places.begin(), places.end())) + 1;
  if (array.shape.size() != 2 || array.shape[1] != width)
    refuse("mismatched shape: expected ", counted(width, "column"), ", but the array is ",
           array.shape_text());
  Table table{static_cast<int>(schema.size()), {}};
  table.cells.reserve(array.shape[0] * schema.size());
  for (std::size_t first = 0; first < array.size(); first += array.shape[1]) {
    for (std::size_t index = 0; index < schema.size(); ++index) {
      const bool is_unused = schema[index].kind == Column::Kind::kCategory;
      table.cells.push_back(is_unused ? 0 : place_in_range(schema[index], array[first + places[index]]));
    }
  }
  return table;
}

}  // namespace pate
