#include "native/output_files.h"

#include <fcntl.h>
#include <unistd.h>

#include "native/console.h"
#include "native/descriptor.h"

namespace pate {
namespace {

constexpr std::string_view kDefaultFolder = "pate-out";

fs::path folder_of(const fs::path& path) { return fs::absolute(path).parent_path(); }

void sync_folder(const fs::path& folder) { Descriptor(folder, O_RDONLY | O_DIRECTORY).sync(); }

// A link to nowhere takes its name too.
bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

// Renaming onto a folder that has files fails, so of two runs at once only one succeeds.
bool move_unless_taken(const fs::path& from, const fs::path& to) {
  std::error_code failure;
  fs::rename(from, to, failure);
  if (failure && !is_taken(to)) throw std::system_error(failure);
  if (!failure) sync_folder(folder_of(to));
  return !failure;
}

// Runs `write`, and blames any failure on `target`, since the staging folder means nothing to the user.
template <typename Write>
auto writing(const fs::path& target, const Write& write) {
  const Uninterrupted whole;
  try {
    return write();
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write " + target.string());
  }
}

void write_and_sync(const fs::path& path, std::string_view bytes, mode_t mode) {
  const Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL, mode);
  while (!bytes.empty()) bytes.remove_prefix(file.checked(write(file.number(), bytes.data(), bytes.size())));
  file.sync();
}

// A private folder, on the same file system as the files that will be moved out of it.
class Staging {
 public:
  explicit Staging(const fs::path& inside) {
    fs::create_directories(inside);
    std::string name = inside / ".pate-partial-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), "cannot write in " + inside.string());
    }
    path_ = name;
  }
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

void require_writable(const fs::path& target) {
  fs::path folder = fs::absolute(target);
  while (!is_taken(folder)) folder = folder.parent_path();
  if (std::error_code ignored; !fs::is_directory(folder, ignored))
    refuse("not_folder", "cannot write to {}: {} is not a folder", target.string(), folder.string());
  try {
    const Uninterrupted whole;
    const Staging trial(folder);
  } catch (const std::system_error& error) {
    refuse("cannot_write", "cannot write to {}: {}", target.string(), error.code().message());
  }
}

void stage_folder(const fs::path& folder, const Files& files, mode_t mode) {
  fs::create_directories(folder);
  for (const auto& [name, bytes] : files) write_and_sync(folder / name, bytes, mode);
  sync_folder(folder);
}

}  // namespace

void write_private_file(const fs::path& path, std::string_view bytes) {
  writing(path, [&] {
    const Staging staging(folder_of(path));
    write_and_sync(staging / path.filename(), bytes, 0600);
    fs::rename(staging / path.filename(), path);
    sync_folder(folder_of(path));
  });
}

void require_new_file(const fs::path& path) {
  if (is_taken(path)) refuse("file_exists", "{} already exists. Choose another {@out}", path.string());
  if (!path.has_filename()) refuse("out_not_file", "{@out} must name a file, not a folder");
  require_writable(folder_of(path));
}

fs::path first_free_name(std::string_view stem, std::string_view extension) {
  fs::path name = concat(stem, extension);
  for (int number = 2; is_taken(name); ++number) name = concat(stem, '-', number, extension);
  return name;
}

OutputFolder::OutputFolder(const fs::path& folder)
    : is_numbered_(folder.empty()), folder_(folder.has_filename() ? folder : folder.parent_path()) {
  if (is_numbered_) folder_ = first_free_name(kDefaultFolder);
  if (!is_numbered_) require_unused();
  require_writable(folder_);
}

void OutputFolder::require_unused() const {
  for (const fs::path& path : {release(), for_holder()}) {
    if (is_taken(path))
      refuse("release_exists", "{} already exists, and is never overwritten. Choose another {@out}",
             path.string());
  }
}

bool OutputFolder::try_to_publish(const Files& release_files, const Files& holder_files) const {
  const bool is_new = is_numbered_ || !is_taken(folder_);
  const Staging staging(is_new ? folder_of(folder_) : folder_);
  const fs::path whole = staging / "whole";
  stage_folder(whole / "release", release_files, 0666);
  if (!holder_files.empty()) {
    stage_folder(whole / "private", holder_files, 0600);
    fs::permissions(whole / "private", fs::perms::owner_all);
  }
  sync_folder(whole);
  if (is_new && move_unless_taken(whole, folder_)) return true;
  if (is_numbered_) return false;

  // Into a folder that exists it takes two steps. The release goes last, so it is never there without the
  // rest.
  if (!holder_files.empty() && !move_unless_taken(whole / "private", for_holder())) return false;
  if (move_unless_taken(whole / "release", release())) return true;
  if (!holder_files.empty()) fs::rename(for_holder(), whole / "private");
  return false;
}

void OutputFolder::publish(const Files& release_files, const Files& holder_files) {
  while (!writing(folder_, [&] { return try_to_publish(release_files, holder_files); })) {
    if (!is_numbered_)
      refuse("release_taken", "another run has written to {}, and a release is never overwritten",
             folder_.string());
    folder_ = first_free_name(kDefaultFolder);
  }
}

}  // namespace pate
