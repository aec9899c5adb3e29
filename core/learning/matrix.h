#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

namespace pate {

// One example a row.
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using RowVector = Eigen::Matrix<float, 1, Eigen::Dynamic>;
using View = Eigen::Ref<Matrix>;
using ConstView = Eigen::Ref<const Matrix>;

// The kernels work on whole blocks of columns, so widths are padded with zeros to a multiple of this.
inline constexpr int kColumnBlock = 16;

using ColumnBlock = Eigen::Array<float, 1, kColumnBlock>;

constexpr int padded(Eigen::Index width) {
  return static_cast<int>((width + kColumnBlock - 1) / kColumnBlock * kColumnBlock);
}

template <typename Rows>
int row_count(const Rows& rows) {
  return static_cast<int>(rows.rows());
}

// The non-zero entries of a matrix, row by row.
struct SparseRows {
  struct Entry {
    int column;
    float value;
  };

  std::vector<Entry> entries;
  std::vector<int> starts{0};

  [[nodiscard]] int rows() const { return static_cast<int>(starts.size()) - 1; }
  [[nodiscard]] std::span<const Entry> row(int index) const {
    return {entries.data() + starts[index], entries.data() + starts[index + 1]};
  }
  void end_row() { starts.push_back(static_cast<int>(entries.size())); }
  void clear() {
    entries.clear();
    starts.resize(1);
  }

  void append(const ConstView& dense);
  void assign_transposed(const SparseRows& other, int columns);
};

Matrix select_rows(const ConstView& matrix, std::span<const int> rows);

// The transpose, with its columns padded.
Matrix padded_transpose(const ConstView& matrix);

// The place of each row's largest value among its first `columns`.
std::vector<int> row_argmax(const ConstView& matrix, int columns);

std::vector<int> indices(int count, int first = 0);

}  // namespace pate
