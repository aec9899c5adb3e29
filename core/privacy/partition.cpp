#include "privacy/partition.h"

#include <algorithm>

namespace pate {

std::vector<Share> partition(std::span<const UnitId> unit_of_row, int count, const Secret& secret) {
  std::vector<Share> shares(count);
  for (int row = 0; row < std::ssize(unit_of_row); ++row) {
    shares[Random(secret, Purpose::kShare, unit_of_row[row]).below(count)].push_back(row);
  }
  for (Share& share : shares) {
    std::stable_sort(share.begin(), share.end(),
                     [&](int a, int b) { return unit_of_row[a] < unit_of_row[b]; });
  }
  return shares;
}

std::int64_t count_units(std::span<const UnitId> unit_of_row) {
  std::vector<UnitId> units(unit_of_row.begin(), unit_of_row.end());
  std::sort(units.begin(), units.end());
  return std::unique(units.begin(), units.end()) - units.begin();
}

}  // namespace pate
