#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

namespace pate {

// An open file. The standard library's streams can neither sync nor lock one.
class Descriptor {
 public:
  Descriptor(std::filesystem::path path, int flags, mode_t mode = 0600)
      : path_(std::move(path)), number_(checked(open(path_.c_str(), flags | O_CLOEXEC, mode))) {}
  ~Descriptor() { close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] int number() const { return number_; }
  void sync() const { checked(fsync(number_)); }

  // Throws if a system call on this file failed.
  template <typename Result>
  Result checked(Result result) const {
    if (result < 0) throw std::system_error(errno, std::generic_category(), "cannot write " + path_.string());
    return result;
  }

 private:
  std::filesystem::path path_;
  int number_;
};

}  // namespace pate
