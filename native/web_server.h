#pragma once

#include <filesystem>
#include <functional>
#include <string>

namespace pate {

// Serves the files in `folder` to this machine alone, until the process ends. Port 0 takes any free one.
// `on_ready` gets the address once it answers.
void serve_folder(const std::filesystem::path& folder, int port,
                  const std::function<void(const std::string& address)>& on_ready);

}  // namespace pate
