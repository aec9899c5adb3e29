#pragma once

#include <sys/types.h>

#include <filesystem>

// Every file is written in full under another name and then renamed, so none is ever seen half-written.
namespace pate {

namespace fs = std::filesystem;

// Readable by its owner alone.
void write_private_file(const fs::path& path, std::string_view bytes);

// If it is absent. The folders above it are made as usual.
void make_private_folder(const fs::path& folder);

// These refuse, before anything is spent, a file that exists or a place that cannot be written to.
void require_new_file(const fs::path& path);
void require_writable(const fs::path& target);

// The first of STEM, STEM-2, STEM-3, ... that the current folder lacks.
fs::path first_free_name(std::string_view stem, std::string_view extension = {});

// A link to nowhere takes its name too.
bool is_taken(const fs::path& path);

// The path itself, or the nearest above it that exists.
fs::path nearest_folder(const fs::path& path);

void write_and_sync(const fs::path& path, std::string_view bytes, mode_t mode);
void sync_folder(const fs::path& folder);

// Renaming onto a folder that has files fails, so of two runs at once only one succeeds.
bool move_unless_taken(const fs::path& from, const fs::path& to);

// A private folder, on the same file system as the files that will be moved out of it.
class Staging {
 public:
  explicit Staging(const fs::path& inside);
  ~Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

}  // namespace pate
