#include "native/input_files.h"

#include <zlib.h>

#include <cstring>
#include <memory>

#include "base/errors.h"

namespace pate {
namespace {

// Real data shrinks some tens of times at most, and a bomb a thousand times.
void refuse_bombs(gzFile file) {
  constexpr z_off_t kAlwaysAllowed = 16 << 20;
  constexpr z_off_t kHighestRatio = 200;
  if (gzdirect(file) == 0 && gzoffset(file) > 0 &&
      gztell(file) > kAlwaysAllowed + kHighestRatio * gzoffset(file)) {
    refuse("gzip_bomb", "it unpacks to over {} times its size. If it is really data, unpack it first",
           kHighestRatio);
  }
}

}  // namespace

Reader open_reader(const fs::path& path) {
  if (std::error_code ignored; fs::is_directory(path, ignored))
    refuse("is_folder", "{}: this is a folder, not a file", path.string());
  gzFile opened = gzopen(path.c_str(), "rb");
  if (opened == nullptr) refuse("cannot_open", "{}: {}", path.string(), std::strerror(errno));
  const std::shared_ptr<gzFile_s> file(opened, gzclose);
  std::optional<std::uint64_t> plain_size;
  if (fs::is_regular_file(path) && gzdirect(opened) != 0) plain_size = fs::file_size(path);
  return {path.string(),
          [file](std::span<char> buffer) -> std::size_t {
            const int size = gzread(file.get(), buffer.data(), std::min<std::size_t>(buffer.size(), 1 << 22));
            int status = Z_OK;
            gzerror(file.get(), &status);
            if (status == Z_ERRNO) refuse("cannot_read", "it cannot be read: {}", std::strerror(errno));
            if (status == Z_BUF_ERROR) refuse("gzip_truncated", "its gzip data is truncated");
            if (status != Z_OK) refuse("gzip_damaged", "its gzip data is damaged");
            refuse_bombs(file.get());
            return size;
          },
          plain_size};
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
