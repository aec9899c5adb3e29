#include "data/overlap.h"

#include <algorithm>
#include <cmath>

#include "data/openings.h"
#include "data/people.h"

namespace pate {
namespace {

constexpr int kFewShared = 5;

// Each distinct row and how often it occurs, by rising fingerprint.
std::vector<std::pair<std::uint64_t, int>> tally_of(const Records& records) {
  std::vector<std::uint64_t> rows(count_of(records));
  for (int row = 0; row < std::ssize(rows); ++row) rows[row] = fingerprint_of(records, row);
  std::ranges::sort(rows);
  std::vector<std::pair<std::uint64_t, int>> tally;
  for (const std::uint64_t row : rows) {
    if (tally.empty() || tally.back().first != row) tally.emplace_back(row, 0);
    ++tally.back().second;
  }
  return tally;
}

struct Shared {
  int rows = 0;
  bool is_past_chance = false;
};

// Common rows stand in both files by chance, so rare ones must tell. If the two are drawn apart from one
// source, a row that occurs twice in all is split between them as often as two draws would be, and no more.
Shared rows_shared(const Records& secret, const Records& pool) {
  const auto own = tally_of(secret);
  const auto others = tally_of(pool);
  Shared shared;
  int split = 0;
  auto twice = std::ranges::count(own, 2, &std::pair<std::uint64_t, int>::second);
  for (const auto& [row, count] : others) {
    const auto found = std::ranges::lower_bound(own, std::pair(row, 0));
    const int also = found != own.end() && found->first == row ? found->second : 0;
    shared.rows += std::min(count, also);
    twice += (count + also == 2 ? 1 : 0) - (also == 2 ? 1 : 0);
    split += count == 1 && also == 1 ? 1 : 0;
  }
  const double share = 1.0 * count_of(pool) / (count_of(pool) + count_of(secret));
  const double expected = 2 * share * (1 - share) * static_cast<double>(twice);
  shared.is_past_chance =
      split >= kFewShared && (split == twice || split > expected + 6 * std::sqrt(expected) + kFewShared);
  return shared;
}

// Where rows repeat anyway, or were rounded, their order shows a copy.
bool starts_as_a_copy(const PrivateRecords& records, const PublicRecords& pool) {
  if (open_alike(records.sketch.openings, pool.openings)) return true;
  std::vector<std::uint64_t> start;
  for (int row = 0; row < std::min(pool.count(), Openings::kRows); ++row)
    start.push_back(fingerprint_of(pool.records, row));
  const auto is_at = [&](int first) {
    return std::ranges::all_of(indices(Openings::kRows), [&](int row) {
      return fingerprint_of(records.records, first + row) == start[row];
    });
  };
  if (pool.holds_images() || pool.count() < Openings::kRows || !is_irregular(start)) return false;
  int places = 0;  // more than one in rows that a formula made
  for (int first = 0; first + Openings::kRows <= records.count(); ++first)
    places += fingerprint_of(records.records, first) == start[0] && is_at(first) ? 1 : 0;
  return places == 1;
}

void check_people(const PrivateRecords& records, const PublicRecords& pool) {
  const auto shared = count_in_both(distinct(records.person_keys), pool.person_keys);
  if (shared == 0) return;
  refuse(
      "shared_people",
      "{:,} of the people in the public file are in the private one too, and public rows get no protection. "
      "Take their rows out of one file or, if the two number different people alike, say {@allow=overlap}",
      shared);
}

}  // namespace

void check_overlap(const PrivateRecords& records, const PublicRecords& pool, const Allowed& allowed,
                   const Context& context) {
  if (pool.count() == 0) return;
  const Shared shared = rows_shared(records.records, pool.records);
  if (shared.rows == pool.count() && shared.rows == records.count())
    refuse("same_rows", "the private and public files hold the same rows, and public rows get no protection");
  if (!allowed.overlap) check_people(records, pool);
  if (!shared.is_past_chance) {
    if (allowed.overlap || !starts_as_a_copy(records, pool)) return;
    refuse("copied_rows",
           "the public file starts with rows of the private one, in the same order, and public rows get no "
           "protection. Take them out of one file or, if they really are public, say {@allow=overlap}");
  }
  const Message found =
      say("shared_rows",
          "{:,} of the {:,} public rows also stand in the private file, and public rows get no protection.",
          shared.rows, pool.count());
  // Real tables hold a few records twice.
  if (allowed.overlap || shared.rows * 100 < std::min(pool.count(), records.count())) {
    context.warn(found);
    return;
  }
  refuse("many_shared_rows",
         "{} Take them out of one file or, if they really are public, say {@allow=overlap}", found);
}

}  // namespace pate
