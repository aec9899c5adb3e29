#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pate {

// A sum of gradients in which no unit moves the total by more than kBound in L2 norm.
//
// A row's gradient is the outer product of its rounded error vector and its rounded features. All arithmetic
// is on those integers, so the sum is exact, and the bound is enforced here whatever the caller passes.
class ClippedSum {
 public:
  static constexpr int kFeatureScale = 127;  // the length of a row of features
  static constexpr int kErrorScale = 1024;   // the length at which such a row's error is clipped
  static constexpr std::int64_t kBound = std::int64_t{kFeatureScale} * kErrorScale;

  ClippedSum(int classes, int features);

  // Adds all rows of one unit: `errors` is rows by classes and `rows` is rows by features.
  // Each unit must be added once.
  void add_unit(std::span<const std::int16_t> errors, std::span<const std::int8_t> rows);

  // Adds the sum over other units.
  void add(const ClippedSum& other);

  // Classes by features. Exact, so for the data's holder alone.
  [[nodiscard]] std::vector<std::int64_t> raw() const;

 private:
  void add_single_row(std::span<const std::int16_t> error, std::span<const std::int8_t> row);
  void add_rows(std::span<const std::int16_t> errors, std::span<const std::int8_t> rows);

  std::size_t classes_;
  std::size_t features_;
  std::vector<std::int64_t> total_;
  std::vector<std::int32_t> recent_;  // narrower sums are faster; moved to total_ before they can overflow
  int recent_units_ = 0;
  std::vector<std::int64_t> unit_;
};

}  // namespace pate
