#include "native/output_files.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>

#include "native/console.h"
#include "native/descriptor.h"

namespace pate {
namespace {

fs::path folder_of(const fs::path& path) { return fs::absolute(path).lexically_normal().parent_path(); }

void write_and_sync(const fs::path& path, std::string_view bytes, mode_t mode) {
  const Descriptor file(path, O_WRONLY | O_CREAT | O_EXCL, mode);
  while (!bytes.empty()) bytes.remove_prefix(file.checked(write(file.number(), bytes.data(), bytes.size())));
  file.sync();
}

void sync_folder(const fs::path& folder) { Descriptor(folder, O_RDONLY | O_DIRECTORY).sync(); }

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
  std::error_code ignored;
  while (!fs::exists(folder, ignored)) folder = folder.parent_path();
  if (!fs::is_directory(folder))
    refuse("cannot write to ", target.string(), ": ", folder.string(), " is not a folder");
  try {
    const Uninterrupted whole;
    const Staging trial(folder);
  } catch (const std::system_error& error) {
    refuse("cannot write to ", target.string(), ": ", error.code().message());
  }
}

void stage_folder(const fs::path& folder, const Files& files, mode_t mode) {
  fs::create_directories(folder);
  for (const auto& [name, bytes] : files) write_and_sync(folder / name, bytes, mode);
  sync_folder(folder);
}

}  // namespace

void write_private_file(const fs::path& path, std::string_view bytes) {
  const Uninterrupted whole;
  const Staging staging(folder_of(path));
  write_and_sync(staging / path.filename(), bytes, 0600);
  fs::rename(staging / path.filename(), path);
  sync_folder(folder_of(path));
}

void require_new_file(const fs::path& path) {
  if (std::error_code ignored; fs::exists(path, ignored))
    refuse(path.string(), " already exists. Choose another --out");
  require_writable(folder_of(path));
}

OutputFolder::OutputFolder(fs::path folder) : folder_(std::move(folder)) {
  for (int number = 1; folder_.empty(); ++number) {
    const fs::path name = number == 1 ? "pate-out" : concat("pate-out-", number);
    if (!fs::exists(name)) folder_ = name;
  }
  if (std::error_code ignored; fs::exists(release(), ignored)) {
    refuse(release().string(), " already exists, and a release is never overwritten. Choose another --out");
  }
  require_writable(for_holder());
  require_writable(folder_);
}

void OutputFolder::publish(const Files& release_files, const Files& holder_files) const {
  const Uninterrupted whole;
  const Staging staging(folder_);
  stage_folder(staging / "release", release_files, 0666);
  stage_folder(staging / "private", holder_files, 0600);

  // Renaming onto a folder that has files fails, so of two runs at once only one gets here.
  fs::rename(staging / "release", release());
  try {
    if (!holder_files.empty()) {
      fs::create_directory(for_holder());
      fs::permissions(for_holder(), fs::perms::owner_all);
    }
    for (const auto& [name, bytes] : holder_files)
      fs::rename(staging / "private" / name, for_holder() / name);
    sync_folder(folder_);
  } catch (...) {
    fs::rename(release(), staging / "release");
    throw;
  }
}

}  // namespace pate
