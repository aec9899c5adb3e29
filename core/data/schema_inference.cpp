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

// A model lists its columns, and is published. If the wrong file is given as public, it must not show one
// row.
constexpr int kFewestShown = 5;

struct Rules {
  int most_levels;
  int fewest_shown;
};

Rules rules_for(std::size_t columns, const Reading& reading) {
  return {kLevelsInAll / static_cast<int>(columns), reading.as_format_1 ? 1 : kFewestShown};
}

// A column, or why it is left out.
using Finding = std::variant<Column, Message>;

const Message kConstant{"constant_column", "the same in every public row"};

struct Survey {
  std::string name;
  std::int64_t present = 0;
  std::int64_t numbers = 0;
  std::int64_t dates = 0;
  bool has_missing = false;
  bool is_list = false;
  Spelling spelling;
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
    if (is_list) return Column::Kind::kCategory;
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

// It leaves out the farthest values, so that one slip of the keyboard does not flatten the rest.
std::pair<double, double> range_of(const std::vector<double>& sorted, std::size_t fewest_shown) {
  for (const std::size_t cut : {std::max(sorted.size() / 1000, fewest_shown - 1), fewest_shown - 1}) {
    if (2 * cut < sorted.size() && sorted[cut] < sorted[sorted.size() - 1 - cut])
      return {sorted[cut], sorted[sorted.size() - 1 - cut]};
  }
  const double step = std::exp2(std::ceil(std::log2(sorted.back() - sorted.front())));
  return {std::floor(sorted.front() / step) * step, std::ceil(sorted.back() / step) * step};
}

Finding numeric_column(Column column, std::vector<double> values, Rules rules) {
  std::sort(values.begin(), values.end());
  if (values.empty() || values.front() == values.back()) return kConstant;
  if (column.kind == Column::Kind::kNumber && is_numbering(column.name, values))
    return say("identifier_column", "an identifier");
  for (const double bound : {values.front(), values.back()})
    require_range(say("value_of", "a value of {:q}", column.name), bound, -1e150, 1e150);

  std::tie(column.low, column.high) = range_of(values, rules.fewest_shown);
  const bool has_round_range =
      !std::ranges::binary_search(values, column.low) || !std::ranges::binary_search(values, column.high);
  const auto size = static_cast<double>(values.size());
  for (double& value : values)
    value = std::clamp((value - column.low) / (column.high - column.low), 0.0, 1.0);
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / size;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  column.mean = static_cast<float>(mean);
  column.deviation = static_cast<float>(std::sqrt(squares / size));

  // Knots lie at quantiles, with each value's weight capped so that one common value does not take them all.
  const int pieces = std::min<int>(6, rules.most_levels - 1);
  if (pieces < 2 || has_round_range) return column;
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

Finding category_column(Column column, const Survey& survey, Rules rules) {
  if (survey.texts.size() < 2 && !survey.has_missing) return kConstant;
  // A person's identifier may stand in a few rows, so a long list of values needs more rows for each.
  const std::ptrdiff_t distinct = std::ssize(survey.texts);
  if (distinct > 10 && distinct * (distinct > 50 ? 5 : 2) > survey.texts_counted)
    return say("free_text_column", "an identifier or free text");
  std::vector<std::pair<int, std::string>> commonest;
  for (const auto& [text, count] : survey.texts) {
    if (count >= rules.fewest_shown) commonest.emplace_back(-count, text);
  }
  if (commonest.empty() && !survey.texts.empty())
    return say("rare_values_column", "no value stands in {} public rows", kFewestShown);
  std::sort(commonest.begin(), commonest.end());
  commonest.resize(
      std::min<std::size_t>(commonest.size(), std::clamp(4 * rules.most_levels, 2, kMostCategories)));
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

InferredSchema infer_schema(std::string_view csv_text, const Reading& reading, const FileSpelling& spelling) {
  Reader reader = Reader::of({}, csv_text);
  const CsvReader header(reader);
  InferredSchema inferred;
  std::map<int, Survey> surveys;
  const std::vector<std::string> names = feature_names(header.names(), reading.never_features());
  for (const std::string& name : std::set(names.begin(), names.end())) {
    if (std::ranges::count(names, name) > 1) {
      record(inferred, name, say("repeated_column", "two columns have this name"));
      continue;
    }
    Survey& survey = surveys[header.column(name)];
    survey.name = name;
    survey.is_list = spelling.lists.contains(name);
    survey.spelling = spelling.in_public(name, reading);
  }
  for_each_cell(csv_text, surveys, [&](int column, std::string_view cell) { surveys[column].see(cell); });
  for_each_cell(csv_text, surveys, [&](int column, std::string_view cell) {
    Survey& survey = surveys[column];
    if (survey.kind() == Column::Kind::kCategory) return;
    const double value = to_cell(cell, survey.kind(), survey.spelling, header.separator()).value();
    if (std::isfinite(value)) survey.values.push_back(value);
  });

  for (auto& [place, survey] : surveys) {
    const Rules rules = rules_for(surveys.size(), reading);
    Column column{.name = survey.name, .kind = survey.kind(), .has_missing = survey.has_missing};
    record(inferred, survey.name,
           survey.kind() == Column::Kind::kCategory
               ? category_column(column, survey, rules)
               : numeric_column(column, std::move(survey.values), rules));
  }
  return finished(std::move(inferred));
}

InferredSchema infer_schema(const Array& array, const Reading& reading) {
  const ArrayRows rows(array);
  const auto columns = static_cast<int>(rows.names().size());
  InferredSchema inferred;
  for (const std::string& name : feature_names(rows.names(), reading.ignore)) {
    Column column{.name = name};
    std::vector<double> values;
    for (std::size_t at = rows.column(name); at < array.size(); at += columns) {
      if (std::isfinite(array[at])) values.push_back(array[at]);
    }
    column.has_missing = std::ssize(values) < array.shape[0];
    record(inferred, column.name, numeric_column(column, std::move(values), rules_for(columns, reading)));
  }
  // The last column tells how wide rows must be, so it stays, if only as one with no categories.
  if (const std::string last = std::to_string(columns - 1);
      !inferred.schema.empty() && inferred.schema.back().name != last)
    inferred.schema.push_back({.name = last, .kind = Column::Kind::kCategory});
  return finished(std::move(inferred));
}

}  // namespace pate
