#pragma once

#include <optional>

#include "learning/canvas.h"

namespace pate {

// How an image becomes numbers. Each image is encoded from its own pixels alone.
struct ImageEncoder {
  ImageShape shape;
  bool invert = false;      // dark ink on light paper
  bool straighten = false;  // strokes on a blank ground, such as handwriting
  bool histograms = true;   // gradient histograms; otherwise plain pixels

  // Chooses `invert` and `straighten` to suit these images.
  static ImageEncoder suited_to(const Images& images);

  [[nodiscard]] int width() const;

  // With a seed, each image is jittered first.
  [[nodiscard]] Matrix encode(const Images& images, std::span<const int> rows,
                              std::optional<std::uint64_t> jitter_seed = std::nullopt) const;
};

}  // namespace pate
