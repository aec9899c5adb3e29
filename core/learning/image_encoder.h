#pragma once

#include <optional>

#include "learning/canvas.h"

namespace pate {

// Chosen by `make bench ONLY=images`. A model keeps the values that it was trained with.
struct ImageTuning {
  float most_slant = 1;  // that straightening takes away
  float faint =
      0.25F;      // plain pixels below this are the halo of straightening, and become zeros that cost nothing
  int cells = 7;  // a side; at most kColumnBlock
  int directions = 12;         // even
  float window_deviation = 2;  // of the Gaussian that pools a cell, in pixels
  float window_radius = 5;
  float least_cosine = 0.86F;        // of the widest angle at which an edge counts toward a direction
  float brightness = 0.05F;          // its weight beside the edges
  float stroke_brightness = 0.005F;  // a stroke means the same however thick it is
};

// How an image becomes numbers. Each image is encoded from its own pixels alone.
struct ImageEncoder {
  ImageShape shape;
  bool invert = false;      // dark ink on light paper
  bool straighten = false;  // strokes on a blank ground, such as handwriting
  bool histograms = true;   // gradient histograms; otherwise plain pixels

  ImageTuning tuning{};

  // Chooses `invert` and `straighten` to suit these images.
  static ImageEncoder suited_to(const Images& images);

  [[nodiscard]] int width() const;

  // With a seed, each image is jittered first.
  [[nodiscard]] Matrix encode(const Images& images, std::span<const int> rows,
                              std::optional<std::uint64_t> jitter_seed = std::nullopt) const;
};

}  // namespace pate
