#pragma once

#include <array>

#include "base/context.h"
#include "learning/matrix.h"

namespace pate {

// A matrix with many zeros, such as handwriting or the output of ReLU. Rows go in threes, and each three
// keeps the columns where any of them is not zero. One row at a time would skip more, but would fetch a
// weight for every multiplication and wait on the cache.
class Tiles {
 public:
  static constexpr int kRows = 3;
  static constexpr int kLookAhead = 8;  // entries past the end of any tile that may be read, for prefetching

  struct Entry {
    std::array<float, kRows> values;
    int column;
  };

  void assign(const ConstView& dense);
  void assign_transposed(const ConstView& dense);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] std::span<const Entry> tile(int index) const {
    return {entries_.data() + starts_[index], entries_.data() + starts_[index + 1]};
  }

 private:
  template <typename Value>
  void fill(int rows, int columns, const Value& value_at);

  int rows_ = 0;
  std::vector<Entry> entries_;
  std::vector<std::size_t> starts_;
  std::vector<int> kept_;
};

// An order of the rows that puts those with much the same zeros into one tile.
std::vector<int> order_for_tiles(const Matrix& rows, const Context& context);

}  // namespace pate
