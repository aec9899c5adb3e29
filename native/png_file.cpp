#include "native/png_file.h"

#include <png.h>

#include <stdexcept>

namespace pate {
namespace {

Images contact_sheet(const Images& images, int columns, int zoom) {
  constexpr std::uint8_t kPaper = 255;
  const int gap = 2 * zoom;
  const int height = images.shape.height * zoom;
  const int width = images.shape.width * zoom;
  const int rows = (images.count() + columns - 1) / columns;
  const ImageShape shape{gap + rows * (height + gap), gap + columns * (width + gap)};
  Images sheet{shape, std::vector(shape.size(), kPaper)};
  for (int index = 0; index < images.count(); ++index) {
    const int top = gap + index / columns * (height + gap);
    const int left = gap + index % columns * (width + gap);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x)
        sheet.pixels[(top + y) * shape.width + left + x] =
            images.image(index)[y / zoom * images.shape.width + x / zoom];
    }
  }
  return sheet;
}

}  // namespace

std::string contact_sheet_png(const Images& images, int columns, int zoom) {
  const Images sheet = contact_sheet(images, columns, zoom);
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = sheet.shape.width;
  png.height = sheet.shape.height;
  png.format = PNG_FORMAT_GRAY;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, 0);
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, sheet.pixels.data(), 0, nullptr) == 0)
    throw std::runtime_error(concat("cannot make the PNG: ", png.message));
  bytes.resize(size);
  return bytes;
}

}  // namespace pate
