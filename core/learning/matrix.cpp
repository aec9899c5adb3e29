#include "learning/matrix.h"

#include <numeric>

namespace pate {

void SparseRows::append(const ConstView& dense) {
  for (int index = 0; index < dense.rows(); ++index) {
    std::size_t used = entries.size();
    entries.resize(used + dense.cols());
    const float* values = dense.row(index).data();
    for (int column = 0; column < dense.cols(); ++column) {
      entries[used] = {column, values[column]};
      used += values[column] != 0 ? 1 : 0;  // no branch to mispredict
    }
    entries.resize(used);
    end_row();
  }
}

void SparseRows::assign_transposed(const SparseRows& other, int columns) {
  // Counted two places on, so that filling the rows leaves `starts` right.
  starts.assign(columns + 2, 0);
  for (const Entry& entry : other.entries) ++starts[entry.column + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  entries.resize(other.entries.size());
  for (int index = 0; index < other.rows(); ++index) {
    for (const Entry& entry : other.row(index)) entries[starts[entry.column + 1]++] = {index, entry.value};
  }
  starts.pop_back();
}

Matrix select_rows(const ConstView& matrix, std::span<const int> rows) {
  Matrix chosen(rows.size(), matrix.cols());
  for (int index = 0; index < chosen.rows(); ++index) chosen.row(index) = matrix.row(rows[index]);
  return chosen;
}

Matrix padded_transpose(const ConstView& matrix) {
  Matrix transposed = Matrix::Zero(matrix.cols(), padded(matrix.rows()));
  transposed.leftCols(matrix.rows()) = matrix.transpose();
  return transposed;
}

std::vector<int> row_argmax(const ConstView& matrix, int columns) {
  std::vector<int> places(matrix.rows());
  for (int index = 0; index < matrix.rows(); ++index) {
    const float* values = matrix.row(index).data();
    float highest = values[0];
    int place = 0;
    for (int column = 1; column < columns; ++column) {
      place += (column - place) * static_cast<int>(values[column] > highest);  // no branch to mispredict
      highest = std::max(highest, values[column]);
    }
    places[index] = place;
  }
  return places;
}

std::vector<int> indices(int count, int first) {
  std::vector<int> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

}  // namespace pate
