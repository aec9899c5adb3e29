#include "data/schema_file.h"

#include <set>

#include "base/limits.h"
#include "formats/cells.h"
#include "formats/json.h"
#include "formats/other_files.h"

namespace pate {
namespace {

constexpr std::array<std::string_view, 3> kKindNames{"number", "date", "category"};
const Message kASchema{"a_schema", "a schema"};
constexpr double kLargestBound = 1e150;
constexpr std::size_t kMostLevels = 2 * limits::kColumns;  // categories and knots, over all columns

Column read_user_column(const std::string& name, const Json& json) {
  Column column{.name = fold(name), .has_missing = true};
  if (json.contains("categories") == json.contains("range"))
    refuse("range_or_categories", "give either \"range\" or \"categories\"");
  if (json.contains("categories")) {
    if (!json.at("categories").is_array()) refuse("field_not_list", "{:q} must be a list", "categories");
    std::set<std::string> categories;
    for (const Json& value : json.at("categories").get_ref<const Json::array_t&>()) {
      categories.insert(canonical(value.is_string() ? value.get<std::string>() : value.dump()));
    }
    if (categories.empty()) refuse("no_categories", "its list of categories is empty");
    column.kind = Column::Kind::kCategory;
    column.categories.assign(categories.begin(), categories.end());
    return column;
  }
  const Json& range = json.at("range");
  if (!range.is_array() || range.size() != 2) refuse("range_shape", "\"range\" must be [LOW, HIGH]");
  if (range[0].is_string()) column.kind = Column::Kind::kDate;
  const auto bound = [&](const Json& value) {
    return range[0].is_string() ? to_date(value.get<std::string>(), DateOrder::kUnknown)
                                : json_number(value, "range", -kLargestBound, kLargestBound);
  };
  column.low = bound(range[0]);
  column.high = bound(range[1]);
  column.knots = {0, 0.02F, 0.1F, 0.25F, 0.5F, 0.75F, 1};  // closer at the low end, where amounts crowd
  return column;
}

Column read_stored_column(const Json& json) {
  const auto* kind = std::find(kKindNames.begin(), kKindNames.end(), json.at("kind").get<std::string>());
  if (kind == kKindNames.end()) refuse("unknown_kind", "a column's kind is unknown");
  // Names are folded again, since a later Unicode may join more letters than the writer's did.
  Column column{.name = fold(json.at("name").get<std::string>()),
                .kind = static_cast<Column::Kind>(kind - kKindNames.begin())};
  column.has_missing = json.at("has_gaps");
  if (column.kind == Column::Kind::kCategory) {
    for (const Json& name : json.at("categories"))
      column.categories.push_back(canonical(name.get<std::string>()));
    return column;
  }
  column.first_short_year = json.contains("first_short_year")
                                ? json_field<int>(json, "first_short_year", 0, 9900)
                                : kFirstShortYearOfFormat1;
  column.low = json_field(json, "low", -kLargestBound, kLargestBound);
  column.high = json_field(json, "high", -kLargestBound, kLargestBound);
  column.mean = json_field<float>(json, "mean", 0, 1);
  column.deviation = json_field<float>(json, "deviation", 1e-20, 1);
  for (const Json& knot : json.at("knots")) column.knots.push_back(json_number<float>(knot, "knots", 0, 1));
  return column;
}

Schema checked(Schema schema) {
  require_range({"column_count", "the number of columns"}, static_cast<double>(schema.size()), 1,
                limits::kColumns);
  std::set<std::string_view> names;
  std::size_t levels = 0;
  for (const Column& column : schema) {
    const auto& knots = column.knots;
    levels += knots.size() + column.categories.size();
    if (!(column.low < column.high))
      refuse("range_order", "the range of {:q} must run from low to high", column.name);
    if (knots.size() == 1 ||
        std::adjacent_find(knots.begin(), knots.end(), std::greater_equal()) != knots.end()) {
      refuse("knots_order", "the knots of {:q} must rise", column.name);
    }
    if (!names.insert(column.name).second) refuse("listed_twice", "{:q} is listed twice", column.name);
  }
  if (levels > kMostLevels)
    refuse("too_many_levels", "the columns have more than the limit of {} categories and knots", kMostLevels);
  return schema;
}

}  // namespace

Schema read_user_schema(Reader& reader) {
  refuse_other_formats(reader);
  return read_json(reader.read_all(limits::kJsonBytes), kASchema, [](const Json& json) {
    if (!json.is_object())
      refuse("schema_shape", "a schema names each column, and gives its range or categories: {}",
             R"({"age": {"range": [0, 100]}})");
    Schema schema;
    for (const auto& entry : json.get_ref<const Json::object_t&>()) {
      schema.push_back(naming(say("column", "column {:q}", entry.first),
                              [&] { return read_user_column(entry.first, entry.second); }));
    }
    std::ranges::sort(schema, {}, &Column::name);
    return checked(std::move(schema));
  });
}

std::string write_stored_schema(const Schema& schema) {
  Json columns = Json::array();
  for (const Column& column : schema) {
    Json json{{"name", column.name},
              {"kind", kKindNames.at(static_cast<int>(column.kind))},
              {"has_gaps", column.has_missing}};
    if (column.kind == Column::Kind::kCategory) {
      json["categories"] = column.categories;
    } else {
      json.update({{"low", column.low},
                   {"high", column.high},
                   {"mean", column.mean},
                   {"deviation", column.deviation},
                   {"knots", column.knots}});
    }
    if (column.kind == Column::Kind::kDate) json["first_short_year"] = column.first_short_year;
    columns.push_back(json);
  }
  return to_text(columns);
}

Schema read_stored_schema(std::string_view text) {
  return read_json(text, kASchema, [](const Json& json) {
    Schema schema;
    for (const Json& column : json) schema.push_back(read_stored_column(column));
    return checked(std::move(schema));
  });
}

}  // namespace pate
