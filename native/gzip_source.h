#pragma once

#include "formats/reader.h"

namespace pate {

// What `packed` unpacks to. zlib's own reader passes over whatever follows the last member, which would lose
// rows without a word.
Reader::Source gunzip(Reader packed);

}  // namespace pate
