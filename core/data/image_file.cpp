#include "data/image_file.h"

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "base/limits.h"

namespace pate {
namespace {

bool has_channels_first(const Array& array) {
  return array.shape.size() == 4 && array.shape[1] <= 4 && array.shape[3] > 4;
}

// By the header alone.
std::optional<ImageShape> declared_shape(const Array& array) {
  const auto size = [&](std::size_t axis) { return static_cast<int>(array.shape[axis]); };
  if (has_channels_first(array)) return ImageShape{size(2), size(3), size(1)};
  if (array.shape.size() >= 3) return ImageShape{size(1), size(2), array.shape.size() == 4 ? size(3) : 1};
  if (array.shape.size() == 1) return std::nullopt;
  const auto side = static_cast<int>(std::lround(std::sqrt(size(1))));
  return side * side == size(1) ? std::optional(ImageShape{side, side, 1}) : std::nullopt;
}

// From one image to the next, a pixel changes much as the one below it does. Other features do not.
bool varies_like_pixels(const Array& array, ImageShape shape) {
  double together = 0;
  double alone = 0;
  const auto change = [&](std::size_t at) { return array[at] - array[at - shape.size()]; };
  for (std::size_t at = shape.size(); at + shape.width < std::min(array.size(), 200 * shape.size()); ++at) {
    together += change(at) * change(at + shape.width);
    alone += change(at) * change(at);
  }
  return together > 0.3 * alone;
}

}  // namespace

void require_images_or_table(const Array& header) {
  const auto shape = declared_shape(header);
  if (!shape) {
    if (header.shape.size() != 2)
      refuse("array_not_records", "expected images or a table, but the array is {}", header.shape_text());
    require_range({"column_count", "the number of columns"}, static_cast<double>(header.shape[1]), 1,
                  limits::kColumns);
    return;
  }
  require_range({"image_height", "the height of an image"}, shape->height, 1, limits::kImageSide);
  require_range({"image_width", "the width of an image"}, shape->width, 1, limits::kImageSide);
  require_range({"channel_count", "the number of channels of an image"}, shape->channels, 1, 4);
}

std::optional<ImageShape> image_shape_of(const Array& array) {
  require_images_or_table(array);
  const auto shape = declared_shape(array);
  if (!shape || (array.shape.size() == 2 && (shape->width < 8 || !varies_like_pixels(array, *shape)))) {
    return std::nullopt;
  }
  return shape;
}

PixelRange pixel_range_of(const Array& array) {
  if (array.holds_bytes()) return {};
  PixelRange seen{0, 0};
  for (std::size_t at = 0; at < array.size(); ++at) {
    if (std::isfinite(array[at])) seen = {std::min(seen.low, array[at]), std::max(seen.high, array[at])};
  }
  if (seen.low < 0 || seen.high > 255) return seen;
  return {0, seen.high <= 1 ? 1.0 : 255.0};
}

Images to_images(Array array, ImageShape shape, PixelRange range) {
  if (declared_shape(array) != shape) {
    refuse("image_shape", "mismatched shape: expected images of {}, but the array is {}", shape.text(),
           array.shape_text());
  }
  const bool channels_first = has_channels_first(array);
  if (array.holds_bytes() && range.low == 0 && range.high == 255 && !channels_first) {
    return {shape, std::move(array.bytes)};
  }
  Images images{shape, std::vector<std::uint8_t>(array.size())};
  const std::size_t plane = shape.size() / shape.channels;
  for (std::size_t from = 0; from < array.size(); ++from) {
    const double level = (array[from] - range.low) / (range.high - range.low);
    if (!(level >= -1 && level <= 2)) {
      refuse("pixel_outside",
             "image {} holds the value {}, but pixels run from {} to {}. Give the real range with "
             "{@pixel_range=LOW,HIGH}",
             from / shape.size(), array[from], range.low, range.high);
    }
    const std::size_t within = channels_first ? from % shape.size() : 0;
    const std::size_t to =
        channels_first ? from - within + within % plane * shape.channels + within / plane : from;
    images.pixels[to] = static_cast<std::uint8_t>(std::nearbyint(std::clamp(level, 0.0, 1.0) * 255));
  }
  return images;
}

}  // namespace pate
