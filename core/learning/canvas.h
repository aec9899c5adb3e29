#pragma once

#include "base/images.h"
#include "learning/dice.h"
#include "learning/matrix.h"

namespace pate {

// Images of every size are resampled to one square, so that features and their cost do not depend on the
// size.
inline constexpr int kCanvasSide = 28;

// Brightness from 0 to 1. Rows are padded with zeros to whole vectors.
using Canvas = Eigen::Array<float, kCanvasSide, padded(kCanvasSide), Eigen::RowMajor>;

class Painter {
 public:
  explicit Painter(ImageShape shape);

  [[nodiscard]] Canvas paint(std::span<const std::uint8_t> image, int channel, bool invert) const;

 private:
  ImageShape shape_;
  SparseRows row_weights_;
  Matrix column_weights_;
};

// Centres the ink and shears its slant away, from the image's own moments. `most_slant` is at most 1.
Canvas straighten(const Canvas& canvas, float most_slant = 1);

// A small random affine change.
Canvas jitter(const Canvas& canvas, Dice dice);

}  // namespace pate
