#pragma once

#include "formats/reader.h"
#include "privacy/guarantee.h"

// privacy.json
namespace pate {

std::string write_guarantee(const Guarantee& guarantee);
Guarantee read_guarantee(Reader& reader);

}  // namespace pate
