#pragma once

#include <span>
#include <vector>

#include "base/cell.h"

namespace pate {

// Rows of typed cells. It grows a block at a time, so that a large one is never copied.
class Table {
 public:
  explicit Table(int columns = 0) : columns_(columns) {}

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] std::span<const Cell> row(int index) const {
    return std::span(blocks_[index / kBlockRows])
        .subspan(static_cast<std::size_t>(index % kBlockRows) * columns_, columns_);
  }

  void append(std::span<const Cell> cells) {
    if (count_++ % kBlockRows == 0) blocks_.emplace_back().reserve(kBlockRows * cells.size());
    blocks_.back().insert(blocks_.back().end(), cells.begin(), cells.end());
  }

  [[nodiscard]] Table select(std::span<const int> rows) const {
    Table chosen(columns_);
    for (const int index : rows) chosen.append(row(index));
    return chosen;
  }

 private:
  static constexpr int kBlockRows = 256;

  int columns_;
  int count_ = 0;
  std::vector<std::vector<Cell>> blocks_;
};

}  // namespace pate
