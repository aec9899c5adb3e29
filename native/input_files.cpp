#include "native/input_files.h"

#include <sys/stat.h>

#include <cstring>
#include <memory>

#include "base/errors.h"
#include "native/descriptor.h"
#include "native/gzip_source.h"

namespace pate {
namespace {

Reader plain_reader(const fs::path& path) {
  const auto file = std::make_shared<const Descriptor>(path, O_RDONLY);
  struct stat status {};
  file->checked(fstat(file->number(), &status));
  if (S_ISDIR(status.st_mode)) refuse("is_folder", "{}: this is a folder, not a file", path.string());
  return {path.string(),
          [file](std::span<char> buffer) -> std::size_t {
            const ssize_t size = read(file->number(), buffer.data(), buffer.size());
            if (size < 0) refuse("cannot_read", "it cannot be read: {}", std::strerror(errno));
            return size;
          },
          S_ISREG(status.st_mode) ? std::optional<std::uint64_t>(status.st_size) : std::nullopt};
}

}  // namespace

Reader open_reader(const fs::path& path) {
  try {
    Reader reader = plain_reader(path);
    if (!reader.peek(2).starts_with("\x1F\x8B")) return reader;
    return {path.string(), gunzip(std::move(reader))};
  } catch (const std::system_error& error) {
    refuse("cannot_open", "{}: {}", path.string(), error.code().message());
  }
}

std::optional<std::string> read_file(const fs::path& path, std::size_t most) {
  try {
    std::string bytes;
    plain_reader(path).append_to(bytes, most);
    return bytes;
  } catch (const std::system_error& error) {
    if (error.code() == std::errc::no_such_file_or_directory) return std::nullopt;
    refuse("cannot_open", "{}: {}", path.string(), error.code().message());
  }
}

fs::path real_path(const fs::path& path) {
  std::error_code failed;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), failed);
  return failed ? fs::absolute(path) : real;
}

Input input_at(const std::string& path) {
  std::error_code ignored;
  return {path, [path] { return open_reader(path); },
          fs::is_regular_file(path, ignored) ? real_path(path).string() : ""};
}

std::vector<Input> dataset_files(const std::string& name) {
  const fs::path folder = name == "mnist" ? installed("mnist") : fs::path(name);
  if (name == "mnist" && !fs::is_directory(folder))
    refuse("mnist_missing", "MNIST is not at {}. In a checkout, make mnist fetches it", folder.string());
  if (!fs::is_directory(folder))
    refuse("dataset_unknown", "{@dataset} must be mnist or a folder, not {:q}", name);
  std::vector<Input> files;
  for (const std::string stem : {"train-images-idx3-ubyte", "train-labels-idx1-ubyte",
                                 "t10k-images-idx3-ubyte", "t10k-labels-idx1-ubyte"})
    files.push_back(input_at(folder / (fs::exists(folder / (stem + ".gz")) ? stem + ".gz" : stem)));
  return files;
}

bool names_bundled_mnist(const Request& request) {
  return request.has("dataset") &&
         fs::path(request.input("dataset").name).parent_path() == installed("mnist");
}

fs::path installed(std::string_view name) {
  return fs::canonical("/proc/self/exe").parent_path().parent_path() / "share" / "pate" / name;
}

}  // namespace pate
