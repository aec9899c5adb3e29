#include "learning/subspace.h"

#include <Eigen/Eigenvalues>

#include "learning/kernels.h"

namespace pate {
namespace {

// The first `count` columns of leftᵀ × right.
Eigen::MatrixXd inner_products(const Matrix& left, const Matrix& right, int count) {
  constexpr int kRowsAtOnce = 256;  // short sums in floats, added up in doubles
  Eigen::MatrixXd total = Eigen::MatrixXd::Zero(count, count);
  Matrix part(count, right.cols());
  for (int first = 0; first < left.rows(); first += kRowsAtOnce) {
    const int size = std::min(kRowsAtOnce, row_count(left) - first);
    multiply_transposed(left.block(first, 0, size, count), right.middleRows(first, size), part);
    total += part.leftCols(count).cast<double>();
  }
  return total;
}

Matrix combine(const Matrix& columns, const Eigen::MatrixXd& weights) {
  Matrix combined(columns.rows(), columns.cols());
  multiply(columns, padded_transpose(weights.transpose().cast<float>()), combined);
  return combined;
}

// Scales the columns alike, then turns them along the axes of their Gram matrix. Directions that the columns
// do not really span come out as zeros.
Matrix orthonormalize(const Matrix& columns, int count) {
  const Eigen::MatrixXd gram = inner_products(columns, columns, count);
  const Eigen::VectorXd scales = gram.diagonal().cwiseMax(1e-60).cwiseSqrt().cwiseInverse();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(scales.asDiagonal() * gram *
                                                              scales.asDiagonal());
  const Eigen::ArrayXd values = solver.eigenvalues();
  const Eigen::VectorXd lengths =
      (values > 1e-6 * values.maxCoeff() && values > 0).select(values.abs().rsqrt(), 0);
  return combine(columns, scales.asDiagonal() * solver.eigenvectors() * lengths.asDiagonal());
}

}  // namespace

Eigenpairs random_subspace(int size, int count, Dice& dice) {
  count = std::min(count, size);
  Eigenpairs start{RowVector::Zero(count), Matrix::Zero(size, padded(count))};
  if (count == size) {
    start.vectors.setIdentity();
    return start;
  }
  for (int row = 0; row < size; ++row) {
    for (float& value : start.vectors.row(row).head(count)) value = dice.uniform() - 0.5F;
  }
  return start;
}

Eigenpairs best_within(const Matrix& columns, int count, const Operator& apply) {
  const Matrix basis = orthonormalize(columns, count);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(inner_products(basis, apply(basis), count));
  return {solver.eigenvalues().reverse().transpose().cast<float>(),
          combine(basis, solver.eigenvectors().rowwise().reverse())};
}

}  // namespace pate
