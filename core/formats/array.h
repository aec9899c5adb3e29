#pragma once

#include <cstdint>
#include <vector>

#include "formats/reader.h"

namespace pate {

// The values of an IDX or npy file, in C order and this machine's byte order.
struct Array {
  enum class Type : std::uint8_t { kUnsigned, kSigned, kFloat, kText };

  std::vector<std::int64_t> shape;
  Type type = Type::kUnsigned;
  int item_bytes = 1;
  int letter_bytes = 0;  // of text
  std::vector<std::uint8_t> bytes;

  [[nodiscard]] std::size_t size() const { return bytes.size() / item_bytes; }
  [[nodiscard]] bool holds_bytes() const { return type == Type::kUnsigned && item_bytes == 1; }
  [[nodiscard]] std::string shape_text() const;
  double operator[](std::size_t index) const;
  [[nodiscard]] std::string text(std::size_t index) const;
};

bool is_array(Reader& reader);

// Sees the array before its values are read, so that it can refuse a large file at no cost.
using ShapeCheck = std::function<void(const Array& header)>;
Array read_array(Reader& reader, const ShapeCheck& check = {});

// The same, and it may hold text.
Array read_label_array(Reader& reader);

}  // namespace pate
