#include "data/labelled_files.h"

#include "data/people.h"
#include "formats/array_rows.h"
#include "formats/csv_rows.h"

namespace pate {
namespace {

// A class's place in the list, or the number to predict. None if the row is to be left out.
using Label = std::optional<double>;

Label label_at(const RowSource& rows, int column, const Target& target, const Reading& reading) {
  if (target.is_number()) {
    const double value = rows.cell(column, Column::Kind::kNumber).value();
    return std::isfinite(value) ? Label(value) : std::nullopt;
  }
  const Classes& classes = target.classes();
  const auto label = rows.holds_text() ? classes.find(rows.text(column))
                                       : classes.find_number(rows.cell(column, {}).value());
  if (label || reading.drop_other_labels) return label;
  return rows.at(column, [&]() -> Label {
    refuse("label_not_listed", "{}. Add it to {@classes}, or leave such rows out with {@other_labels=drop}",
           classes.outside(rows.text(column)));
  });
}

// The labels of a file of their own, which go to the rows in order.
struct LabelFile {
  std::string name;
  std::vector<Label> labels;

  [[nodiscard]] Label of_row(std::size_t row) const {
    return row < labels.size() ? labels[row] : std::nullopt;
  }

  void require_rows(const std::string& other, std::int64_t rows) const {
    if (rows == std::ssize(labels)) return;
    refuse("label_count", "mismatched files: {} has {:#row}, but {} has {:#label}", other, rows, name,
           labels.size());
  }
};

std::vector<Label> read_labels(Reader& reader, const Target& target, const Reading& reading) {
  const auto all_in = [&](RowSource&& rows, int column) {
    std::vector<Label> labels;
    while (rows.next()) labels.push_back(label_at(rows, column, target, reading));
    return labels;
  };
  if (!is_array(reader)) {
    CsvReader csv(reader, {&reading.label, 1});
    return all_in(CsvRows(csv, reading.spelling), csv.column(reading.label));
  }
  Array array = read_array(reader);
  if (static_cast<std::int64_t>(array.size()) != array.shape[0])
    refuse("label_shape", "mismatched shape: expected one label a row, but the array is {}",
           array.shape_text());
  array.shape.resize(1);
  return all_in(ArrayRows(array), 0);
}

// Returns whether the row is kept.
bool add_label(PrivateRecords& read, Label label, UnitId unit, const Target& target) {
  if (!label) {
    ++read.dropped_rows;
    return false;
  }
  if (target.is_number()) {
    read.values.push_back(*label);
  } else {
    read.labels.push_back(static_cast<int>(*label));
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

PrivateRecords read_rows(RowSource& rows, const LabelFile* file, const PublicRecords* pool,
                         const Target& target, const Reading& reading) {
  PrivateRecords read{.records = Table(), .by_person = !reading.group_by.empty()};
  TableBuilder builder(rows, wanted_columns(rows, pool, reading));
  const int label_column = file == nullptr ? rows.column(reading.label) : 0;
  const int person_column = read.by_person ? rows.column(reading.group_by) : 0;
  People people;
  for (UnitId row = 0; rows.next(); ++row) {
    const Label label = file == nullptr ? label_at(rows, label_column, target, reading) : file->of_row(row);
    if (!add_label(read, label, row, target)) continue;
    builder.add_row();
    if (!read.by_person) continue;
    const std::string_view person = rows.text(person_column);
    read.units.back() = rows.at(person_column, [&] { return people.number_of(person); });
    read.person_keys.push_back(fingerprint(canonical(person)));
  }
  read.records = std::move(builder.table);
  read.words = std::move(builder.words);
  return read;
}

PrivateRecords read_csv(Reader& reader, const LabelFile* file, const PublicRecords* pool,
                        const Target& target, const Reading& reading) {
  std::vector<std::string> wanted = pool != nullptr ? names_in(*schema_in(pool)) : std::vector<std::string>();
  if (file == nullptr) wanted.push_back(reading.label);
  if (!reading.group_by.empty()) wanted.push_back(reading.group_by);
  CsvReader csv = CsvReader::of_private(reader, wanted);

  // A file with another separator was saved under other settings, so the public file's decimal mark is no
  // guide.
  Spelling of_pool = pool != nullptr ? pool->spelling : Spelling();
  if (pool != nullptr && csv.separator() != pool->separator) of_pool.decimal = DecimalMark::kUnknown;
  CsvRows rows(csv, reading.spelling.or_else(of_pool));
  return read_rows(rows, file, pool, target, reading);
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

  std::vector<int> kept;
  for (int row = 0; row < count_of(read.records); ++row) {
    if (add_label(read, file.of_row(row), row, target)) kept.push_back(row);
  }
  if (read.dropped_rows > 0) read.records = select(read.records, kept);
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
  if (pool_of_images || (pool == nullptr && array.shape.size() > 2))
    return read_images(std::move(array), *file, pool, target, reading);
  if (pool != nullptr) require_width(array, *schema_in(pool));
  ArrayRows rows(array);
  return read_rows(rows, file, pool, target, reading);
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
  if (labels != nullptr)
    file = {labels->name(), naming(labels->name(), [&] { return read_labels(*labels, target, reading); })};

  PrivateRecords read =
      naming(reader.name(), [&] { return read_any(reader, file ? &*file : nullptr, pool, target, reading); });
  if (file) file->require_rows(reader.name(), read.count() + read.dropped_rows);
  return read;
}

PrivateRecords read_private(RowSource& rows, const PublicRecords* pool, const Target& target,
                            const Reading& reading) {
  require_distinct_roles(reading);
  return read_rows(rows, nullptr, pool, target, reading);
}

TestRecords read_test(Reader& reader, Reader* labels, const PublicRecords& pool, const Classes& classes,
                      Reading reading) {
  reading.group_by.clear();
  PrivateRecords read = read_private(reader, labels, &pool, classes, reading);
  if (read.count() == 0) refuse("no_test_rows", "{}: it has no rows to test on", reader.name());
  return {std::move(read.records), std::move(read.labels)};
}

}  // namespace pate
