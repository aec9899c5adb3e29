#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace pate {

// How a file system says that it has no such operation.
inline bool is_unsupported(int error) { return error == EINVAL || error == EOPNOTSUPP || error == ENOSYS; }

// An open file. The standard library's streams can neither sync nor lock one.
class Descriptor {
 public:
  Descriptor(std::filesystem::path path, int flags, mode_t mode = 0600)
      : path_(std::move(path)), number_(checked(open(path_.c_str(), flags | O_CLOEXEC, mode))) {}
  ~Descriptor() { close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void sync() const {
    if (const int result = fsync(number_); !is_unsupported(errno)) checked(result);
  }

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
