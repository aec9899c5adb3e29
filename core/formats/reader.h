#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace pate {

// A named stream of bytes with look-ahead. Memory grows with what arrives, never with what a header claims.
class Reader {
 public:
  // Fills the start of the buffer and returns how many bytes that was; 0 at the end.
  using Source = std::function<std::size_t(std::span<char>)>;

  // With a `size`, a file that is too large or too short is refused without being read.
  Reader(std::string name, Source source, std::optional<std::uint64_t> size = {});

  // `bytes` must outlive the reader.
  static Reader of(std::string name, std::string_view bytes);

  [[nodiscard]] const std::string& name() const { return name_; }

  [[nodiscard]] std::optional<std::uint64_t> bytes_left() const;

  // At least `size` of the next bytes, or all that are left. Valid until the next peek.
  std::string_view peek(std::size_t size);
  void skip(std::size_t size) { used_ += size; }

  // Appends up to `size` bytes to a string or a vector of bytes.
  template <typename Bytes>
  void append_to(Bytes& bytes, std::size_t size) {
    for (std::string_view chunk; size > 0 && !(chunk = peek(1).substr(0, size)).empty();
         size -= chunk.size()) {
      const auto* start = reinterpret_cast<const typename Bytes::value_type*>(chunk.data());
      bytes.insert(bytes.end(), start, start + chunk.size());
      skip(chunk.size());
    }
  }

  // All the rest; refuses more than `limit` bytes.
  std::string read_all(std::uint64_t limit);

 private:
  std::string name_;
  Source source_;
  std::optional<std::uint64_t> undelivered_;
  std::string buffer_;
  std::size_t used_ = 0;
  std::size_t filled_ = 0;
  bool ended_ = false;
};

}  // namespace pate
