#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/text.h"

namespace pate {

struct ImageShape {
  int height = 0;
  int width = 0;
  int channels = 1;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(height) * width * channels; }
  [[nodiscard]] std::string text() const {
    return concat(height, "×", width, channels > 1 ? concat("×", channels) : "");
  }
  bool operator==(const ImageShape&) const = default;
};

// Pixels from 0 to 255, row by row, with a pixel's channels together.
struct Images {
  ImageShape shape;
  std::vector<std::uint8_t> pixels;

  [[nodiscard]] int count() const {
    return pixels.empty() ? 0 : static_cast<int>(pixels.size() / shape.size());
  }
  [[nodiscard]] std::span<const std::uint8_t> image(int index) const {
    return std::span(pixels).subspan(index * shape.size(), shape.size());
  }
  [[nodiscard]] Images select(std::span<const int> rows) const {
    Images chosen{shape, {}};
    chosen.pixels.reserve(rows.size() * shape.size());
    for (const int row : rows)
      chosen.pixels.insert(chosen.pixels.end(), image(row).begin(), image(row).end());
    return chosen;
  }
};

}  // namespace pate
