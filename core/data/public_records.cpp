#include "data/public_records.h"

#include "base/limits.h"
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

Table decode_csv(std::string_view text, const Schema& schema, Spelling spelling) {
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

// A misspelt name would leave in the very column that was meant to stay out.
void check_ignored(const Reading& reading, std::span<const std::string> columns, const Context& context) {
  for (const std::string& name : reading.ignore) {
    const auto is_it = [&](const std::string& column) {
      return fold(without_formula_guard(column)) == fold(name);
    };
    if (std::none_of(columns.begin(), columns.end(), is_it))
      context.warn(
          say("ignored_unknown", "{@ignore} names {:q}, which is not among the public columns.", name));
  }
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
    pool.pixel_range = range;
    return pool;
  }
  const Schema schema = reporting_left_out(infer_schema(array, reading.ignore), context);
  check_ignored(reading, ArrayRows(array).names(), context);
  return {decode_array(array, schema), TableEncoder(schema)};
}

PublicRecords public_csv(Reader& reader, const Reading& reading, const Context& context) {
  const std::string text = whole_csv(reader, {});
  Reader again = Reader::of({}, text);
  CsvReader csv(again);
  if (!csv.next()) refuse("no_rows", "it has no rows");
  check_ignored(reading, csv.names(), context);
  const Spelling spelling = spelling_of(text).or_else(reading.spelling);
  const Schema schema = reporting_left_out(infer_schema(text, reading.never_features(), spelling), context);
  return {decode_csv(text, schema, spelling), TableEncoder(schema), spelling, csv.separator()};
}

}  // namespace

PublicRecords PublicRecords::of(Images images) {
  const ImageEncoder encoder = ImageEncoder::suited_to(images);
  return {std::move(images), encoder};
}

std::string PublicRecords::fingerprint(int votes_format) const {
  const auto* table = votes_format == 1 ? std::get_if<TableEncoder>(&encoder) : nullptr;
  std::vector<std::uint64_t> rows(count());
  for (int row = 0; row < count(); ++row) {
    rows[row] = table != nullptr ? fingerprint_of_places(std::get<Table>(records).row(row), *table)
                                 : fingerprint_of(records, row);
  }
  return hexadecimal(pate::fingerprint(bytes_of<std::uint64_t>(rows)));
}

PublicRecords read_public(Reader& reader, const Reading& reading, const Context& context) {
  return naming(reader.name(), [&] {
    return is_array(reader) ? public_array(read_array(reader, require_images_or_table), reading, context)
                            : public_csv(reader, reading, context);
  });
}

PublicRecords read_public_schema(Reader& reader, const Reading& reading, const Context& context) {
  return naming(reader.name(), [&] {
    Schema schema = read_user_schema(reader);
    check_ignored(reading, names_in(schema), context);
    for (const std::string& name : reading.never_features()) {
      std::erase_if(schema, [&](const Column& column) { return column.name == fold(name); });
    }
    if (schema.empty()) refuse("no_columns", "no column is left to learn from");
    return PublicRecords{Table(), TableEncoder(schema)};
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
    return decode_csv(text, table->schema(), reading.spelling.or_else(spelling_of(text, names)));
  });
}

}  // namespace pate
