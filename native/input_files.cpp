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
    refuse("it unpacks to over ", kHighestRatio, " times its size. If it is really data, unpack it first");
  }
}

}  // namespace

Reader open_reader(const fs::path& path) {
  if (std::error_code ignored; fs::is_directory(path, ignored))
    refuse(path.string(), ": this is a folder, not a file");
  gzFile opened = gzopen(path.c_str(), "rb");
  if (opened == nullptr) refuse(path.string(), ": ", std::strerror(errno));
  const std::shared_ptr<gzFile_s> file(opened, gzclose);
  std::optional<std::uint64_t> plain_size;
  if (fs::is_regular_file(path) && gzdirect(opened) != 0) plain_size = fs::file_size(path);
  return {path.string(),
          [file](std::span<char> buffer) -> std::size_t {
            const int size = gzread(file.get(), buffer.data(), std::min<std::size_t>(buffer.size(), 1 << 22));
            int status = Z_OK;
            gzerror(file.get(), &status);
            if (status == Z_ERRNO) refuse("it cannot be read: ", std::strerror(errno));
            if (status != Z_OK) refuse("its gzip data is ", status == Z_BUF_ERROR ? "truncated" : "damaged");
            refuse_bombs(file.get());
            return size;
          },
          plain_size};
}

fs::path installed(std::string_view name) {
  return fs::canonical("/proc/self/exe").parent_path().parent_path() / "share" / "pate" / name;
}

}  // namespace pate
