#include "data/openings.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/cells.h"

// These hashes are stored, so none of this may change without a new format.
namespace pate {
namespace {

// A column that a formula or a calendar made has few kinds of step from one number to the next.
bool tells_files_apart(std::span<const std::pair<std::string, double>> cells) {
  constexpr int kFewestFalls = 8;
  std::vector<std::uint64_t> steps;
  int falls = 0;
  for (std::size_t row = 1; row < cells.size(); ++row) {
    const double step = cells[row].second - cells[row - 1].second;
    steps.push_back(fingerprint(std::isnan(step) ? cells[row].first : brief(step, 4)));
    falls += (std::isnan(step) ? cells[row].first < cells[row - 1].first : step < 0) ? 1 : 0;
  }
  return falls >= kFewestFalls && is_irregular(steps);
}

}  // namespace

std::pair<std::string, double> essence_of(std::string_view cell) {
  if (is_missing(cell)) return {"", std::nan("")};
  std::string digits(cell);
  std::erase_if(digits, [](char c) { return c < '0' || c > '9'; });
  if (const auto number = read_number(cell)) {
    digits.erase(digits.find_last_not_of('0') + 1).erase(0, digits.find_first_not_of('0'));
    return {"#" + digits, number->first.value_or(number->second.value_or(0))};
  }
  if (const auto date = read_date(cell)) {
    std::erase(digits, '0');
    std::ranges::sort(digits);
    return {"@" + digits, date->first.value_or(date->second.value_or(0))};
  }
  return {fold(cell), plain_number(digits).value_or(std::nan(""))};
}

bool is_irregular(std::span<const std::uint64_t> values) {
  constexpr std::size_t kRun = 8;
  constexpr std::size_t kFewestKindsOfRun = 56;
  constexpr std::size_t kLeastRepeated = 24;
  for (std::size_t period = 1; period + kLeastRepeated <= values.size(); ++period) {
    if (std::ranges::equal(values.subspan(period), values.first(values.size() - period))) return false;
  }
  std::set<std::uint64_t> runs;
  for (std::size_t first = 0; first + kRun <= values.size(); ++first)
    runs.insert(fingerprint(bytes_of(values.subspan(first, kRun))));
  return runs.size() >= kFewestKindsOfRun;
}

void Openings::add(const CsvReader& csv) {
  constexpr std::size_t kMostColumns = 128;
  if (rows_ == kRows) return;
  ++rows_;
  columns_.resize(std::min(csv.cells().size(), kMostColumns));
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (!csv.names()[column].empty())
      columns_[column].push_back(essence_of(csv.cells()[column].substr(0, 256)));
  }
}

std::vector<std::uint64_t> Openings::hashes() const {
  std::set<std::uint64_t> hashes;
  for (const auto& cells : columns_) {
    if (!tells_files_apart(cells)) continue;
    std::uint64_t hash = 0;
    for (const auto& [essence, number] : cells) hash = fingerprint(essence, hash);
    hashes.insert(hash);
  }
  return {hashes.begin(), hashes.end()};
}

bool open_alike(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b) {
  const auto shared =
      std::ranges::count_if(a, [&](std::uint64_t hash) { return std::ranges::binary_search(b, hash); });
  return shared > 0 && 2 * shared >= std::min(std::ssize(a), std::ssize(b));
}

}  // namespace pate
