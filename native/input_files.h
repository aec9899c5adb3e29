#pragma once

#include <filesystem>

#include "api/request.h"

namespace pate {

namespace fs = std::filesystem;

// Gzipped or not.
Reader open_reader(const fs::path& path);

// Up to `most` bytes, as they lie; nothing if there is no such file. Opening a file asks a network file
// system afresh, as stat does not.
std::optional<std::string> read_file(const fs::path& path, std::size_t most = limits::kLedgerBytes);

Input input_at(const std::string& path);

// The same for every way of naming one file. A pipe has no real path.
fs::path real_path(const fs::path& path);

// "mnist", or a folder laid out like it: the training images and labels, then the test images and labels.
std::vector<Input> dataset_files(const std::string& name);
bool names_bundled_mnist(const Request& request);

// Something that is installed with the command, such as "mnist".
fs::path installed(std::string_view name);

}  // namespace pate
