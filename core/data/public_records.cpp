#include "data/public_records.h"

#include "base/limits.h"
#include "data/openings.h"
#include "data/people.h"
#include "data/schema_file.h"
#include "data/schema_inference.h"
#include "data/table_builder.h"
#include "formats/array_rows.h"
#include "formats/csv_rows.h"

namespace pate {
namespace {

// The first rows are checked before the rest is read, so that a wrong file is refused quickly.
std::string whole_csv(Reader& reader, std::span<const std::string> wanted) {
  Reader start = Reader::of({}, reader.peek(limits::kCsvRowBytes + 1));
  const CsvReader header(start, wanted);
  return reader.read_all(limits::kArrayBytes);
}

Table decode_csv(std::string_view text, const Schema& schema,
                 const std::function<Spelling(const std::string&)>& spelling) {
  Reader reader = Reader::of({}, text);
  CsvReader csv(reader, names_in(schema));
  CsvRows rows(csv, spelling);
  return read_table(rows, schema);
}

Table decode_array(const Array& array, const Schema& schema) {
  require_width(array, schema);
  ArrayRows rows(array);
  return read_table(rows, schema);
}

Schema reporting_left_out(InferredSchema inferred, const Context& context) {
  constexpr std::size_t kShown = 12;
  const std::size_t count = inferred.left_out.size();
  if (count > kShown) {
    inferred.left_out.resize(kShown);
    inferred.left_out.push_back(say("and_more", "and {:,} more", count - kShown));
  }
  if (count > 0) context.note(say("columns_left_out", "Columns left out: {}.", inferred.left_out));
  return std::move(inferred.schema);
}

// What could show that the rows are not public: their people, their order, and labels.
void note_signs_of_secrecy(CsvReader& csv, const Reading& reading, PublicRecords& pool,
                           const Context& context) {
  const auto place = [&](const std::string& name) {
    return name.empty() || std::ranges::count(pool.names, fold(name)) != 1 ? -1 : csv.column(name);
  };
  const int labels = place(reading.label);
  const int people = place(reading.group_by);
  bool has_labels = false;
  Openings openings;
  for (int row = 0; (row < Openings::kRows || people >= 0 || (labels >= 0 && !has_labels)) && csv.next();
       ++row) {
    openings.add(csv);
    has_labels = has_labels || (labels >= 0 && !is_missing(csv.cells()[labels]));
    if (people >= 0 && !is_missing(csv.cells()[people]))
      pool.person_keys.push_back(person_key(csv.cells()[people]));
  }
  pool.openings = openings.hashes();
  pool.person_keys = distinct(std::move(pool.person_keys));
  if (has_labels)
    context.warn(say("public_has_labels",
                     "The public file has labels, in {:q}. They are not used. If it is the sensitive file, "
                     "publish nothing from this run: public rows get no protection.",
                     reading.label));
}

void require_pictures(const Images& images) {
  for (int row = 0; row < images.count(); ++row) {
    const auto pixels = images.image(row);
    if (std::ranges::count(pixels, pixels.front()) < std::ssize(pixels)) return;
  }
  refuse("blank_images", "all of its images are blank. Is {@pixel_range} right?");
}

// Format 1 of votes files knew a row by its scaled cells.
std::uint64_t fingerprint_of_places(std::span<const Cell> cells, const TableEncoder& encoder) {
  std::vector<float> places;
  for (int column = 0; column < std::ssize(cells); ++column) {
    const float place = encoder.place_of(cells[column], column);
    places.push_back(std::isnan(place) ? std::numeric_limits<float>::quiet_NaN() : place);
  }
  return fingerprint(bytes_of<float>(places));
}

PublicRecords public_array(Array array, const Reading& reading, const Context& context) {
  if (array.size() == 0) refuse("no_rows", "it has no rows");
  if (const auto shape = image_shape_of(array)) {
    if (!reading.ignore.empty())
      refuse("images_have_no_columns", "it holds images, which have no columns for {@ignore} to leave out");
    const auto range = array.holds_bytes()
                           ? std::nullopt
                           : std::optional(reading.pixel_range.value_or(pixel_range_of(array)));
    PublicRecords pool = PublicRecords::of(to_images(std::move(array), *shape, range.value_or(PixelRange())));
    require_pictures(std::get<Images>(pool.records));
    pool.pixel_range = range;
    return pool;
  }
  const Schema schema = reporting_left_out(infer_schema(array, reading), context);
  return {.records = decode_array(array, schema),
          .encoder = TableEncoder(schema),
          .names = ArrayRows(array).names()};
}

PublicRecords public_csv(Reader& reader, const Reading& reading, const Context& context) {
  const std::string text = whole_csv(reader, {});
  Reader start = Reader::of({}, text);
  if (!CsvReader(start).next()) refuse("no_rows", "it has no rows");
  const FileSpelling spelling = spelling_of(text, reading);
  const Schema schema = reporting_left_out(infer_schema(text, reading, spelling), context);
  PublicRecords pool{
      decode_csv(text, schema, [&](const std::string& name) { return spelling.in_public(name, reading); }),
      TableEncoder(schema), spelling};
  Reader again = Reader::of({}, text);
  CsvReader csv(again);
  pool.names = csv.folded_names();
  note_signs_of_secrecy(csv, reading, pool, context);
  return pool;
}

}  // namespace

PublicRecords PublicRecords::of(Images images) {
  const ImageEncoder encoder = ImageEncoder::suited_to(images);
  return {std::move(images), encoder};
}

std::vector<int> PublicRecords::filled_rows() const {
  std::vector<int> rows = indices(count());
  if (const auto* table = std::get_if<Table>(&records))
    std::erase_if(rows, [&](int row) { return is_empty_row(table->row(row)); });
  return rows;
}

std::string PublicRecords::fingerprint(int votes_format) const {
  const auto* table = votes_format == 1 ? std::get_if<TableEncoder>(&encoder) : nullptr;
  std::vector<std::uint64_t> rows;
  for (const int row : votes_format == 1 ? filled_rows() : indices(count())) {
    rows.push_back(table != nullptr ? fingerprint_of_places(std::get<Table>(records).row(row), *table)
                                    : fingerprint_of(records, row));
  }
  return hexadecimal(pate::fingerprint(bytes_of<std::uint64_t>(rows)));
}

PublicRecords read_public(Reader& reader, const Reading& reading, const Context& context) {
  return naming(reader.name(), [&] {
    return is_array(reader) ? public_array(read_array(reader, require_images_or_table), reading, context)
                            : public_csv(reader, reading, context);
  });
}

PublicRecords read_public_schema(Reader& reader, const Reading& reading) {
  return naming(reader.name(), [&] {
    Schema schema = read_user_schema(reader);
    const std::vector<std::string> names = names_in(schema);
    for (const std::string& name : reading.never_features()) {
      std::erase_if(schema, [&](const Column& column) { return column.name == fold(name); });
    }
    if (schema.empty()) refuse("no_columns", "no column is left to learn from");
    return PublicRecords{.records = Table(), .encoder = TableEncoder(schema), .names = names};
  });
}

Records read_unlabelled(Reader& reader, const Encoder& encoder, const Reading& reading) {
  return naming(reader.name(), [&]() -> Records {
    const auto* table = std::get_if<TableEncoder>(&encoder);
    if (table == nullptr) {
      Array array = read_array(reader);
      const PixelRange range = reading.pixel_range.value_or(pixel_range_of(array));
      return to_images(std::move(array), std::get<ImageEncoder>(encoder).shape, range);
    }
    if (is_array(reader)) return decode_array(read_array(reader), table->schema());
    const std::vector<std::string> names = names_in(table->schema());
    const std::string text = whole_csv(reader, names);
    const FileSpelling shown = spelling_of(text, reading, names);
    return decode_csv(text, table->schema(), [&](const std::string& name) {
      Spelling spelling = reading.spelling.or_else(shown.shown_by(name)).or_else(shown.common);
      if (const auto column = std::ranges::find(table->schema(), name, &Column::name);
          column != table->schema().end())
        spelling.first_short_year = column->first_short_year;
      return spelling;
    });
  });
}

}  // namespace pate
