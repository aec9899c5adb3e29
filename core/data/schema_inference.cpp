#include "data/schema_inference.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>
#include <variant>

#include "base/limits.h"
#include "data/table_builder.h"
#include "formats/array_rows.h"
#include "formats/csv.h"

namespace pate {
namespace {

constexpr int kMostCategories = 100;
constexpr int kLevelsInAll = 2048;  // categories and knots, shared among the columns of a wide table

// A column, or why it is left out.
using Finding = std::variant<Column, Message>;

const Message kConstant{"constant_column", "the same in every public row"};

struct Survey {
  std::string name;
  std::int64_t present = 0;
  std::int64_t numbers = 0;
  std::int64_t dates = 0;
  bool has_missing = false;
  std::unordered_map<std::string, int> texts;  // stops growing once the column is plainly no category
  std::int64_t texts_counted = 0;
  std::vector<double> values;

  void see(std::string_view cell) {
    if (is_missing(cell)) {
      has_missing = true;
      return;
    }
    ++present;
    if (read_number(cell)) {
      ++numbers;
    } else if (read_date(cell)) {
      ++dates;
    }
    if (texts.size() >= (numbers == present ? 2 * kMostCategories : 20'000)) return;
    ++texts[canonical(cell)];
    ++texts_counted;
  }

  // A column of many numbers and a few words is one of numbers, so that the words are reported and not
  // hidden.
  [[nodiscard]] Column::Kind kind() const {
    const std::int64_t enough = texts.size() > 30 ? present - present / 10 : present;
    if (numbers >= enough) return Column::Kind::kNumber;
    return dates >= enough ? Column::Kind::kDate : Column::Kind::kCategory;
  }
};

bool is_numbering(std::string_view name, const std::vector<double>& sorted) {
  const auto size = static_cast<double>(sorted.size());
  if (size < 20 || std::any_of(sorted.begin(), sorted.end(), [](double v) { return v != std::floor(v); }))
    return false;
  const bool named_so =
      name == "id" || (name.size() > 3 && name.ends_with("id") &&
                       std::isalpha(static_cast<unsigned char>(name[name.size() - 3])) == 0);
  const bool distinct = std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end();
  // Measurements this crowded would have repeated by chance.
  return (named_so && sorted.back() - sorted.front() > kMostCategories) ||
         (distinct && (named_so || sorted.back() - sorted.front() < size * size / 20));
}

Finding numeric_column(Column column, std::vector<double> values, int most_levels) {
  std::sort(values.begin(), values.end());
  if (values.empty() || values.front() == values.back()) return kConstant;
  if (column.kind == Column::Kind::kNumber && is_numbering(column.name, values))
    return say("identifier_column", "an identifier");
  for (const double bound : {values.front(), values.back()})
    require_range(say("value_of", "a value of {:q}", column.name), bound, -1e150, 1e150);

  // The range leaves out the farthest values, so that one slip of the keyboard does not flatten the rest.
  const std::size_t outliers = values[values.size() / 1000] < values[values.size() - 1 - values.size() / 1000]
                                   ? values.size() / 1000
                                   : 0;
  column.low = values[outliers];
  column.high = values[values.size() - 1 - outliers];
  const auto size = static_cast<double>(values.size());
  for (double& value : values)
    value = std::clamp((value - column.low) / (column.high - column.low), 0.0, 1.0);
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / size;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  column.mean = static_cast<float>(mean);
  column.deviation = static_cast<float>(std::sqrt(squares / size));

  // Knots lie at quantiles, with each value's weight capped so that one common value does not take them all.
  const int pieces = std::min<int>(6, most_levels - 1);
  if (pieces < 2) return column;
  std::vector<float> thinned;
  for (std::size_t at = 0, repeats = 0; at < values.size(); ++at) {
    repeats = at > 0 && values[at] == values[at - 1] ? repeats + 1 : 0;
    if (repeats <= values.size() / 50) thinned.push_back(static_cast<float>(values[at]));
  }
  for (int knot = 0; knot <= pieces; ++knot)
    column.knots.push_back(thinned[(thinned.size() - 1) * knot / pieces]);
  column.knots.erase(std::unique(column.knots.begin(), column.knots.end()), column.knots.end());
  if (column.knots.size() < 3) column.knots.clear();
  return column;
}

Finding category_column(Column column, const Survey& survey, int most_levels) {
  if (survey.texts.size() < 2 && !survey.has_missing) return kConstant;
  // A person's identifier may stand in a few rows, so a long list of values needs more rows for each.
  const std::ptrdiff_t distinct = std::ssize(survey.texts);
  if (distinct > 10 && distinct * (distinct > 50 ? 5 : 2) > survey.texts_counted)
    return say("free_text_column", "an identifier or free text");
  std::vector<std::pair<int, std::string>> commonest;
  for (const auto& [text, count] : survey.texts) commonest.emplace_back(-count, text);
  std::sort(commonest.begin(), commonest.end());
  commonest.resize(std::min<std::size_t>(commonest.size(), std::clamp(4 * most_levels, 2, kMostCategories)));
  for (const auto& [count, text] : commonest) column.categories.push_back(text);
  std::sort(column.categories.begin(), column.categories.end());
  return column;
}

void record(InferredSchema& inferred, std::string_view name, Finding finding) {
  if (auto* column = std::get_if<Column>(&finding)) {
    inferred.schema.push_back(std::move(*column));
  } else {
    inferred.left_out.push_back(say("column_and_reason", "{:q} ({})", name, std::get<Message>(finding)));
  }
}

InferredSchema finished(InferredSchema inferred) {
  if (inferred.schema.empty() && inferred.left_out.empty())
    refuse("no_columns", "no column is left to learn from");
  if (inferred.schema.empty())
    refuse("no_useful_columns", "no column is left to learn from: {}", inferred.left_out);
  std::sort(inferred.schema.begin(), inferred.schema.end(),
            [](const Column& a, const Column& b) { return a.name < b.name; });
  return inferred;
}

template <typename Visit>
void for_each_cell(std::string_view text, const std::map<int, Survey>& columns, const Visit& visit) {
  Reader reader = Reader::of({}, text);
  for (CsvReader csv(reader); csv.next();) {
    for (const auto& entry : columns) {
      csv.read_cell(entry.first, [&](std::string_view cell) { visit(entry.first, cell); });
    }
  }
}

}  // namespace

Spelling spelling_of(std::string_view csv_text, std::span<const std::string> wanted) {
  std::int64_t point_lead = 0;
  std::int64_t day_lead = 0;
  Reader reader = Reader::of({}, csv_text);
  for (CsvReader csv(reader, wanted); csv.next();) {
    for (const std::string_view cell : csv.cells()) {
      const Spelling shown = spelling_shown_by(cell);
      if (shown.decimal != DecimalMark::kUnknown) point_lead += shown.decimal == DecimalMark::kPoint ? 1 : -1;
      if (shown.dates != DateOrder::kUnknown) day_lead += shown.dates == DateOrder::kDayFirst ? 1 : -1;
    }
  }
  Spelling spelling;
  if (point_lead != 0) spelling.decimal = point_lead > 0 ? DecimalMark::kPoint : DecimalMark::kComma;
  if (day_lead != 0) spelling.dates = day_lead > 0 ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
  return spelling;
}

InferredSchema infer_schema(std::string_view csv_text, std::span<const std::string> excluded,
                            Spelling spelling) {
  Reader reader = Reader::of({}, csv_text);
  const CsvReader header(reader);
  std::map<int, Survey> surveys;
  for (const std::string& name : feature_names(header.names(), excluded))
    surveys[header.column(name)].name = name;
  for_each_cell(csv_text, surveys, [&](int column, std::string_view cell) { surveys[column].see(cell); });
  for_each_cell(csv_text, surveys, [&](int column, std::string_view cell) {
    Survey& survey = surveys[column];
    if (survey.kind() == Column::Kind::kCategory) return;
    const double value = survey.kind() == Column::Kind::kDate
                             ? to_date(cell, spelling.dates)
                             : to_number(cell, spelling.decimal, header.separator());
    if (!std::isnan(value)) survey.values.push_back(value);
  });

  InferredSchema inferred;
  for (auto& [place, survey] : surveys) {
    const int most_levels = kLevelsInAll / static_cast<int>(surveys.size());
    Column column{.name = survey.name, .kind = survey.kind(), .has_missing = survey.has_missing};
    record(inferred, survey.name,
           survey.kind() == Column::Kind::kCategory
               ? category_column(column, survey, most_levels)
               : numeric_column(column, std::move(survey.values), most_levels));
  }
  return finished(std::move(inferred));
}

InferredSchema infer_schema(const Array& array, std::span<const std::string> excluded) {
  const ArrayRows rows(array);
  const auto columns = static_cast<int>(rows.names().size());
  InferredSchema inferred;
  for (const std::string& name : feature_names(rows.names(), excluded)) {
    Column column{.name = name};
    std::vector<double> values;
    for (std::size_t at = rows.column(name); at < array.size(); at += columns) {
      if (std::isfinite(array[at])) values.push_back(array[at]);
    }
    column.has_missing = std::ssize(values) < array.shape[0];
    record(inferred, column.name, numeric_column(column, std::move(values), kLevelsInAll / columns));
  }
  // The last column tells how wide rows must be, so it stays, if only as one with no categories.
  if (const std::string last = std::to_string(columns - 1);
      !inferred.schema.empty() && inferred.schema.back().name != last)
    inferred.schema.push_back({.name = last, .kind = Column::Kind::kCategory});
  return finished(std::move(inferred));
}

}  // namespace pate
