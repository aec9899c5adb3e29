#include "data/labelled_files.h"

#include <map>

#include "data/people.h"
#include "data/private_csv.h"
#include "formats/array_rows.h"
#include "formats/csv_rows.h"

namespace pate {
namespace {

// A class's place in the list, or the number to predict.
struct Label {
  enum class Kind : std::uint8_t { kAbsent, kOther, kKnown };

  Kind kind = Kind::kAbsent;
  double value = 0;
};

Label label_at(const RowSource& rows, int column, const Target& target, const Reading& reading) {
  if (target.is_number()) {
    const double value = rows.cell(column, Column::Kind::kNumber).value();
    return std::isfinite(value) ? Label{Label::Kind::kKnown, value} : Label();
  }
  const Classes& classes = target.classes();
  const auto label = rows.holds_text() ? classes.find(rows.text(column))
                                       : classes.find_number(rows.cell(column, {}).value());
  if (label) return {Label::Kind::kKnown, static_cast<double>(*label)};
  // As an outcome, "none" is likelier to be a class that was not listed.
  if (is_missing(rows.text(column)) && fold(rows.text(column)) != "none") return {};
  if (reading.drop_other_labels) return {Label::Kind::kOther};
  return rows.at(column, [&]() -> Label {
    refuse("label_not_listed",
           "{}. Check the spelling of both, or leave such rows out with {@other_labels=drop}",
           classes.outside(rows.text(column)));
  });
}

// The labels of a file of their own, which go to the rows in order. Empty rows count in both files, or one of
// them would shift every label after it.
struct LabelFile {
  std::string name;
  std::vector<Label> labels{};
  std::map<std::string, std::vector<std::uint64_t>> others{};  // its first few other columns, hashed

  [[nodiscard]] Label of_row(std::size_t row) const { return row < labels.size() ? labels[row] : Label(); }

  void require_rows(std::int64_t rows) const {
    if (rows == std::ssize(labels)) return;
    refuse("label_count",
           "mismatched files: it has {:#row}, but {} has {:#label}. An empty row counts, unless it is at the "
           "end",
           rows, name, labels.size());
  }
};

LabelFile read_labels(Reader& reader, const Target& target, const Reading& reading) {
  constexpr std::size_t kMostOthers = 3;
  const auto all_in = [&](RowSource&& rows, int column) {
    LabelFile file{reader.name()};
    std::vector<std::pair<int, std::vector<std::uint64_t>*>> others;
    for (int other = 0; other < std::ssize(rows.names()) && others.size() < kMostOthers; ++other) {
      const std::string name = fold(rows.names()[other]);
      if (other != column && !name.empty() && !file.others.contains(name))
        others.emplace_back(other, &file.others[name]);
    }
    while (rows.next()) {
      file.labels.resize(file.labels.size() + rows.empty_rows_before());
      for (const auto& [other, keys] : others) {
        keys->resize(file.labels.size());
        keys->push_back(person_key(rows.text(other)));
      }
      file.labels.push_back(label_at(rows, column, target, reading));
    }
    return file;
  };
  if (!is_array(reader)) {
    PrivateCsv source(reader, {&reading.label, 1}, reading);
    LabelFile file = all_in(CsvRows(source.csv, [&](const std::string&) { return reading.spelling; }),
                            source.csv.column(reading.label));
    static_cast<void>(source.finish());
    return file;
  }
  Array array = read_label_array(reader);
  if (static_cast<std::int64_t>(array.size()) != array.shape[0])
    refuse("label_shape", "mismatched shape: expected one label a row, but the array is {}",
           array.shape_text());
  array.shape.resize(1);
  return all_in(ArrayRows(array), 0);
}

// Returns whether the row is kept.
bool add_label(PrivateRecords& read, Label label, UnitId unit, const Target& target) {
  if (label.kind != Label::Kind::kKnown) {
    ++(label.kind == Label::Kind::kOther ? read.dropped_rows : read.unlabelled_rows);
    return false;
  }
  if (target.is_number()) {
    read.values.push_back(label.value);
  } else {
    read.labels.push_back(static_cast<int>(label.value));
  }
  read.units.push_back(unit);
  return true;
}

const Schema* schema_in(const PublicRecords* pool) {
  return pool != nullptr && !pool->holds_images() ? &std::get<TableEncoder>(pool->encoder).schema() : nullptr;
}

std::vector<WantedColumn> wanted_columns(const RowSource& rows, const PublicRecords* pool,
                                         const Reading& reading) {
  if (const Schema* schema = schema_in(pool)) return columns_of(*schema);
  std::vector<WantedColumn> columns;
  for (std::string& name : feature_names(rows.names(), reading.never_features()))
    columns.push_back({std::move(name)});
  return columns;
}

// Refuses a row that differs from its label's row in a column that both files have, such as an id.
void require_paired(const RowSource& rows, std::span<const std::string> names, const LabelFile& file,
                    std::size_t row) {
  for (const auto& [name, keys] : file.others) {
    const auto column = static_cast<int>(std::ranges::find(names, name) - names.begin());
    if (column == std::ssize(names) || keys.at(row) == person_key(rows.text(column))) continue;
    refuse("labels_misaligned",
           "{}: it differs from the same row of {}. Labels go to the rows in order, so sort both files alike",
           rows.place_of(column), file.name);
  }
}

PrivateRecords read_rows(RowSource& rows, const LabelFile* file, const PublicRecords* pool,
                         const Target& target, const Reading& reading) {
  PrivateRecords read{.records = Table(), .by_person = !reading.group_by.empty()};
  TableBuilder builder(rows, wanted_columns(rows, pool, reading));
  const int label_column = file == nullptr ? rows.column(reading.label) : 0;
  const int person_column = read.by_person ? rows.column(reading.group_by) : 0;
  for (const std::string& name : rows.names()) read.names.push_back(fold(without_formula_guard(name)));
  People people;
  UnitId row = 0;
  for (; rows.next(); ++row) {
    if (file != nullptr) row += rows.empty_rows_before();
    const Label label = file == nullptr ? label_at(rows, label_column, target, reading) : file->of_row(row);
    if (!add_label(read, label, row, target)) continue;
    if (file != nullptr) require_paired(rows, read.names, *file, row);
    builder.add_row();
    if (!read.by_person) continue;
    const std::string_view person = rows.text(person_column);
    read.units.back() = rows.at(person_column, [&] { return people.number_of(person); });
    read.person_keys.push_back(person_key(person));
  }
  if (file != nullptr) file->require_rows(row);
  people.refuse_groups(reading);

  read.records = std::move(builder.table);
  read.words = std::move(builder.words);
  return read;
}

PrivateRecords read_csv(Reader& reader, const LabelFile* file, const PublicRecords* pool,
                        const Target& target, const Reading& reading) {
  std::vector<std::string> wanted = pool != nullptr ? names_in(*schema_in(pool)) : std::vector<std::string>();
  if (file == nullptr) wanted.push_back(reading.label);
  if (!reading.group_by.empty()) wanted.push_back(reading.group_by);
  PrivateCsv source(reader, wanted, reading);
  CsvRows rows(source.csv, [&](const std::string& name) {
    if (pool == nullptr) return reading.spelling;
    Spelling of_pool = pool->spelling.shown_by(name).or_else(pool->spelling.common);
    // A file with another separator was saved under other settings.
    if (source.csv.separator() != pool->spelling.separator) of_pool.decimal = DecimalMark::kUnknown;
    return reading.spelling.or_else(of_pool);
  });
  PrivateRecords read = read_rows(rows, file, pool, target, reading);
  read.sketch = source.finish();
  return read;
}

PixelRange range_by_header(const Array& array, const PublicRecords* pool, const Reading& reading) {
  if (array.holds_bytes()) return {};
  if (reading.pixel_range) return *reading.pixel_range;
  if (pool != nullptr && pool->pixel_range) return *pool->pixel_range;
  if (array.type != Array::Type::kFloat) return {};
  refuse("pixel_range_unknown",
         "its pixels are floats and no public ones are, so their range is unknown. Give it with "
         "{@pixel_range=0,1} or {@pixel_range=0,255}");
}

PrivateRecords read_images(Array array, const LabelFile& file, const PublicRecords* pool,
                           const Target& target, const Reading& reading) {
  const ImageShape shape =
      pool != nullptr ? std::get<ImageEncoder>(pool->encoder).shape : image_shape_of(array).value();
  const PixelRange range = range_by_header(array, pool, reading);
  PrivateRecords read{to_images(std::move(array), shape, range)};

  file.require_rows(count_of(read.records));
  std::vector<int> kept;
  for (int row = 0; row < count_of(read.records); ++row) {
    if (add_label(read, file.of_row(row), row, target)) kept.push_back(row);
  }
  if (read.count() < count_of(read.records)) read.records = select(read.records, kept);
  return read;
}

PrivateRecords read_any(Reader& reader, const LabelFile* file, const PublicRecords* pool,
                        const Target& target, const Reading& reading) {
  const bool pool_of_images = pool != nullptr && pool->holds_images();
  if (!pool_of_images && !is_array(reader)) return read_csv(reader, file, pool, target, reading);
  Array array = read_array(reader);
  if (file == nullptr)
    refuse("array_needs_labels",
           "an array has no label column, so its labels need a file: {@private_labels} or {@test_labels}");
  if (!reading.group_by.empty())
    refuse("array_has_no_people",
           "{@group_by} needs a CSV table, with a column that names each row's person");
  Sketch sketch = sketch_of(array, reading.sketch_size);
  const auto sketched = [&](PrivateRecords read) {
    read.sketch = std::move(sketch);
    return read;
  };
  if (pool_of_images || (pool == nullptr && array.shape.size() > 2))
    return sketched(read_images(std::move(array), *file, pool, target, reading));
  if (pool != nullptr) require_width(array, *schema_in(pool));
  ArrayRows rows(array);
  return sketched(read_rows(rows, file, pool, target, reading));
}

void require_distinct_roles(const Reading& reading) {
  if (fold(reading.label) == fold(reading.group_by))
    refuse("label_is_person", "{@label} and {@group_by} name the same column");
}

}  // namespace

PrivateRecords read_private(Reader& reader, Reader* labels, const PublicRecords* pool, const Target& target,
                            const Reading& reading) {
  require_distinct_roles(reading);
  std::optional<LabelFile> file;
  if (labels != nullptr) file = naming(labels->name(), [&] { return read_labels(*labels, target, reading); });

  return naming(reader.name(),
                [&] { return read_any(reader, file ? &*file : nullptr, pool, target, reading); });
}

PrivateRecords read_private(RowSource& rows, const PublicRecords* pool, const Target& target,
                            const Reading& reading) {
  require_distinct_roles(reading);
  return read_rows(rows, nullptr, pool, target, reading);
}

TestRecords read_test(Reader& reader, Reader* labels, const PublicRecords& pool, const Classes& classes,
                      Reading reading) {
  reading.group_by.clear();
  reading.allowed.per_record = true;  // no guarantee is stated for them
  PrivateRecords read = read_private(reader, labels, &pool, classes, reading);
  if (read.count() == 0) refuse("no_test_rows", "{}: it has no rows to test on", reader.name());
  return {std::move(read.records), std::move(read.labels), read.dropped_rows + read.unlabelled_rows};
}

}  // namespace pate
