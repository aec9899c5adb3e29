#include "learning/canvas.h"

#include <array>

#include "learning/kernels.h"

namespace pate {
namespace {

constexpr int kCanvasWidth = Canvas::ColsAtCompileTime;
constexpr float kCanvasMiddle = (kCanvasSide - 1) / 2.0F;
using CanvasRow = Eigen::Array<float, 1, kCanvasWidth>;

// Canvas places by source places. The tent widens when shrinking, so that every source pixel counts.
Matrix resampling_weights(int source) {
  const float ratio = static_cast<float>(source) / kCanvasSide;
  Matrix weights(kCanvasSide, source);
  for (int place = 0; place < kCanvasSide; ++place) {
    const float centre = (static_cast<float>(place) + 0.5F) * ratio - 0.5F;
    for (int from = 0; from < source; ++from) {
      weights(place, from) =
          std::max(0.0F, 1 - std::abs(static_cast<float>(from) - centre) / std::max(ratio, 1.0F));
    }
    weights.row(place) /= weights.row(place).sum();
  }
  return weights;
}

CanvasRow inside_canvas() {
  CanvasRow mask = CanvasRow::Zero();
  mask.head<kCanvasSide>().setOnes();
  return mask;
}

}  // namespace

Painter::Painter(ImageShape shape)
    : shape_(shape), column_weights_(padded_transpose(resampling_weights(shape.width))) {
  row_weights_.append(resampling_weights(shape.height));
}

Canvas Painter::paint(std::span<const std::uint8_t> image, int channel, bool invert) const {
  using Bytes = Eigen::Array<std::uint8_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const float scale = (invert ? -1.0F : 1.0F) / 255;
  const float base = invert ? 1 : 0;
  Canvas canvas = Canvas::Zero();
  if (shape_ == ImageShape{kCanvasSide, kCanvasSide, 1}) {
    std::array<float, kCanvasSide * kCanvasSide> flat;
    for (std::size_t at = 0; at < flat.size(); ++at) flat[at] = std::max(0.0F, base + scale * image[at]);
    canvas.leftCols<kCanvasSide>() =
        Eigen::Map<Eigen::Array<float, kCanvasSide, kCanvasSide, Eigen::RowMajor>>(flat.data());
    return canvas;
  }
  using Steps = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;
  const Eigen::Map<const Bytes, 0, Steps> plane(
      image.data() + channel, shape_.height, shape_.width,
      Steps(Eigen::Index{shape_.width} * shape_.channels, shape_.channels));
  Matrix source = Matrix::Zero(shape_.height, padded(shape_.width));
  source.leftCols(shape_.width) = (base + scale * plane.cast<float>()).max(0.0F);
  Matrix shorter(kCanvasSide, source.cols());
  multiply(row_weights_, 0, source, shorter);
  multiply(shorter, column_weights_, Eigen::Map<Matrix>(canvas.data(), kCanvasSide, kCanvasWidth));
  return canvas;
}

Canvas straighten(const Canvas& canvas, float most_slant) {
  CanvasRow ink = CanvasRow::Zero();
  CanvasRow ink_y = CanvasRow::Zero();
  CanvasRow ink_yy = CanvasRow::Zero();
  for (int row = 0; row < kCanvasSide; ++row) {
    const float y = static_cast<float>(row) - kCanvasMiddle;
    ink += canvas.row(row);
    ink_y += y * canvas.row(row);
    ink_yy += y * y * canvas.row(row);
  }
  const CanvasRow x = CanvasRow::LinSpaced(0, kCanvasWidth - 1) - kCanvasMiddle;
  const float mass = ink.sum() + 1e-6F;
  const float centre_x = (ink * x).sum() / mass;
  const float centre_y = ink_y.sum() / mass;
  const float spread_y = ink_yy.sum() / mass - centre_y * centre_y;
  const float lean = (ink_y * x).sum() / mass - centre_x * centre_y;
  const float slant = std::clamp(lean / std::max(spread_y, 1e-3F), -most_slant, most_slant);

  // A shear moves a whole row by one amount, so each row is a blend of two shifted copies.
  const int down = static_cast<int>(std::floor(centre_y));
  const float lower_share = centre_y - static_cast<float>(down);
  using Lines = Eigen::Array<float, kCanvasSide, 3 * kCanvasWidth, Eigen::RowMajor>;
  Lines lines = Lines::Zero();
  for (int row = 0; row < kCanvasSide; ++row) {
    for (const int lower : {0, 1}) {
      const int from = row + down + lower;
      if (from < 0 || from >= kCanvasSide) continue;
      lines.row(row).segment<kCanvasWidth>(kCanvasWidth) +=
          (lower == 1 ? lower_share : 1 - lower_share) * canvas.row(from);
    }
  }
  const CanvasRow mask = inside_canvas();
  Canvas straight;
  for (int row = 0; row < kCanvasSide; ++row) {
    const float shift = kCanvasWidth + centre_x + slant * (static_cast<float>(row) - kCanvasMiddle);
    const int left = static_cast<int>(shift);
    const float right_share = shift - static_cast<float>(left);
    straight.row(row) = mask * ((1 - right_share) * lines.row(row).segment<kCanvasWidth>(left) +
                                right_share * lines.row(row).segment<kCanvasWidth>(left + 1));
  }
  return straight;
}

Canvas jitter(const Canvas& canvas, Dice dice) {
  constexpr float kStretch = 0.1F;
  constexpr float kShear = 0.12F;
  constexpr float kShift = 0.7F;
  const std::array<float, 3> to_x{1 + kStretch * dice.bell(), kShear * dice.bell(), kShift * dice.bell()};
  const std::array<float, 3> to_y{kShear * dice.bell(), 1 + kStretch * dice.bell(), kShift * dice.bell()};

  Canvas moved = Canvas::Zero();
  for (int row = 0; row < kCanvasSide; ++row) {
    const float y = static_cast<float>(row) - kCanvasMiddle;
    const auto source = [y](const std::array<float, 3>& to, int column) {
      const float x = static_cast<float>(column) - kCanvasMiddle;
      return std::min(std::max(to[0] * x + to[1] * y + to[2] + kCanvasMiddle, 0.0F), kCanvasSide - 1.001F);
    };
    std::array<int, kCanvasWidth> corner;
    std::array<float, kCanvasWidth> right;
    std::array<float, kCanvasWidth> below;
    for (int column = 0; column < kCanvasWidth; ++column) {
      const int x = static_cast<int>(right[column] = source(to_x, column));
      const int top = static_cast<int>(below[column] = source(to_y, column));
      right[column] -= static_cast<float>(x);
      below[column] -= static_cast<float>(top);
      corner[column] = top * kCanvasWidth + x;
    }
    for (int column = 0; column < kCanvasSide; ++column) {
      const float* near = canvas.data() + corner[column];
      const float upper = near[0] + right[column] * (near[1] - near[0]);
      const float lower = near[kCanvasWidth] + right[column] * (near[kCanvasWidth + 1] - near[kCanvasWidth]);
      moved(row, column) = upper + below[column] * (lower - upper);
    }
  }
  return moved;
}

}  // namespace pate
