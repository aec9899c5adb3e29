#include "learning/image_encoder.h"

#include <numbers>

#include "learning/kernels.h"

namespace pate {
namespace {

constexpr int kPlaneWidth = Canvas::ColsAtCompileTime;
using PlaneRow = Eigen::Array<float, 1, kPlaneWidth>;

// Alpha, or bands past the third, get no plane of their own.
int colour_planes(ImageShape shape) { return shape.channels < 3 ? 1 : 3; }

// Cells by pixels: a Gaussian window round each cell's centre.
Matrix pooling_weights(const ImageTuning& tuning) {
  const float cell_side = static_cast<float>(kCanvasSide) / static_cast<float>(tuning.cells);
  const float spread = 2 * tuning.window_deviation * tuning.window_deviation;
  Matrix weights(tuning.cells, kCanvasSide);
  for (int cell = 0; cell < tuning.cells; ++cell) {
    for (int pixel = 0; pixel < kCanvasSide; ++pixel) {
      const float distance = static_cast<float>(pixel) + 0.5F - (static_cast<float>(cell) + 0.5F) * cell_side;
      weights(cell, pixel) =
          std::abs(distance) < tuning.window_radius ? std::exp(-distance * distance / spread) : 0;
    }
  }
  return weights;
}

// The strength of edges in each direction, and the brightness of each colour, pooled over a grid of cells.
class Histograms {
 public:
  Histograms(const ImageTuning& tuning, int colours)
      : tuning_(tuning),
        planes_(kCanvasSide, (tuning.directions + colours) * kPlaneWidth),
        bands_(tuning.cells, planes_.cols()),
        cells_(tuning.cells * (tuning.directions + colours), kColumnBlock),
        packed_(cells_.rows() * tuning.cells + kColumnBlock) {
    const Matrix weights = pooling_weights(tuning);
    across_ = padded_transpose(weights);
    down_.append(weights);
    for (int direction = 0; direction < tuning.directions / 2; ++direction) {
      const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(direction) /
                          static_cast<float>(tuning.directions);
      headings_.push_back({std::cos(angle), std::sin(angle)});
    }
  }

  void set_colour(int colour, const Canvas& canvas) {
    planes_.middleCols<kPlaneWidth>((tuning_.directions + colour) * kPlaneWidth) = canvas;
  }

  void set_edges(const Canvas& canvas) {
    // The zeros that pad each row serve as the border to its left and right.
    Eigen::Array<float, kCanvasSide + 2, kPlaneWidth, Eigen::RowMajor> framed;
    framed << PlaneRow::Zero(), canvas, PlaneRow::Zero();
    for (int row = 0; row < kCanvasSide; ++row) {
      const auto shifted = [&](int by) { return Eigen::Map<const PlaneRow>(&framed(row + 1, 0) + by); };
      const PlaneRow across = shifted(1) - shifted(-1);
      const PlaneRow down = shifted(kPlaneWidth) - shifted(-kPlaneWidth);
      const PlaneRow least = tuning_.least_cosine * (across.square() + down.square()).sqrt();
      float* plane = planes_.row(row).data();
      for (const auto& [cosine, sine] : headings_) {
        const PlaneRow along = cosine * across + sine * down;
        Eigen::Map<PlaneRow>{plane} = (along - least).max(0.0F);
        Eigen::Map<PlaneRow>{plane + kPlaneWidth} = (-along - least).max(0.0F);
        plane += 2 * kPlaneWidth;
      }
    }
  }

  void pool(View features) {
    multiply(down_, 0, planes_, bands_);
    multiply(Eigen::Map<const Matrix>(bands_.data(), cells_.rows(), kPlaneWidth), across_, cells_);
    // Whole blocks are quicker to copy. Each ends in zeros, which the next overwrites.
    packed_.tail<kColumnBlock>().setZero();
    for (int row = 0; row < cells_.rows(); ++row)
      packed_.segment<kColumnBlock>(row * tuning_.cells) = cells_.row(row).head<kColumnBlock>();
    float* values = features.data();
    for (Eigen::Index at = 0; at < features.size(); ++at) values[at] = std::sqrt(packed_[at]);
    normalize_rows(features);
  }

 private:
  ImageTuning tuning_;
  std::vector<std::array<float, 2>> headings_;  // a cosine and a sine for each pair of opposite directions
  Matrix across_;
  SparseRows down_;
  Matrix planes_;  // pixel rows by (plane, pixel column)
  Matrix bands_;   // cell rows by (plane, pixel column)
  Matrix cells_;   // (cell row, plane) by cell column
  RowVector packed_;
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
  return padded(histograms ? tuning.cells * tuning.cells * (tuning.directions + colour_planes(shape))
                           : kCanvasSide * kCanvasSide);
}

Matrix ImageEncoder::encode(const Images& images, std::span<const int> rows,
                            std::optional<std::uint64_t> jitter_seed) const {
  const Painter painter(shape);
  const int colours = colour_planes(shape);
  const float brightness = straighten ? tuning.stroke_brightness : tuning.brightness;
  Histograms edges(tuning, colours);
  Matrix features(rows.size(), width());
  for (int index = 0; index < features.rows(); ++index) {
    Canvas grey = Canvas::Zero();
    for (int colour = 0; colour < colours; ++colour) {
      Canvas canvas = painter.paint(images.image(rows[index]), colour, invert);
      if (straighten) canvas = pate::straighten(canvas, tuning.most_slant);
      if (jitter_seed) canvas = jitter(canvas, Dice(Dice(*jitter_seed + rows[index]).next()));
      if (histograms) edges.set_colour(colour, brightness * canvas);
      grey += canvas * (1 / static_cast<float>(colours));
    }
    if (histograms) {
      edges.set_edges(grey);
      edges.pool(features.row(index));
    } else {
      const auto pixels = grey.leftCols<kCanvasSide>();
      Eigen::Map<Matrix>(features.row(index).data(), kCanvasSide, kCanvasSide) =
          (pixels < tuning.faint).select(0.0F, pixels);
    }
  }
  return features;
}

}  // namespace pate
