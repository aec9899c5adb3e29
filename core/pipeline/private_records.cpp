#include "pipeline/private_records.h"

#include <cmath>
#include <numeric>
#include <unordered_map>

#include "base/errors.h"
#include "privacy/guarantee.h"

namespace pate {
namespace {

template <typename Value>
void keep_runs(std::vector<Value>& values, std::span<const int> rows, std::size_t run = 1) {
  if (values.empty()) return;
  std::vector<Value> kept;
  kept.reserve(rows.size() * run);
  for (const int row : rows)
    kept.insert(kept.end(), values.begin() + row * run, values.begin() + (row + 1) * run);
  values = std::move(kept);
}

// The share of rows that hold nothing to learn from in this column: a gap, or an unlisted category.
double share_unknown(const Table& table, const Column& column, int place) {
  int unknown = 0;
  for (int row = 0; row < table.count(); ++row) {
    const float cell = table.row(row)[place];
    const bool is_other =
        column.kind == Column::Kind::kCategory && cell == static_cast<float>(column.categories.size());
    unknown += std::isnan(cell) || is_other ? 1 : 0;
  }
  return static_cast<double>(unknown) / std::max(table.count(), 1);
}

}  // namespace

PrivateRecords PrivateRecords::of(Records records, std::vector<int> labels) {
  std::vector<UnitId> units(labels.size());
  std::iota(units.begin(), units.end(), 0);
  return {std::move(records), std::move(labels), std::move(units)};
}

std::string_view PrivateRecords::unit() const { return by_person ? unit::kPerson : unit::kRecord; }

std::string PrivateRecords::fingerprint() const {
  std::uint64_t sum = 0;
  for (int row = 0; row < count(); ++row) sum += fingerprint_of(records, row);
  return hexadecimal(sum);
}

void PrivateRecords::keep(std::span<const int> rows) {
  if (auto* images = std::get_if<Images>(&records)) keep_runs(images->pixels, rows, images->shape.size());
  if (auto* table = std::get_if<Table>(&records)) keep_runs(table->cells, rows, table->columns);
  keep_runs(labels, rows);
  keep_runs(units, rows);
  keep_runs(person_keys, rows);
}

void PrivateRecords::keep(Shard shard) {
  std::vector<int> rows;
  for (int row = 0; row < count(); ++row) {
    const std::uint64_t key = by_person ? person_keys[row] : fingerprint_of(records, row);
    if (static_cast<int>(key % shard.count) == shard.index) rows.push_back(row);
  }
  keep(rows);
}

void check_columns_match(const PrivateRecords& secret_records, const PublicRecords& pool,
                         const Context& context) {
  const auto* encoder = std::get_if<TableEncoder>(&pool.encoder);
  for (int place = 0; encoder != nullptr && place < std::ssize(encoder->schema); ++place) {
    const Column& column = encoder->schema[place];
    const double share = share_unknown(std::get<Table>(secret_records.records), column, place);
    if (share > 0.5 + share_unknown(std::get<Table>(pool.records), column, place)) {
      context.warn(
          concat("In ", percent(share, 0), " of the private rows, ", quote(column.name),
                 " is missing or is not a public category. Is it written the same way in both files?"));
    }
  }
}

void check_overlap(const PrivateRecords& secret_records, const PublicRecords& pool, const Context& context) {
  if (pool.count() == 0) return;
  std::unordered_map<std::uint64_t, int> unmatched;
  for (int row = 0; row < pool.count(); ++row) ++unmatched[fingerprint_of(pool.records, row)];
  int shared = 0;
  for (int row = 0; row < secret_records.count(); ++row) {
    const auto found = unmatched.find(fingerprint_of(secret_records.records, row));
    if (found != unmatched.end() && found->second-- > 0) ++shared;
  }
  if (shared == pool.count() && shared == secret_records.count()) {
    refuse("the private and public files hold the same rows, and public rows get no protection");
  }
  if (shared * 20 > std::min(pool.count(), secret_records.count())) {
    context.warn(concat(with_commas(shared), " of the ", with_commas(pool.count()),
                        " public rows also stand in the private file. Public rows get no protection."));
  }
}

}  // namespace pate
