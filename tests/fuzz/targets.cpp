#include "targets.h"

#include <cmath>

#include "base/errors.h"
#include "data/labelled_files.h"
#include "data/ledger_file.h"
#include "data/privacy_file.h"
#include "data/schema_file.h"
#include "data/vote_sum.h"
#include "model/model.h"
#include "statistics/query.h"
#include "statistics/survey.h"

namespace pate {
namespace {

const Classes kClasses({"0", "1", "yes"});

// Hands the bytes over a few at a time, so that values straddle the reader's refills.
Reader trickle(std::string_view bytes) {
  return {"input", [bytes](std::span<char> buffer) mutable {
            const std::size_t size = bytes.copy(buffer.data(), std::min<std::size_t>(buffer.size(), 251));
            bytes.remove_prefix(size);
            return size;
          }};
}

template <typename Read>
auto unless_refused(std::string_view bytes, const Read& read) {
  using Result = std::optional<std::invoke_result_t<Read, Reader&>>;
  Reader reader = trickle(bytes);
  try {
    return Result(read(reader));
  } catch (const InputError&) {
    return Result();
  }
}

void expect(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

// Whatever was accepted must be written in a form that is read back the same.
template <typename Value, typename Write, typename Read>
void expect_round_trip(const Value& value, const Write& write, const Read& read) {
  const std::string written = write(value);
  Reader reader = Reader::of("rewritten", written);
  expect(write(read(reader)) == written, "a file changed on being read and written");
}

void expect_usable(const Records& records, const Encoder& encoder) {
  const auto* table = std::get_if<TableEncoder>(&encoder);
  if (table == nullptr) {
    const auto& images = std::get<Images>(records);
    expect(images.pixels.size() == images.count() * std::get<ImageEncoder>(encoder).shape.size(),
           "the pixels do not fill whole images");
    return;
  }
  const Matrix features = table->encode(std::get<Table>(records), indices(std::min(count_of(records), 8)));
  for (const float value : std::span(features.data(), features.size()))
    expect(std::isfinite(value), "a feature is NaN or infinite");
}

void expect_storable(const Encoder& encoder) {
  if (const auto* table = std::get_if<TableEncoder>(&encoder)) {
    expect_round_trip(table->schema(), write_stored_schema,
                      [](Reader& reader) { return read_stored_schema(reader.read_all(1 << 30)); });
  }
}

void read_as_rows_of(const PublicRecords& pool, std::string_view bytes, const Reading& reading) {
  const auto labelled = unless_refused(
      bytes, [&](Reader& reader) { return read_private(reader, nullptr, &pool, kClasses, reading); });
  if (labelled) expect_usable(labelled->records, pool.encoder);
  const auto unlabelled =
      unless_refused(bytes, [&](Reader& reader) { return read_unlabelled(reader, pool.encoder, reading); });
  if (unlabelled) expect_usable(*unlabelled, pool.encoder);
}

void read_as_pool(std::string_view bytes) {
  const auto pool = unless_refused(bytes, [](Reader& reader) { return read_public(reader, {}); });
  if (!pool) return;
  expect_usable(pool->records, pool->encoder);
  expect_storable(pool->encoder);
  read_as_rows_of(*pool, bytes, {.drop_other_labels = true});
}

void read_as_votes(std::string_view bytes, std::optional<Layout> layout) {
  unless_refused(bytes, [&](Reader& reader) {
    VoteSum sum;
    sum.add(read_votes(reader, kClasses, layout));
    for (const std::int32_t count : sum.votes().raw()) expect(count >= 0, "a vote count is negative");
    return sum.teachers();
  });
}

PublicRecords pool_with(std::string_view schema) {
  Reader reader = Reader::of("schema", schema);
  return read_public_schema(reader, {});
}

void read_as_array(std::string_view bytes) {
  if (!unless_refused(bytes, [](Reader& reader) { return read_array(reader); })) return;
  read_as_pool(bytes);
  for (const Layout layout : {Layout::kCounts, Layout::kPredictions}) read_as_votes(bytes, layout);
  static const PublicRecords kImages = PublicRecords::of({{2, 2}, {0, 0, 0, 255}});
  static const PublicRecords kTable = pool_with(R"({"0": {"range": [0, 9]}, "1": {"categories": [0, 1]}})");
  for (const PublicRecords* pool : {&kImages, &kTable}) read_as_rows_of(*pool, bytes, {});
  unless_refused(bytes, [&](Reader& labels) {
    Reader rows = trickle(bytes);
    return read_private(rows, &labels, &kTable, kClasses, {});
  });
}

// Chance seldom changes a header and its length together. So bytes that start with { are taken as a header,
// a line break and the data, and get the right length put before them.
std::string with_length(std::string_view bytes, std::string_view magic, int length_bytes) {
  if (!bytes.starts_with('{')) return std::string(bytes);
  const std::uint64_t length = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
  return concat(magic, bytes_of<std::uint64_t>({&length, 1}).substr(0, length_bytes), bytes);
}

Table row_of(std::size_t columns, Cell cell) {
  Table table(static_cast<int>(columns));
  table.append(std::vector(columns, cell));
  return table;
}

void predict_one_row(const Model& model) {
  const Encoder& encoder = model.features.encoder;
  if (const auto* image = std::get_if<ImageEncoder>(&encoder)) {
    if (image->shape.size() > 4096) return;  // slow, and no different
    static_cast<void>(model.predict(Images{image->shape, std::vector<std::uint8_t>(image->shape.size(), 9)}));
    return;
  }
  const std::size_t columns = std::get<TableEncoder>(encoder).schema().size();
  const Predictions found = model.predict(row_of(columns, Cell::number(0)));
  expect(model.target.is_number() || found.labels.at(0) < model.classes().count(),
         "a prediction is not a class");
}

}  // namespace

void fuzz_idx(std::string_view bytes) {
  if (bytes.starts_with('\0')) read_as_array(bytes);
}

void fuzz_npy(std::string_view bytes) {
  if (!bytes.starts_with('\0')) read_as_array(with_length(bytes, {"\x93NUMPY\1\0", 8}, 2));
}

// Each way of reading fills a large buffer, so the first byte picks one.
void fuzz_csv(std::string_view bytes) {
  if (bytes.empty()) return;
  const int way = static_cast<unsigned char>(bytes[0]) % 8;
  bytes.remove_prefix(1);
  static const PublicRecords kPool =
      pool_with(R"({"age": {"range": [0, 99]}, "sex": {"categories": ["f", "m"]},
                                                   "day": {"range": ["2020-01-01", "2025-01-01"]}})");
  const auto ask = [&](const Question& question) {
    unless_refused(bytes, [&](Reader& reader) {
      const Statistic statistic(question, reader, {});
      Curator curator(statistic.budget(), Receipt::without_ledger(), Secret(0));
      return statistic.answer(curator);
    });
  };
  if (way == 0) read_as_pool(bytes);
  if (way == 1) {
    read_as_rows_of(kPool, bytes, {.group_by = "name"});
    unless_refused(bytes,
                   [](Reader& reader) { return read_private(reader, nullptr, nullptr, kClasses, {}); });
  }
  if (way == 2) read_as_votes(bytes, Layout::kCounts);
  if (way == 3) read_as_votes(bytes, Layout::kPredictions);
  if (way == 4) ask({.kind = Question::Kind::kMean, .where = {"sex=f"}, .column = "age", .high = 99});
  if (way == 5)
    ask({.kind = Question::Kind::kTop,
         .column = "label",
         .classes = kClasses,
         .reading = {.group_by = "name"}});
  if (way == 6) unless_refused(bytes, [](Reader& reader) { return read_answers(reader, "label", kClasses); });
  if (way == 7) unless_refused(bytes, [&](Reader&) { return Classes::parse(bytes); });
}

void fuzz_safetensors(std::string_view bytes) {
  const std::string file = with_length(bytes, {}, 8);
  read_as_votes(file, {});
  if (const auto model = unless_refused(file, read_model)) predict_one_row(*model);
}

void fuzz_ledger(std::string_view bytes) {
  if (const auto ledger = unless_refused(bytes, read_ledger)) {
    expect_round_trip(*ledger, write_ledger, read_ledger);
    for (const LedgerUnit& unit : ledger->units()) {
      expect(ledger->spent(unit).epsilon >= 0 && ledger->left().value_or(Cost()).epsilon >= 0,
             "a total is negative or NaN");
    }
  }
  unless_refused(bytes, [](Reader& reader) {
    Guarantee guarantee = read_guarantee(reader);
    for (Charge& charge : guarantee.charges) charge.count %= 10'000;  // the time grows with the count
    expect(verify(guarantee).recomputed_epsilon >= 0, "the recomputed ε is negative or NaN");
    return explain(guarantee);
  });
}

void fuzz_schema(std::string_view bytes) {
  if (const auto pool = unless_refused(bytes, [](Reader& reader) { return read_public_schema(reader, {}); }))
    expect_storable(pool->encoder);
  if (const auto schema = unless_refused(bytes, [&](Reader&) { return read_stored_schema(bytes); })) {
    for (const Cell cell : {Cell::number(0), Cell::missing()})
      expect_usable(row_of(schema->size(), cell), TableEncoder(*schema));
    expect_storable(TableEncoder(*schema));
  }
}

}  // namespace pate
