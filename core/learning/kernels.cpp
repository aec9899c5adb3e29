#include "learning/kernels.h"

namespace pate {
namespace {

#if defined(EIGEN_VECTORIZE_AVX512)
constexpr int kLanes = 16;
#elif defined(EIGEN_VECTORIZE_AVX)
constexpr int kLanes = 8;
#else
constexpr int kLanes = 4;
#endif
using Lanes = float __attribute__((vector_size(kLanes * sizeof(float))));
using UnalignedLanes __attribute__((aligned(alignof(float)), may_alias)) = Lanes;

// A tile's sums must all stay in registers.
constexpr int kTileRows = kLanes == 4 ? 4 : 6;
constexpr int kTileVectors = kLanes == 16 ? 4 : 2;
constexpr int kSparseVectors = 8;

Lanes load(const float* from) { return *reinterpret_cast<const UnalignedLanes*>(from); }
void store(float* to, Lanes lanes) { *reinterpret_cast<UnalignedLanes*>(to) = lanes; }

struct Product {
  const float* left;
  Eigen::Index left_row_step;
  Eigen::Index left_inner_step;
  const ConstView& right;
  View& out;
  const float* bias;
};

template <int kRows, int kVectors>
void dense_tile(const Product& product, Eigen::Index row, Eigen::Index column) {
  Lanes sums[kRows][kVectors];
#pragma GCC unroll 32
  for (int tile = 0; tile < kRows * kVectors; ++tile) {
    const int v = tile % kVectors;
    sums[tile / kVectors][v] = product.bias != nullptr ? load(product.bias + column + v * kLanes) : Lanes{};
  }
  const float* left = product.left + row * product.left_row_step;
  const float* right = product.right.data() + column;
  for (Eigen::Index inner = product.right.rows(); inner > 0; --inner) {
#pragma GCC unroll 32
    for (int tile = 0; tile < kRows * kVectors; ++tile) {
      const int r = tile / kVectors;
      const int v = tile % kVectors;
      sums[r][v] += left[r * product.left_row_step] * load(right + v * kLanes);
    }
    left += product.left_inner_step;
    right += product.right.outerStride();
  }
  float* out = &product.out(row, column);
  const Eigen::Index out_step = product.out.outerStride();
#pragma GCC unroll 32
  for (int tile = 0; tile < kRows * kVectors; ++tile) {
    store(out + tile / kVectors * out_step + tile % kVectors * kLanes,
          sums[tile / kVectors][tile % kVectors]);
  }
}

template <int kVectors, int kRows = kTileRows>
void dense_panel(const Product& product, Eigen::Index row, Eigen::Index end, Eigen::Index column) {
  for (; row + kRows <= end; row += kRows) dense_tile<kRows, kVectors>(product, row, column);
  if constexpr (kRows > 1) dense_panel<kVectors, kRows - 1>(product, row, end, column);
}

void dense_product(const Product& product) {
  constexpr int kCachedRows = 96;
  for (Eigen::Index row = 0; row < product.out.rows(); row += kCachedRows) {
    const Eigen::Index end = std::min(row + kCachedRows, product.out.rows());
    Eigen::Index column = 0;
    for (; column + kTileVectors * kLanes <= product.out.cols(); column += kTileVectors * kLanes) {
      dense_panel<kTileVectors>(product, row, end, column);
    }
    for (; column < product.out.cols(); column += kLanes) dense_panel<1>(product, row, end, column);
  }
}

// All rows take one panel of `right` in turn, so that the panel stays in cache.
template <int kVectors>
void sparse_panels(const SparseRows& left, int first, const ConstView& right, View& out, const float* bias,
                   Eigen::Index column) {
  const Eigen::Index step = right.outerStride();
  for (; column + kVectors * kLanes <= out.cols(); column += kVectors * kLanes) {
    const float* panel = right.data() + column;
    for (int row = 0; row < out.rows(); ++row) {
      Lanes sums[kVectors];
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v)
        sums[v] = bias != nullptr ? load(bias + column + v * kLanes) : Lanes{};
      for (const SparseRows::Entry& entry : left.row(first + row)) {
        const float* weights = panel + entry.column * step;
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) sums[v] += entry.value * load(weights + v * kLanes);
      }
      float* result = &out(row, column);
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) store(result + v * kLanes, sums[v]);
    }
  }
  if constexpr (kVectors > 1) sparse_panels<kVectors / 2>(left, first, right, out, bias, column);
}

template <int kVectors, bool kPrefetch>
void tiled_panels(const Tiles& left, int first, const ConstView& right, View& out, const float* bias,
                  Eigen::Index column) {
  constexpr int kSums = Tiles::kRows * kVectors;
  const Eigen::Index step = right.outerStride();
  for (; column + kVectors * kLanes <= out.cols(); column += kVectors * kLanes) {
    const float* panel = right.data() + column;
    for (int row = 0; row < out.rows(); row += Tiles::kRows) {
      Lanes sums[kSums];
#pragma GCC unroll 32
      for (int sum = 0; sum < kSums; ++sum) {
        sums[sum] = bias != nullptr ? load(bias + column + sum / Tiles::kRows * kLanes) : Lanes{};
      }
      for (const Tiles::Entry& entry : left.tile((first + row) / Tiles::kRows)) {
        const float* weights = panel + entry.column * step;
        if constexpr (kPrefetch) {
          const float* later = panel + (&entry)[Tiles::kLookAhead].column * step;
          for (int at = 0; at < kVectors * kLanes; at += kColumnBlock) __builtin_prefetch(later + at);
        }
#pragma GCC unroll 8
        for (int v = 0; v < kVectors; ++v) {
          const Lanes weight = load(weights + v * kLanes);
#pragma GCC unroll 8
          for (int r = 0; r < Tiles::kRows; ++r) sums[v * Tiles::kRows + r] += entry.values[r] * weight;
        }
      }
      std::array<float*, Tiles::kRows> results{};
      for (int r = 0; r < Tiles::kRows && row + r < out.rows(); ++r) results[r] = &out(row + r, column);
#pragma GCC unroll 32
      for (int sum = 0; sum < kSums; ++sum) {
        if (float* result = results[sum % Tiles::kRows])
          store(result + sum / Tiles::kRows * kLanes, sums[sum]);
      }
    }
  }
  if constexpr (kVectors > 1) tiled_panels<kVectors / 2, kPrefetch>(left, first, right, out, bias, column);
}

Eigen::Map<ColumnBlock> block_at(View& rows, Eigen::Index row, Eigen::Index column) {
  return Eigen::Map<ColumnBlock>(&rows(row, column));
}

}  // namespace

void multiply(const ConstView& left, const ConstView& right, View out, const float* bias) {
  dense_product({left.data(), left.outerStride(), 1, right, out, bias});
}

void multiply(const SparseRows& left, int first, const ConstView& right, View out, const float* bias) {
  sparse_panels<kSparseVectors>(left, first, right, out, bias, 0);
}

void multiply(const Tiles& left, int first, const ConstView& right, View out, const float* bias) {
  constexpr int kVectors = kLanes == 16 ? 8 : 4;
  constexpr int kRowsInNearestCache = 256;
  if (right.rows() > kRowsInNearestCache) {
    tiled_panels<kVectors, true>(left, first, right, out, bias, 0);
  } else {
    tiled_panels<kVectors, false>(left, first, right, out, bias, 0);
  }
}

void multiply_transposed(const ConstView& left, const ConstView& right, View out) {
  dense_product({left.data(), 1, left.outerStride(), right, out, nullptr});
}

// Fixed-size blocks, because Eigen orders a dynamic sum by the row's address.
void normalize_rows(View rows) {
  for (Eigen::Index row = 0; row < rows.rows(); ++row) {
    ColumnBlock squares = ColumnBlock::Zero();
    for (Eigen::Index at = 0; at < rows.cols(); at += kColumnBlock)
      squares += block_at(rows, row, at).square();
    const float scale = 1 / std::sqrt(std::max(squares.sum(), 1e-30F));
    for (Eigen::Index at = 0; at < rows.cols(); at += kColumnBlock) block_at(rows, row, at) *= scale;
  }
}

void softmax_rows(View scores, int classes) {
  const Eigen::Index last = padded(classes) - kColumnBlock;
  ColumnBlock is_class = ColumnBlock::Zero();
  is_class.head(classes - last).setOnes();
  const ColumnBlock far_below = (is_class - 1) * 1e30F;
  for (Eigen::Index row = 0; row < scores.rows(); ++row) {
    block_at(scores, row, last) += far_below;
    ColumnBlock highest = block_at(scores, row, last);
    for (Eigen::Index at = 0; at < last; at += kColumnBlock) highest = highest.max(block_at(scores, row, at));
    const float top = highest.maxCoeff();

    ColumnBlock sums = ColumnBlock::Zero();
    for (Eigen::Index at = 0; at <= last; at += kColumnBlock) {
      // The floor keeps denormal numbers, which are slow, out of the gradients.
      ColumnBlock odds = (block_at(scores, row, at) - top).max(-30.0F).exp();
      if (at == last) odds *= is_class;
      sums += odds;
      block_at(scores, row, at) = odds;
    }
    const float scale = 1 / sums.sum();
    for (Eigen::Index at = 0; at <= last; at += kColumnBlock) block_at(scores, row, at) *= scale;
  }
}

}  // namespace pate
