#pragma once

#include <array>

#include "learning/canvas.h"

namespace pate {

inline constexpr ImageShape kPictureShape{kCanvasSide, kCanvasSide, 1};

// 28 by 28 pixels, row by row: 0 is the ground and 255 is ink.
using Picture = std::array<std::uint8_t, std::size_t{kCanvasSide} * kCanvasSide>;

// A few random pen strokes.
Picture doodle(Dice& dice);

// Pearson's, over the pixels; 0 if either picture is blank.
double correlation(const Picture& a, const Picture& b);

Images images_of(std::span<const Picture> pictures);

}  // namespace pate
