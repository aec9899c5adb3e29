#include "learning/projection.h"

#include "learning/kernels.h"
#include "learning/subspace.h"

namespace pate {
namespace {

Matrix covariance(const Matrix& rows, const RowVector& mean, const Context& context) {
  constexpr int kParts = 4;
  constexpr int kRowsAtOnce = 128;
  constexpr int kBand = 96;
  const int width = static_cast<int>(rows.cols());
  std::vector<Matrix> sums(kParts, Matrix::Zero(width, width));
  context.for_each(kParts, [&](int part) {
    Matrix product(kBand, width);
    for (int first = part * kRowsAtOnce; first < rows.rows(); first += kParts * kRowsAtOnce) {
      const Matrix centred =
          rows.middleRows(first, std::min(kRowsAtOnce, row_count(rows) - first)).rowwise() - mean;
      for (int band = 0; band < width; band += kBand) {  // the upper triangle alone
        auto block = product.topLeftCorner(std::min(kBand, width - band), width - band);
        multiply_transposed(centred.middleCols(band, block.rows()), centred.rightCols(block.cols()), block);
        sums[part].block(band, band, block.rows(), block.cols()) += block;
      }
    }
  });
  for (int part = 1; part < kParts; ++part) sums[0] += sums[part];
  sums[0] /= static_cast<float>(rows.rows());
  return sums[0].selfadjointView<Eigen::Upper>();
}

}  // namespace

Matrix Projection::apply(const ConstView& rows) const {
  Matrix projected(rows.rows(), basis.cols());
  multiply(rows, basis, projected, offset.data());
  normalize_rows(projected);
  return projected;
}

Matrix Projection::apply(const Matrix& rows, const Context& context) const {
  Matrix projected(rows.rows(), basis.cols());
  context.for_blocks(row_count(rows), 192, [&](int first, int size) {
    projected.middleRows(first, size) = apply(rows.middleRows(first, size));
  });
  return projected;
}

PrincipalAxes PrincipalAxes::of(const Matrix& rows, int count, Dice& dice, const Context& context) {
  RowVector mean = RowVector::Zero(rows.cols());
  for (int row = 0; row < rows.rows(); ++row) mean += rows.row(row);
  mean /= static_cast<float>(rows.rows());

  const Matrix spread = covariance(rows, mean, context);
  const Operator apply = [&](const Matrix& columns) {
    Matrix product(columns.rows(), columns.cols());
    context.for_blocks(row_count(spread), 96, [&](int first, int size) {
      multiply(spread.middleRows(first, size), columns, product.middleRows(first, size));
    });
    return product;
  };
  Eigenpairs pairs = random_subspace(row_count(spread), count, dice);
  count = static_cast<int>(pairs.values.size());
  pairs = best_within(pairs.vectors, count, apply);
  for (int round = 0; round < 3 && count < spread.rows(); ++round) {
    pairs = best_within(apply(pairs.vectors), count, apply);
  }
  return {mean, pairs.values.cwiseMax(0.0F), pairs.vectors};
}

Projection PrincipalAxes::projection(int count, float whitening, float constant) const {
  // Axes on which the rows do not vary would carry only noise.
  count = std::min(count, static_cast<int>((variances.array() > 1e-5F * variances[0]).count()));
  const float floor = 1e-3F * variances[0];  // keeps the slightest of the rest from being blown up
  Matrix basis = Matrix::Zero(axes.rows(), padded(count + (constant > 0 || count == 0 ? 1 : 0)));
  float squared_length = 0;
  for (int axis = 0; axis < count; ++axis) {
    const float scale = std::pow(variances[axis] + floor, -whitening / 2);
    basis.col(axis) = scale * axes.col(axis);
    squared_length += scale * scale * variances[axis];
  }
  Matrix offset(1, basis.cols());
  multiply(-mean, basis, offset);
  if (constant > 0) offset(0, count) = constant * (count > 0 ? std::sqrt(squared_length) : 1);
  return {basis, offset};
}

Projection centring(const RowVector& centre, float typical_squared_length, float constant) {
  Projection projection{Matrix::Identity(centre.size(), centre.size() + kColumnBlock),
                        RowVector::Zero(centre.size() + kColumnBlock)};
  projection.offset.head(centre.size()) = -centre;
  projection.offset[centre.size()] = constant * std::sqrt(typical_squared_length);
  return projection;
}

}  // namespace pate
