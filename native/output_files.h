#pragma once

#include <filesystem>

#include "api/release_files.h"

// Every file is written in full under another name and then renamed, so none is ever seen half-written.
namespace pate {

namespace fs = std::filesystem;

// Readable by its owner alone.
void write_private_file(const fs::path& path, std::string_view bytes);

// Refuses, before anything is spent, a file that exists or a folder that cannot be written to.
void require_new_file(const fs::path& path);

// The first of STEM, STEM-2, STEM-3, ... that the current folder lacks.
fs::path first_free_name(std::string_view stem, std::string_view extension = {});

// DIR/release and DIR/private. It is checked when made, before anything is spent.
class OutputFolder {
 public:
  // An empty path means the first free one of pate-out, pate-out-2, ...
  explicit OutputFolder(const fs::path& folder);

  // All of the files or none. Never replaces an earlier release.
  void publish(const Files& release, const Files& for_holder);

  [[nodiscard]] fs::path release() const { return folder_ / "release"; }
  [[nodiscard]] fs::path for_holder() const { return folder_ / "private"; }

 private:
  void require_unused() const;
  [[nodiscard]] bool try_to_publish(const Files& release, const Files& for_holder) const;

  bool is_numbered_;
  fs::path folder_;
};

}  // namespace pate
