#pragma once

#include "api/release_files.h"
#include "native/descriptor.h"
#include "native/output_files.h"

namespace pate {

// DIR/release and DIR/private. All that could stop them being written is tried before anything is spent.
class OutputFolder {
 public:
  // An empty path means the first free one of pate-out, pate-out-2, ... `ledger` may be empty.
  OutputFolder(const fs::path& folder, const fs::path& ledger);
  ~OutputFolder();
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;

  // Holds this much of the disk until the files are written.
  void reserve(std::int64_t bytes);

  // All of the files or none. It never replaces an earlier release. If they cannot be put here, they are
  // saved elsewhere and the error says where.
  void publish(const Files& release, const Files& for_holder);

  [[nodiscard]] const fs::path& path() const { return folder_; }
  [[nodiscard]] fs::path release() const { return folder_ / "release"; }
  [[nodiscard]] fs::path for_holder() const { return folder_ / "private"; }

 private:
  void claim();
  [[nodiscard]] bool try_to_publish(const Files& release, const Files& for_holder) const;

  bool is_numbered_;
  fs::path folder_;
  std::optional<Descriptor> claim_;
  std::optional<Descriptor> reserved_;
};

// Prints a result that has been paid for. If it cannot, the result is saved and the error says where.
void deliver(std::string_view text);

}  // namespace pate
