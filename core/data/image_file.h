#pragma once

#include <optional>

#include "base/images.h"
#include "formats/array.h"

namespace pate {

// The values that stand for black and white.
struct PixelRange {
  double low = 0;
  double high = 255;
};

// Refuses a shape that is neither, or is past the limits.
void require_images_or_table(const Array& header);

// The shape of the images in this array, if it plainly holds images. Rows of flattened squares count when
// neighbouring values go together as pixels do. It looks at the values, so it is not for private files.
std::optional<ImageShape> image_shape_of(const Array& array);

// The range that this array uses. It looks at every row, so it is not for private files.
PixelRange pixel_range_of(const Array& array);

// Refuses another shape. A value far outside the range is refused too, since the range is then likely wrong.
Images to_images(Array array, ImageShape shape, PixelRange range);

}  // namespace pate
