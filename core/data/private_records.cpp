#include "data/private_records.h"

#include <numeric>

#include "data/sketcher.h"
#include "privacy/guarantee.h"

namespace pate {
namespace {

template <typename Value>
void keep_rows(std::vector<Value>& values, std::span<const int> rows) {
  if (values.empty()) return;
  std::vector<Value> kept;
  kept.reserve(rows.size());
  for (const int row : rows) kept.push_back(values[row]);
  values = std::move(kept);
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

Sketch PrivateRecords::sketch_as_read() const {
  Sketcher sketcher(Sketch::kForVotes);
  for (int row = 0; row < count(); ++row) sketcher.add(hexadecimal(fingerprint_of(records, row)));
  Sketch found = sketcher.finish();
  found.alike = sketch.alike;
  return found;
}

void PrivateRecords::keep(std::span<const int> rows) {
  records = select(records, rows);
  keep_rows(labels, rows);
  keep_rows(units, rows);
  keep_rows(values, rows);
  keep_rows(person_keys, rows);
}

void PrivateRecords::keep(Shard shard) {
  if (shard.count == 1) return;
  std::vector<int> rows;
  for (int row = 0; row < count(); ++row) {
    const std::uint64_t key = by_person ? person_keys[row] : fingerprint_of(records, row);
    if (static_cast<int>(key % shard.count) == shard.index) rows.push_back(row);
  }
  keep(rows);
}

}  // namespace pate
