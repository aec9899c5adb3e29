#pragma once

#include "formats/reader.h"

namespace pate {

// Refuses a file that starts as a well-known format does which we do not read, and says what it is.
void refuse_other_formats(Reader& reader);

}  // namespace pate
