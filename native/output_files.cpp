#include "native/output_files.h"

#include <sys/stat.h>

#include "native/console.h"
#include "native/descriptor.h"

namespace pate {
namespace {

fs::path folder_of(const fs::path& path) { return fs::absolute(path).parent_path(); }

}  // namespace

Staging::Staging(const fs::path& inside) {
  fs::create_directories(inside);
  std::string name = inside / ".pate-partial-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot write in " + inside.string());
  path_ = name;
}

Staging::~Staging() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

fs::path nearest_folder(const fs::path& path) {
  fs::path folder = fs::absolute(path);
  while (!is_taken(folder)) folder = folder.parent_path();
  return folder;
}

void sync_folder(const fs::path& folder) { Descriptor(folder, O_RDONLY | O_DIRECTORY).sync(); }

void write_and_sync(const fs::path& path, std::string_view bytes, mode_t mode) {
  const Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL, mode);
  while (!bytes.empty()) bytes.remove_prefix(file.checked(write(file.number(), bytes.data(), bytes.size())));
  file.sync();
}

bool move_unless_taken(const fs::path& from, const fs::path& to) {
  std::error_code failure;
  fs::rename(from, to, failure);
  if (failure && !is_taken(to)) throw std::system_error(failure);
  if (!failure) sync_folder(folder_of(to));
  return !failure;
}

// Some file systems refuse chmod, so the mode is given to mkdir.
void make_private_folder(const fs::path& folder) {
  if (is_taken(folder)) return;
  std::error_code failure;
  fs::create_directories(folder_of(folder), failure);
  if (!failure && mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST)
    failure.assign(errno, std::generic_category());
  if (failure) throw std::system_error(failure, "cannot make " + folder.string());
}

void write_private_file(const fs::path& path, std::string_view bytes) {
  const Uninterrupted whole;
  try {
    const Staging staging(folder_of(path));
    write_and_sync(staging / path.filename(), bytes, 0600);
    fs::rename(staging / path.filename(), path);
    sync_folder(folder_of(path));
  } catch (const std::system_error& error) {
    throw std::system_error(error.code(),
                            "cannot write " + path.string());  // the staging folder means nothing to the user
  }
}

void require_writable(const fs::path& target) {
  const fs::path folder = nearest_folder(target);
  if (std::error_code ignored; !fs::is_directory(folder, ignored))
    refuse("not_folder", "cannot write to {}: {} is not a folder", target.string(), folder.string());
  try {
    const Uninterrupted whole;
    const Staging trial(folder);
    write_and_sync(trial / "trial", "\n", 0600);
    fs::rename(trial / "trial", trial / "renamed");
    sync_folder(folder);
  } catch (const std::system_error& error) {
    refuse("cannot_write", "cannot write to {}: {}", target.string(), error.code().message());
  }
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

}  // namespace pate
