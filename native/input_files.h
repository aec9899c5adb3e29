#pragma once

#include <filesystem>

#include "formats/reader.h"

namespace pate {

namespace fs = std::filesystem;

// Gzipped or not.
Reader open_reader(const fs::path& path);

// Something that is installed with the command, such as "mnist".
fs::path installed(std::string_view name);

}  // namespace pate
