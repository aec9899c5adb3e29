#include "native/gzip_source.h"

#define ZLIB_CONST
#include <zlib.h>

#include <memory>

#include "base/errors.h"

namespace pate {
namespace {

class Inflater {
 public:
  explicit Inflater(Reader packed) : packed_(std::move(packed)) {
    constexpr int kGzipWindow = 16 + MAX_WBITS;
    if (inflateInit2(&stream_, kGzipWindow) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() { inflateEnd(&stream_); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  std::size_t fill(std::span<char> buffer) {
    const auto room = static_cast<uInt>(std::min<std::size_t>(buffer.size(), 1 << 22));
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = room;
    while (stream_.avail_out == room && (in_member_ || starts_member())) inflate_some();
    unpacked_ += room - stream_.avail_out;
    refuse_bombs();
    return room - stream_.avail_out;
  }

 private:
  // Zeros may pad the end, as on tape.
  bool starts_member() {
    while (packed_.peek(1).starts_with('\0')) packed_.skip(1);
    if (packed_.peek(1).empty()) return false;
    if (!packed_.peek(2).starts_with("\x1F\x8B"))
      refuse("gzip_tail",
             "bytes that are not gzip follow its gzip data. Was something added to the packed file?");
    inflateReset(&stream_);
    return in_member_ = true;
  }

  void inflate_some() {
    const std::string_view input = packed_.peek(1);
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    packed_.skip(input.size() - stream_.avail_in);
    used_ += input.size() - stream_.avail_in;
    if (status == Z_BUF_ERROR) refuse("gzip_truncated", "its gzip data is truncated");
    if (status != Z_OK && status != Z_STREAM_END) refuse("gzip_damaged", "its gzip data is damaged");
    in_member_ = status == Z_OK;
  }

  // Real data shrinks some tens of times at most, and a bomb a thousand times.
  void refuse_bombs() const {
    constexpr std::uint64_t kAlwaysAllowed = 16 << 20;
    constexpr std::uint64_t kHighestRatio = 200;
    if (unpacked_ > kAlwaysAllowed + kHighestRatio * used_)
      refuse("gzip_bomb", "it unpacks to over {} times its size. If it is really data, unpack it first",
             kHighestRatio);
  }

  Reader packed_;
  z_stream stream_{};
  bool in_member_ = false;
  std::uint64_t used_ = 0;
  std::uint64_t unpacked_ = 0;
};

}  // namespace

Reader::Source gunzip(Reader packed) {
  return [inflater = std::make_shared<Inflater>(std::move(packed))](std::span<char> buffer) {
    return inflater->fill(buffer);
  };
}

}  // namespace pate
