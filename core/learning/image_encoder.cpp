#include "learning/image_encoder.h"

#include <numbers>

#include "learning/kernels.h"

namespace pate {
namespace {

constexpr int kCells = 7;  // a side
constexpr int kDirections = 12;
constexpr int kPlaneWidth = Canvas::ColsAtCompileTime;
using PlaneRow = Eigen::Array<float, 1, kPlaneWidth>;

// Alpha, or bands past the third, get no plane of their own.
int colour_planes(ImageShape shape) { return shape.channels < 3 ? 1 : 3; }

// Cells by pixels: a Gaussian window round each cell's centre.
Matrix pooling_weights() {
  constexpr float kCellSide = static_cast<float>(kCanvasSide) / kCells;
  Matrix weights(kCells, kCanvasSide);
  for (int cell = 0; cell < kCells; ++cell) {
    for (int pixel = 0; pixel < kCanvasSide; ++pixel) {
      const float distance = static_cast<float>(pixel) + 0.5F - (static_cast<float>(cell) + 0.5F) * kCellSide;
      weights(cell, pixel) = std::abs(distance) < 5 ? std::exp(-distance * distance / 8) : 0;
    }
  }
  return weights;
}

// The strength of edges in each direction, and the brightness of each colour, pooled over a grid of cells.
class Histograms {
 public:
  explicit Histograms(int colours)
      : planes_(kCanvasSide, (kDirections + colours) * kPlaneWidth),
        bands_(kCells, planes_.cols()),
        cells_(kCells * (kDirections + colours), kColumnBlock) {}

  void set_colour(int colour, const Canvas& canvas) {
    planes_.middleCols<kPlaneWidth>((kDirections + colour) * kPlaneWidth) = canvas;
  }

  void set_edges(const Canvas& canvas) {
    static const auto kAngles =
        (Eigen::Array<float, kDirections / 2, 1>::LinSpaced(0, kDirections / 2.0F - 1) *
         (2 * std::numbers::pi_v<float> / kDirections))
            .eval();
    static const auto kCosines = kAngles.cos().eval();
    static const auto kSines = kAngles.sin().eval();
    // The cosine of the widest angle at which an edge counts toward a direction.
    constexpr float kReach = 0.86F;

    // The zeros that pad each row serve as the border to its left and right.
    Eigen::Array<float, kCanvasSide + 2, kPlaneWidth, Eigen::RowMajor> framed;
    framed << PlaneRow::Zero(), canvas, PlaneRow::Zero();
    for (int row = 0; row < kCanvasSide; ++row) {
      const auto shifted = [&](int by) { return Eigen::Map<const PlaneRow>(&framed(row + 1, 0) + by); };
      const PlaneRow across = shifted(1) - shifted(-1);
      const PlaneRow down = shifted(kPlaneWidth) - shifted(-kPlaneWidth);
      const PlaneRow least = kReach * (across.square() + down.square()).sqrt();
      for (int direction = 0; direction < kDirections / 2; ++direction) {
        const PlaneRow along = kCosines[direction] * across + kSines[direction] * down;
        Eigen::Map<PlaneRow>(&planes_(row, 2 * direction * kPlaneWidth)) = (along - least).max(0.0F);
        Eigen::Map<PlaneRow>(&planes_(row, (2 * direction + 1) * kPlaneWidth)) = (-along - least).max(0.0F);
      }
    }
  }

  void pool(View features) {
    static const Matrix kAcross = padded_transpose(pooling_weights());
    static const SparseRows kDown = [] {
      SparseRows weights;
      weights.append(pooling_weights());
      return weights;
    }();
    multiply(kDown, 0, planes_, bands_);
    multiply(Eigen::Map<const Matrix>(bands_.data(), cells_.rows(), kPlaneWidth), kAcross, cells_);
    features.rightCols<kColumnBlock>().setZero();
    Eigen::Map<Eigen::Matrix<float, Eigen::Dynamic, kCells, Eigen::RowMajor>>(
        features.data(), cells_.rows(), kCells) = cells_.leftCols<kCells>();
    float* values = features.data();
    for (Eigen::Index at = 0; at < features.size(); ++at) values[at] = std::sqrt(values[at]);
    normalize_rows(features);
  }

 private:
  Matrix planes_;  // pixel rows by (plane, pixel column)
  Matrix bands_;   // cell rows by (plane, pixel column)
  Matrix cells_;   // (cell row, plane) by cell column
};

}  // namespace

ImageEncoder ImageEncoder::suited_to(const Images& images) {
  std::int64_t dark = 0;
  std::int64_t light = 0;
  const auto sample =
      std::span(images.pixels).first(std::min(images.pixels.size(), 2000 * images.shape.size()));
  for (const std::uint8_t pixel : sample) {
    dark += pixel < 32 ? 1 : 0;
    light += pixel >= 224 ? 1 : 0;
  }
  const bool strokes = images.shape.channels == 1 && std::max(dark, light) * 10 > std::ssize(sample) * 7;
  return {.shape = images.shape, .invert = light * 2 > std::ssize(sample), .straighten = strokes};
}

int ImageEncoder::width() const {
  return padded(histograms ? kCells * kCells * (kDirections + colour_planes(shape))
                           : kCanvasSide * kCanvasSide);
}

Matrix ImageEncoder::encode(const Images& images, std::span<const int> rows,
                            std::optional<std::uint64_t> jitter_seed) const {
  const Painter painter(shape);
  const int colours = colour_planes(shape);
  const float brightness = straighten ? 0.005F : 0.05F;  // a stroke means the same however thick it is
  Histograms edges(colours);
  Matrix features(rows.size(), width());
  for (int index = 0; index < features.rows(); ++index) {
    Canvas grey = Canvas::Zero();
    for (int colour = 0; colour < colours; ++colour) {
      Canvas canvas = painter.paint(images.image(rows[index]), colour, invert);
      if (straighten) canvas = pate::straighten(canvas);
      if (jitter_seed) canvas = jitter(canvas, Dice(Dice(*jitter_seed + rows[index]).next()));
      if (histograms) edges.set_colour(colour, brightness * canvas);
      grey += canvas * (1 / static_cast<float>(colours));
    }
    if (histograms) {
      edges.set_edges(grey);
      edges.pool(features.row(index));
    } else {
      // Straightening smears a faint halo round each stroke. Without it, most pixels stay zero and cost
      // nothing.
      constexpr float kFaint = 0.25F;
      const auto pixels = grey.leftCols<kCanvasSide>();
      Eigen::Map<Matrix>(features.row(index).data(), kCanvasSide, kCanvasSide) =
          (pixels < kFaint).select(0.0F, pixels);
    }
  }
  return features;
}

}  // namespace pate
