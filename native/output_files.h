#pragma once

#include <filesystem>

#include "pipeline/release_files.h"

// Every file is written in full under another name and then renamed, so none is ever seen half-written.
namespace pate {

namespace fs = std::filesystem;

// Readable by its owner alone.
void write_private_file(const fs::path& path, std::string_view bytes);

// Refuses, before anything is spent, a file that exists or a folder that cannot be written to.
void require_new_file(const fs::path& path);

// DIR/release and DIR/private. It is checked when made, before anything is spent.
class OutputFolder {
 public:
  // An empty path means the first free one of pate-out, pate-out-2, ...
  explicit OutputFolder(fs::path folder);

  // All of the files or none. Never replaces an earlier release.
  void publish(const Files& release, const Files& for_holder) const;

  [[nodiscard]] fs::path release() const { return folder_ / "release"; }
  [[nodiscard]] fs::path for_holder() const { return folder_ / "private"; }

 private:
  fs::path folder_;
};

}  // namespace pate
