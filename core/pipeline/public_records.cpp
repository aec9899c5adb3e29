#include "pipeline/public_records.h"

#include "base/limits.h"
#include "formats/schema_file.h"
#include "formats/schema_inference.h"
#include "formats/table_file.h"

namespace pate {
namespace {

std::vector<std::string> never_features(const Reading& reading) {
  std::vector<std::string> names = reading.ignore;
  names.push_back(reading.label);
  if (!reading.group_by.empty()) names.push_back(reading.group_by);
  return names;
}

// The first rows are checked before the rest is read, so that a wrong file is refused quickly.
std::string whole_csv(Reader& reader, std::span<const std::string> wanted) {
  Reader start = Reader::of({}, reader.peek(limits::kCsvRowBytes + 1));
  const CsvReader header(start, wanted);
  return reader.read_all(limits::kArrayBytes);
}

Table decode_csv(std::string_view text, const Schema& schema, Spelling spelling) {
  Reader reader = Reader::of({}, text);
  CsvReader csv(reader, names_in(schema));
  const RowDecoder decoder(schema, csv, spelling);
  Table table;
  while (csv.next()) decoder.append_to(table);
  return table;
}

Schema reporting_left_out(InferredSchema inferred, const Context& context) {
  constexpr std::size_t kShown = 12;
  const std::size_t count = inferred.left_out.size();
  if (count > kShown) {
    inferred.left_out.resize(kShown);
    inferred.left_out.push_back(concat("and ", count - kShown, " more"));
  }
  if (count > 0) context.note("Columns left out: " + join(inferred.left_out) + ".");
  return std::move(inferred.schema);
}

// A misspelt name would leave in the very column that was meant to stay out.
void check_ignored(const Reading& reading, std::span<const std::string> columns, const Context& context) {
  for (const std::string& name : reading.ignore) {
    const auto is_it = [&](const std::string& column) {
      return fold(without_formula_guard(column)) == fold(name);
    };
    if (std::none_of(columns.begin(), columns.end(), is_it))
      context.warn(concat("--ignore names ", quote(name), ", which is not among the public columns."));
  }
}

PublicRecords public_array(Array array, const Reading& reading, const Context& context) {
  if (array.size() == 0) refuse("it has no rows");
  if (const auto shape = image_shape_of(array)) {
    if (!reading.ignore.empty()) refuse("it holds images, which have no columns for --ignore to leave out");
    const auto range = array.holds_bytes()
                           ? std::nullopt
                           : std::optional(reading.pixel_range.value_or(pixel_range_of(array)));
    PublicRecords pool = PublicRecords::of(to_images(std::move(array), *shape, range.value_or(PixelRange())));
    pool.pixel_range = range;
    return pool;
  }
  const Schema schema = reporting_left_out(infer_schema(array, reading.ignore), context);
  std::vector<std::string> columns;
  while (std::ssize(columns) < array.shape[1]) columns.push_back(std::to_string(columns.size()));
  check_ignored(reading, columns, context);
  return {to_table(array, schema), TableEncoder{schema}};
}

PublicRecords public_csv(Reader& reader, const Reading& reading, const Context& context) {
  const std::string text = whole_csv(reader, {});
  Reader again = Reader::of({}, text);
  CsvReader csv(again);
  if (!csv.next()) refuse("it has no rows");
  check_ignored(reading, csv.names(), context);
  const Spelling spelling = spelling_of(text).or_else(reading.spelling);
  const Schema schema = reporting_left_out(infer_schema(text, never_features(reading), spelling), context);
  return {decode_csv(text, schema, spelling), TableEncoder{schema}, spelling, csv.separator()};
}

}  // namespace

PublicRecords PublicRecords::of(Images images) {
  const ImageEncoder encoder = ImageEncoder::suited_to(images);
  return {std::move(images), encoder};
}

std::string PublicRecords::fingerprint() const {
  std::vector<std::uint64_t> rows(count());
  for (int row = 0; row < count(); ++row) rows[row] = fingerprint_of(records, row);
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
    for (const std::string& name : never_features(reading)) {
      std::erase_if(schema, [&](const Column& column) { return column.name == fold(name); });
    }
    if (schema.empty()) refuse("no column is left to learn from");
    return PublicRecords{Table(), TableEncoder{schema}};
  });
}

Records records_from(Array array, const Encoder& encoder, PixelRange range) {
  if (const auto* image = std::get_if<ImageEncoder>(&encoder))
    return to_images(std::move(array), image->shape, range);
  return to_table(array, std::get<TableEncoder>(encoder).schema);
}

Records read_unlabelled(Reader& reader, const Encoder& encoder, const Reading& reading) {
  return naming(reader.name(), [&]() -> Records {
    const auto* table = std::get_if<TableEncoder>(&encoder);
    if (table == nullptr || is_array(reader)) {
      Array array = read_array(reader);
      const PixelRange range = reading.pixel_range.value_or(pixel_range_of(array));
      return records_from(std::move(array), encoder, range);
    }
    const std::vector<std::string> names = names_in(table->schema);
    const std::string text = whole_csv(reader, names);
    return decode_csv(text, table->schema, reading.spelling.or_else(spelling_of(text, names)));
  });
}

}  // namespace pate
