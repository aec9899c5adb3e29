#include "learning/tiles.h"

#include <bit>

namespace pate {

template <typename Value>
void Tiles::fill(int rows, int columns, const Value& value_at) {
  rows_ = rows;
  starts_.assign(1, 0);
  kept_.resize(columns);
  for (int first = 0; first < rows; first += kRows) {
    const std::array tile{first, std::min(first + 1, rows - 1),
                          std::min(first + 2, rows - 1)};  // a short one repeats
    int* const kept = kept_.data();
    for (int column = 0; column < columns; ++column) {
      const auto bits = [&](int row) { return std::bit_cast<std::uint32_t>(value_at(tile[row], column)); };
      kept[column] = (bits(0) | bits(1) | bits(2)) != 0 ? 1 : 0;
    }
    std::size_t count = 0;
#pragma GCC unroll 4
    for (int column = 0; column < columns; ++column) {
      const int step = kept[column];  // no branch to mispredict
      kept[count] = column;
      count += step;
    }
    const std::size_t start = starts_.back();
    if (entries_.size() < start + count + kLookAhead) entries_.resize(start + count + kLookAhead);
    Entry* const entries = entries_.data() + start;
    for (std::size_t at = 0; at < count; ++at) {
      const int column = kept[at];
      entries[at] = {{value_at(tile[0], column), value_at(tile[1], column), value_at(tile[2], column)},
                     column};
    }
    starts_.push_back(start + count);
  }
}

void Tiles::assign(const ConstView& dense) {
  fill(row_count(dense), static_cast<int>(dense.cols()),
       [data = dense.data(), step = dense.outerStride()](int row, int column) {
         return data[row * step + column];
       });
}

void Tiles::assign_transposed(const ConstView& dense) {
  fill(static_cast<int>(dense.cols()), row_count(dense),
       [data = dense.data(), step = dense.outerStride()](int row, int column) {
         return data[column * step + row];
       });
}

std::vector<int> order_for_tiles(const Matrix& rows, const Context& context) {
  using Mask = std::array<std::uint64_t, 16>;  // wider rows fold over, which only makes the order less good
  std::vector<int> order = indices(row_count(rows));
  context.for_blocks(row_count(rows), 500 * Tiles::kRows, [&](int first, int size) {
    std::vector<Mask> masks(size);
    for (int row = 0; row < size; ++row) {
      for (std::size_t column = 0; column < static_cast<std::size_t>(rows.cols()); ++column) {
        masks[row][column / 64 % Mask().size()] |= std::uint64_t{rows.row(first + row).data()[column] != 0}
                                                   << column % 64;
      }
    }
    Mask tile{};
    for (int place = 0; place < size; ++place) {
      int best = place;
      int fewest = std::numeric_limits<int>::max();
      if (place % Tiles::kRows == 0) tile = {};
      for (int row = place; place % Tiles::kRows != 0 && row < size; ++row) {
        int differences = 0;
        for (std::size_t word = 0; word < tile.size(); ++word)
          differences += std::popcount(tile[word] ^ masks[row][word]);
        if (differences < fewest) best = row;
        fewest = std::min(fewest, differences);
      }
      std::swap(masks[place], masks[best]);
      std::swap(order[first + place], order[first + best]);
      for (std::size_t word = 0; word < tile.size(); ++word) tile[word] |= masks[place][word];
    }
  });
  return order;
}

}  // namespace pate
