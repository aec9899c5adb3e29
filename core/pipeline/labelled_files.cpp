// Reading the files that have labels: private and test.
#include "base/limits.h"
#include "formats/people.h"
#include "formats/table_file.h"
#include "pipeline/private_records.h"

namespace pate {
namespace {

constexpr int kDropped = -1;
constexpr std::string_view kDropAdvice =
    ". Add it to --classes, or leave such rows out with --other-labels drop";

int label_in(std::string_view cell, const Classes& classes, const Reading& reading) {
  const auto label = classes.find(cell);
  if (!label && !reading.drop_other_labels) classes.refuse_label(cell, kDropAdvice);
  return label.value_or(kDropped);
}

std::vector<int> read_labels(Reader& reader, const Classes& classes, const Reading& reading) {
  std::vector<int> labels;
  if (!is_array(reader)) {
    CsvReader csv(reader, {&reading.label, 1});
    const int column = csv.column(reading.label);
    while (csv.next()) {
      labels.push_back(
          csv.read_cell(column, [&](std::string_view cell) { return label_in(cell, classes, reading); }));
    }
    return labels;
  }
  const Array array = read_array(reader);
  if (static_cast<std::int64_t>(array.size()) != array.shape[0]) {
    refuse("mismatched shape: expected one label a row, but the array is ", array.shape_text());
  }
  for (std::size_t row = 0; row < array.size(); ++row) {
    const auto label = classes.find_number(array[row]);
    if (!label && !reading.drop_other_labels) {
      naming(concat("row ", row), [&] { classes.refuse_label(brief(array[row], 15), kDropAdvice); });
    }
    labels.push_back(label.value_or(kDropped));
  }
  return labels;
}

PixelRange range_by_header(const Array& array, const PublicRecords& pool, const Reading& reading) {
  if (array.holds_bytes() || std::holds_alternative<TableEncoder>(pool.encoder)) return {};
  if (const auto range = reading.pixel_range ? reading.pixel_range : pool.pixel_range) return *range;
  if (array.type != Array::Type::kFloat) return {};
  refuse(
      "its pixels are floats and the public ones are bytes, so their range is unknown. Give it with "
      "--pixel-range 0,1 or --pixel-range 0,255");
}

PrivateRecords read_labelled_csv(Reader& reader, bool has_labels, const PublicRecords& pool,
                                 const Classes& classes, const Reading& reading) {
  const Schema& schema = std::get<TableEncoder>(pool.encoder).schema;
  PrivateRecords read{Table(), {}, {}, {}, !reading.group_by.empty()};
  std::vector<std::string> wanted = names_in(schema);
  if (has_labels) wanted.push_back(reading.label);
  if (read.by_person) wanted.push_back(reading.group_by);
  CsvReader csv(reader, wanted);

  // A file with another separator was saved under other settings, so the public file's decimal mark is no
  // guide.
  const Spelling of_pool{csv.separator() == pool.separator ? pool.spelling.decimal : DecimalMark::kUnknown,
                         pool.spelling.dates};
  const RowDecoder decoder(schema, csv, reading.spelling.or_else(of_pool));
  const int label_column = has_labels ? csv.column(reading.label) : 0;
  const int person_column = read.by_person ? csv.column(reading.group_by) : 0;
  const auto label_of = [&](std::string_view cell) { return label_in(cell, classes, reading); };
  People people;
  auto& table = std::get<Table>(read.records);
  for (UnitId row = 0; csv.next(); ++row) {
    if (row >= limits::kRecords) refuse("it has more rows than the limit of ", with_commas(limits::kRecords));
    read.labels.push_back(has_labels ? csv.read_cell(label_column, label_of) : 0);
    decoder.append_to(table);
    read.units.push_back(row);
    if (!read.by_person) continue;
    read.units.back() =
        csv.read_cell(person_column, [&](std::string_view cell) { return people.number_of(cell); });
    read.person_keys.push_back(fingerprint(canonical(csv.cells()[person_column])));
  }
  return read;
}

PrivateRecords read_rows(Reader& reader, bool has_labels, const PublicRecords& pool, const Classes& classes,
                         const Reading& reading) {
  if (std::holds_alternative<TableEncoder>(pool.encoder) && !is_array(reader)) {
    return read_labelled_csv(reader, has_labels, pool, classes, reading);
  }
  Array array = read_array(reader);
  if (has_labels)
    refuse("an array has no label column, so its labels need a file: --private-labels or --test-labels");
  if (!reading.group_by.empty())
    refuse("--group-by needs a CSV table, with a column that names each row's person");
  const PixelRange range = range_by_header(array, pool, reading);
  Records records = records_from(std::move(array), pool.encoder, range);
  std::vector<int> unknown_labels(count_of(records));
  return PrivateRecords::of(std::move(records), std::move(unknown_labels));
}

}  // namespace

PrivateRecords read_private(Reader& reader, Reader* labels, const PublicRecords& pool, const Classes& classes,
                            const Reading& reading) {
  if (fold(reading.label) == fold(reading.group_by)) refuse("--label and --group-by name the same column");
  PrivateRecords read =
      naming(reader.name(), [&] { return read_rows(reader, labels == nullptr, pool, classes, reading); });
  if (labels != nullptr) {
    read.labels = naming(labels->name(), [&] { return read_labels(*labels, classes, reading); });
    if (read.count() != count_of(read.records)) {
      refuse("mismatched files: ", reader.name(), " has ", counted(count_of(read.records), "row"), ", but ",
             labels->name(), " has ", counted(read.count(), "label"));
    }
  }
  std::vector<int> kept = indices(read.count());
  read.dropped_rows =
      static_cast<int>(std::erase_if(kept, [&](int row) { return read.labels[row] == kDropped; }));
  if (read.dropped_rows > 0) read.keep(kept);
  return read;
}

TestRecords read_test(Reader& reader, Reader* labels, const PublicRecords& pool, const Classes& classes,
                      Reading reading) {
  reading.group_by.clear();
  PrivateRecords read = read_private(reader, labels, pool, classes, reading);
  if (read.count() == 0) refuse(reader.name(), ": it has no rows to test on");
  return {std::move(read.records), std::move(read.labels)};
}

}  // namespace pate
