#include "formats/reader.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/errors.h"

namespace pate {

Reader::Reader(std::string name, Source source, std::optional<std::uint64_t> size)
    : name_(std::move(name)), source_(std::move(source)), undelivered_(size) {}

Reader Reader::of(std::string name, std::string_view bytes) {
  return {std::move(name),
          [bytes](std::span<char> buffer) mutable {
            const std::size_t size = bytes.copy(buffer.data(), buffer.size());
            bytes.remove_prefix(size);
            return size;
          },
          bytes.size()};
}

std::optional<std::uint64_t> Reader::bytes_left() const {
  return undelivered_ ? std::optional(*undelivered_ + (filled_ - used_)) : std::nullopt;
}

std::string_view Reader::peek(std::size_t size) {
  if (filled_ - used_ < size && !ended_) {
    constexpr std::size_t kChunk = 1 << 17;
    std::memmove(buffer_.data(), buffer_.data() + used_, filled_ - used_);
    filled_ -= used_;
    used_ = 0;
    while (filled_ < size && !ended_) {
      buffer_.resize(std::max(buffer_.size(), filled_ + kChunk));
      const std::size_t arrived = source_(std::span(buffer_).subspan(filled_));
      filled_ += arrived;
      if (undelivered_) *undelivered_ -= std::min<std::uint64_t>(*undelivered_, arrived);
      ended_ = arrived == 0;
    }
  }
  return std::string_view(buffer_).substr(used_, filled_ - used_);
}

std::string Reader::read_all(std::uint64_t limit) {
  std::string bytes;
  if (bytes_left().value_or(0) <= limit) {
    bytes.reserve(bytes_left().value_or(0));
    append_to(bytes, std::min<std::uint64_t>(limit, std::numeric_limits<std::size_t>::max()));
  }
  if (!peek(1).empty()) refuse("file_too_large", "the file is larger than the limit of {} MB", limit >> 20);
  return bytes;
}

}  // namespace pate
