#include "data/checks.h"

namespace pate {
namespace {

// The share of rows that hold nothing to learn from in this column: a missing cell, or an unlisted category.
double share_unknown(const Table& table, const TableEncoder& encoder, int column) {
  const Column& known = encoder.schema()[column];
  int unknown = 0;
  for (int row = 0; row < table.count(); ++row) {
    const float place = encoder.place_of(table.row(row)[column], column);
    const bool is_other =
        known.kind == Column::Kind::kCategory && place == static_cast<float>(known.categories.size());
    unknown += std::isnan(place) || is_other ? 1 : 0;
  }
  return static_cast<double>(unknown) / std::max(table.count(), 1);
}

// Warns of a column that is mostly lost, such as M and F where the public file has male and female.
void check_columns_match(const PrivateRecords& records, const PublicRecords& pool, const Context& context) {
  const auto* encoder = std::get_if<TableEncoder>(&pool.encoder);
  for (int column = 0; encoder != nullptr && column < std::ssize(encoder->schema()); ++column) {
    const double share = share_unknown(std::get<Table>(records.records), *encoder, column);
    if (share > 0.5 + share_unknown(std::get<Table>(pool.records), *encoder, column)) {
      context.warn(say("column_mostly_lost",
                       "In {:%} of the private rows, {:q} is missing or is not a public category. Is it "
                       "written the same way in both files?",
                       share, encoder->schema()[column].name));
    }
  }
}

void check_overlap(const PrivateRecords& records, const PublicRecords& pool, const Context& context) {
  if (pool.count() == 0) return;
  std::unordered_map<std::uint64_t, int> unmatched;
  for (int row = 0; row < pool.count(); ++row) ++unmatched[fingerprint_of(pool.records, row)];
  int shared = 0;
  for (int row = 0; row < records.count(); ++row) {
    const auto found = unmatched.find(fingerprint_of(records.records, row));
    if (found != unmatched.end() && found->second-- > 0) ++shared;
  }
  if (shared == pool.count() && shared == records.count())
    refuse("same_rows", "the private and public files hold the same rows, and public rows get no protection");
  if (shared * 20 > std::min(pool.count(), records.count())) {
    context.warn(
        say("shared_rows",
            "{:,} of the {:,} public rows also stand in the private file. Public rows get no protection.",
            shared, pool.count()));
  }
}

}  // namespace

void check_records(const PrivateRecords& records, const PublicRecords& pool, const Context& context) {
  if (records.dropped_rows > 0) {
    context.warn(say("rows_dropped", "Left out {:#row} with a label outside {@classes}, and kept {:,}.",
                     records.dropped_rows, records.count()));
  }
  check_columns_match(records, pool, context);
  check_overlap(records, pool, context);
}

}  // namespace pate
