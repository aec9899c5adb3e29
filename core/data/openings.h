#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/csv.h"

namespace pate {

// What is left of a cell whichever way it is spelt, and the number in it (NaN if there is none).
std::pair<std::string, double> essence_of(std::string_view cell);

// Whether these are so varied that no two unrelated files would have them in the same order.
bool is_irregular(std::span<const std::uint64_t> values);

// How each column of a file starts. That knows records again after columns are added, dropped or changed.
class Openings {
 public:
  static constexpr int kRows = 96;

  // Rows past the first kRows are passed over.
  void add(const CsvReader& csv);

  // One for each column that could tell two files apart, rising. Running numbers, grids and sorted lists
  // cannot.
  [[nodiscard]] std::vector<std::uint64_t> hashes() const;

 private:
  int rows_ = 0;
  std::vector<std::vector<std::pair<std::string, double>>> columns_;
};

// Whether half the columns of the narrower file start as one of the other's does.
bool open_alike(std::span<const std::uint64_t> a, std::span<const std::uint64_t> b);

}  // namespace pate
