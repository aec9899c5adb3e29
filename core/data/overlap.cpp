#include "data/overlap.h"

#include <algorithm>
#include <cmath>

#include "data/openings.h"
#include "data/people.h"

namespace pate {
namespace {

constexpr int kFewShared = 5;

using Rows = std::vector<std::uint64_t>;

Rows fingerprints_of(const Records& records) {
  Rows rows(count_of(records));
  for (int row = 0; row < std::ssize(rows); ++row) rows[row] = fingerprint_of(records, row);
  return rows;
}

// Each distinct row and how often it occurs, by rising fingerprint.
std::vector<std::pair<std::uint64_t, int>> tally_of(Rows rows) {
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
Shared rows_shared(const Rows& secret, const Rows& pool) {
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
  const double share = static_cast<double>(pool.size()) / static_cast<double>(pool.size() + secret.size());
  const double expected = 2 * share * (1 - share) * static_cast<double>(twice);
  shared.is_past_chance =
      split >= kFewShared && (split == twice || split > expected + 6 * std::sqrt(expected) + kFewShared);
  return shared;
}

// Where rows repeat anyway, their order shows a copy.
bool starts_as_a_copy(std::span<const std::uint64_t> secret, std::span<const std::uint64_t> pool) {
  if (pool.size() < Openings::kRows) return false;
  const auto start = pool.first(Openings::kRows);
  if (!is_irregular(start)) return false;
  int places = 0;  // more than one in rows that a formula made
  for (std::size_t first = 0; first + start.size() <= secret.size(); ++first)
    places += std::ranges::equal(secret.subspan(first, start.size()), start) ? 1 : 0;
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
  const Rows private_rows = fingerprints_of(records.records);
  const Rows public_rows = fingerprints_of(pool.records);
  const Shared shared = rows_shared(private_rows, public_rows);
  if (shared.rows == pool.count() && shared.rows == records.count())
    refuse("same_rows", "the private and public files hold the same rows, and public rows get no protection");
  if (!allowed.overlap) check_people(records, pool);
  if (!shared.is_past_chance) {
    // A copy that was rounded shows only in its other columns.
    const bool is_copy = open_alike(records.sketch.openings, pool.openings) ||
                         (!pool.holds_images() && starts_as_a_copy(private_rows, public_rows));
    if (allowed.overlap || !is_copy) return;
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
