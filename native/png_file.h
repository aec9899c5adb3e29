#pragma once

#include "base/images.h"

namespace pate {

// The bytes of a PNG file that shows grey images in rows of `columns`, each pixel `zoom` times as wide.
std::string contact_sheet_png(const Images& images, int columns, int zoom);

}  // namespace pate
