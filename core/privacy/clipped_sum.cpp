#include "privacy/clipped_sum.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace pate {
namespace {

constexpr int kMostRecentUnits = std::numeric_limits<std::int32_t>::max() / ClippedSum::kBound;
constexpr int kFractionBits = 40;

// The factor, in units of 2^-40, that brings a vector of this squared length within the bound. The square
// root only proposes a length; integers confirm that it is not too short.
std::int64_t shrinkage(__int128 squared_length) {
  auto length = static_cast<std::int64_t>(std::sqrt(static_cast<double>(squared_length)));
  while (__int128{length} * length < squared_length) ++length;
  return (ClippedSum::kBound << kFractionBits) / std::max(length, ClippedSum::kBound);
}

// Division rounds toward zero, so no entry ends up larger than the exact scaling would make it.
std::int64_t shrink(std::int64_t value, std::int64_t factor) {
  return value * factor / (std::int64_t{1} << kFractionBits);
}

}  // namespace

ClippedSum::ClippedSum(int classes, int features)
    : classes_(classes), features_(features), total_(classes_ * features_), recent_(total_.size()) {
  if (features >= 1 << 17) throw std::logic_error("a row's squared length must fit in 32 bits");
}

void ClippedSum::add_unit(std::span<const std::int16_t> errors, std::span<const std::int8_t> rows) {
  if (errors.size() % classes_ != 0 || rows.size() != errors.size() / classes_ * features_) {
    throw std::logic_error("a unit needs one error vector for each row");
  }
  if (errors.size() == classes_) {
    add_single_row(errors, rows);
  } else {
    add_rows(errors, rows);
  }
}

// The length of an outer product is the product of the lengths, so clipping the error clips the gradient.
void ClippedSum::add_single_row(std::span<const std::int16_t> error, std::span<const std::int8_t> row) {
  std::int64_t error_squared = 0;
  for (const std::int64_t value : error) error_squared += value * value;
  if (error_squared == 0) return;
  std::int32_t row_squared = 0;
  for (const std::int8_t value : row) row_squared += value * value;
  const std::int64_t factor = shrinkage(__int128{error_squared} * row_squared);

  for (std::size_t label = 0; label < classes_; ++label) {
    const auto weight = static_cast<std::int32_t>(shrink(error[label], factor));
    if (weight == 0) continue;
    std::int32_t* __restrict sums = &recent_[label * features_];
    for (std::size_t feature = 0; feature < row.size(); ++feature) sums[feature] += weight * row[feature];
  }
  if (++recent_units_ < kMostRecentUnits) return;
  total_ = raw();
  std::fill(recent_.begin(), recent_.end(), 0);
  recent_units_ = 0;
}

void ClippedSum::add_rows(std::span<const std::int16_t> errors, std::span<const std::int8_t> rows) {
  unit_.assign(total_.size(), 0);
  for (std::size_t entry = 0; entry < errors.size(); ++entry) {
    const std::int32_t weight = errors[entry];
    if (weight == 0) continue;
    const auto row = rows.subspan(entry / classes_ * features_, features_);
    std::int64_t* __restrict sums = &unit_[entry % classes_ * features_];
    for (std::size_t feature = 0; feature < row.size(); ++feature)
      sums[feature] += std::int32_t{weight * row[feature]};
  }
  __int128 squared_length = 0;
  for (const std::int64_t value : unit_) squared_length += __int128{value} * value;
  const std::int64_t factor = shrinkage(squared_length);
  for (std::size_t entry = 0; entry < unit_.size(); ++entry) total_[entry] += shrink(unit_[entry], factor);
}

void ClippedSum::add(const ClippedSum& other) {
  for (std::size_t entry = 0; entry < total_.size(); ++entry) {
    total_[entry] += other.total_.at(entry) + other.recent_[entry];
  }
}

std::vector<std::int64_t> ClippedSum::raw() const {
  std::vector<std::int64_t> sums = total_;
  for (std::size_t entry = 0; entry < sums.size(); ++entry) sums[entry] += recent_[entry];
  return sums;
}

}  // namespace pate
