#include "native/output_folder.h"

#include <sys/file.h>

#include "native/console.h"
#include "native/input_files.h"
#include "native/ledger_store.h"

namespace pate {
namespace {

constexpr std::string_view kDefaultFolder = "pate-out";

bool lies_within(const fs::path& inner, const fs::path& outer) {
  const fs::path way = real_path(inner).lexically_relative(real_path(outer));
  return !way.empty() && *way.begin() != "..";
}

void stage(const fs::path& whole, const Files& release_files, const Files& holder_files) {
  const auto write_all = [](const fs::path& folder, const Files& files, mode_t mode) {
    for (const auto& [name, bytes] : files) write_and_sync(folder / name, bytes, mode);
    sync_folder(folder);
  };
  fs::create_directories(whole / "release");
  write_all(whole / "release", release_files, 0666);
  if (!holder_files.empty()) {
    make_private_folder(whole / "private");
    write_all(whole / "private", holder_files, 0600);
  }
  sync_folder(whole);
}

// The budget is spent, so the result goes wherever `save` can put it.
template <typename Save>
[[noreturn]] void rescue(const std::string& failure, const Save& save) {
  for (const auto place :
       {+[] { return state_folder() / "rescued"; }, +[] { return fs::temp_directory_path(); }}) {
    std::string folder;
    try {
      make_private_folder(place());
      folder = place() / "pate-XXXXXX";
      if (mkdtemp(folder.data()) == nullptr) continue;
      save(folder);
    } catch (const std::system_error&) {
      std::error_code ignored;
      fs::remove_all(folder, ignored);
      continue;
    }
    throw std::runtime_error(concat(failure, ". The result was paid for, so it is saved in ", folder));
  }
  throw std::runtime_error(failure);
}

}  // namespace

OutputFolder::OutputFolder(const fs::path& folder, const fs::path& ledger)
    : is_numbered_(folder.empty()), folder_(folder.has_filename() ? folder : folder.parent_path()) {
  if (is_numbered_) folder_ = first_free_name(kDefaultFolder);
  if (!ledger.empty() &&
      (lies_within(ledger, release()) || lies_within(ledger, for_holder()) || lies_within(folder_, ledger)))
    refuse("ledger_in_output", "{@ledger} must not be where the release will be written, in {}",
           folder_.string());
  require_writable(folder_);
  if (is_numbered_) return;
  claim();
  for (const fs::path& path : {release(), for_holder()}) {
    if (!is_taken(path)) continue;
    fs::remove(claim_->path());
    refuse("release_exists", "{} already exists, and is never overwritten. Choose another {@out}",
           path.string());
  }
}

OutputFolder::~OutputFolder() {
  remove_on_signal({});
  if (std::error_code ignored; claim_) fs::remove(claim_->path(), ignored);
}

// Of several runs with one folder, all but one must stop before they spend.
void OutputFolder::claim() {
  claim_.emplace(
      nearest_folder(folder_) / (".pate-claim-" + hexadecimal(fingerprint(real_path(folder_).string()))),
      O_RDWR | O_CREAT);
  if (flock(claim_->number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    refuse("release_claimed",
           "another run is writing to {}, and a release is never overwritten. Choose another {@out}",
           folder_.string());
  remove_on_signal(claim_->path());
}

void OutputFolder::reserve(std::int64_t bytes) {
  try {
    const Uninterrupted whole;
    const Staging staging(nearest_folder(folder_));
    reserved_.emplace(staging / "room", O_WRONLY | O_CREAT | O_EXCL);
    if (const int error = posix_fallocate(reserved_->number(), 0, bytes);
        error != 0 && !is_unsupported(error))
      throw std::system_error(error, std::generic_category());
  } catch (const std::system_error& error) {
    refuse("no_room", "cannot write to {}, which needs up to {:.2} MB: {}. Nothing was spent",
           folder_.string(), static_cast<double>(bytes) / 1e6, error.code().message());
  }
}

bool OutputFolder::try_to_publish(const Files& release_files, const Files& holder_files) const {
  const Uninterrupted uninterrupted;
  const bool is_new = is_numbered_ || !is_taken(folder_);
  const Staging staging(is_new ? fs::absolute(folder_).parent_path() : folder_);
  const fs::path whole = staging / "whole";
  stage(whole, release_files, holder_files);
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
  reserved_.reset();
  const auto save = [&](const fs::path& folder) { stage(folder, release_files, holder_files); };
  try {
    while (!try_to_publish(release_files, holder_files)) {
      if (!is_numbered_)
        rescue(concat("something else has written to ", folder_.string(),
                      ", and a release is never overwritten"),
               save);
      folder_ = first_free_name(kDefaultFolder);
    }
  } catch (const std::system_error& error) {
    rescue(concat("cannot write ", folder_.string(), ": ", error.code().message()), save);
  }
}

void deliver(std::string_view text) {
  try {
    print(text);
  } catch (const std::system_error& error) {
    rescue(error.what(), [&](const fs::path& folder) { write_and_sync(folder / "result.txt", text, 0600); });
  }
}

}  // namespace pate
