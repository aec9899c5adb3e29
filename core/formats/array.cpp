#include "formats/array.h"

#include <Eigen/Core>
#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>

#include "base/errors.h"
#include "base/limits.h"
#include "formats/other_files.h"

namespace pate {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";
constexpr int kMostDimensions = 4;

struct ArrayHeader {
  Array array;
  std::endian byte_order = std::endian::big;
  bool fortran_order = false;
};

std::string take_header(Reader& reader, std::size_t size) {
  std::string bytes;
  reader.append_to(bytes, size);
  if (bytes.size() < size) refuse("header_truncated", "the file is truncated: it ends inside its header");
  return bytes;
}

std::int64_t take_integer(Reader& reader, std::size_t size, std::endian order) {
  std::string bytes = take_header(reader, size);
  if (order == std::endian::little) std::reverse(bytes.begin(), bytes.end());
  std::int64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

ArrayHeader read_idx_header(Reader& reader) {
  const std::string magic = take_header(reader, 4);
  ArrayHeader header;
  const auto set_type = [&](Array::Type type, int bytes) {
    header.array.type = type;
    header.array.item_bytes = bytes;
  };
  switch (magic[2]) {
    case 0x08:
      set_type(Array::Type::kUnsigned, 1);
      break;
    case 0x09:
      set_type(Array::Type::kSigned, 1);
      break;
    case 0x0B:
      set_type(Array::Type::kSigned, 2);
      break;
    case 0x0C:
      set_type(Array::Type::kSigned, 4);
      break;
    case 0x0D:
      set_type(Array::Type::kFloat, 4);
      break;
    case 0x0E:
      set_type(Array::Type::kFloat, 8);
      break;
    default:
      refuse("not_idx", "this is not an IDX file: its third byte names no number type");
  }
  const int dimensions = static_cast<unsigned char>(magic[3]);
  require_range({"dimension_count", "the number of dimensions"}, dimensions, 1, kMostDimensions);
  for (int axis = 0; axis < dimensions; ++axis)
    header.array.shape.push_back(take_integer(reader, 4, std::endian::big));
  return header;
}

// What follows 'key': in the Python dictionary that heads an npy file.
std::string_view npy_field(std::string_view dictionary, std::string_view key) {
  const std::size_t colon = dictionary.find(':', dictionary.find(key));
  if (colon == std::string_view::npos) refuse("npy_field_missing", "the npy header has no {}", key);
  return trim(dictionary.substr(colon + 1));
}

ArrayHeader read_npy_header(Reader& reader) {
  const int version = static_cast<unsigned char>(take_header(reader, kNpyMagic.size() + 2)[kNpyMagic.size()]);
  require_range({"npy_version", "the npy version"}, version, 1, 3);
  const std::int64_t length = take_integer(reader, version == 1 ? 2 : 4, std::endian::little);
  require_range({"npy_header_length", "the length of the npy header"}, static_cast<double>(length), 0,
                1 << 16);
  const std::string dictionary = take_header(reader, length);

  ArrayHeader header;
  const std::string_view type = npy_field(dictionary, "descr").substr(0, 5);  // such as '<f4'
  const auto is_one_of = [&](std::size_t at, std::string_view allowed) {
    return at < type.size() && allowed.find(type[at]) != std::string_view::npos;
  };
  if (is_one_of(2, "O"))
    refuse("array_of_objects", "the array holds Python objects. Save it with astype(str) or astype(float)");
  header.byte_order = is_one_of(1, ">") ? std::endian::big : std::endian::little;
  if (is_one_of(2, "US")) {
    constexpr int kLongestText = 1000;
    const std::string_view digits = npy_field(dictionary, "descr").substr(3);
    int letters = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), letters);
    require_range({"npy_text_length", "the length of the array's text"}, letters, 1, kLongestText);
    header.array.type = Array::Type::kText;
    header.array.letter_bytes = type[2] == 'U' ? 4 : 1;
    header.array.item_bytes = letters * header.array.letter_bytes;
  } else if (is_one_of(1, "<>|=") && is_one_of(2, "buif") && is_one_of(3, type[2] == 'f' ? "248" : "1248") &&
             is_one_of(4, "'\"")) {
    if (type[2] == 'f') header.array.type = Array::Type::kFloat;
    if (type[2] == 'i') header.array.type = Array::Type::kSigned;
    header.array.item_bytes = type[3] - '0';
  } else {
    refuse("array_type", "the array must hold plain integers or floats, not the type {:q}", type);
  }
  header.fortran_order = npy_field(dictionary, "fortran_order").starts_with("True");

  const std::string_view shape = npy_field(dictionary, "shape");
  if (!shape.starts_with('(')) refuse("npy_shape", "the npy header's shape is malformed");
  for (const std::string& part : split(shape.substr(1, shape.find(')') - 1), ',')) {
    if (part.empty()) continue;
    std::int64_t size = -1;
    std::from_chars(part.data(), part.data() + part.size(), size);
    if (size < 0) refuse("npy_extent", "the npy header's shape is malformed or too large: {:q}", part);
    header.array.shape.push_back(size);
  }
  require_range({"dimension_count", "the number of dimensions"},
                static_cast<double>(header.array.shape.size()), 1, kMostDimensions);
  return header;
}

void fortran_to_c_order(Array& array) {
  std::vector<std::uint8_t> reordered(array.bytes.size());
  std::vector<std::size_t> steps(array.shape.size(), 1);
  for (std::size_t axis = steps.size() - 1; axis > 0; --axis)
    steps[axis - 1] = steps[axis] * array.shape[axis];
  std::vector<std::int64_t> place(steps.size());
  std::size_t to = 0;
  for (std::size_t from = 0; from < array.size(); ++from) {
    std::memcpy(&reordered[to * array.item_bytes], &array.bytes[from * array.item_bytes], array.item_bytes);
    for (std::size_t axis = 0; axis < steps.size(); ++axis) {
      to += steps[axis];
      if (++place[axis] < array.shape[axis]) break;
      to -= steps[axis] * place[axis];
      place[axis] = 0;
    }
  }
  array.bytes = std::move(reordered);
}

template <typename Value>
double item_as(const std::uint8_t* bytes) {
  std::array<std::uint8_t, sizeof(Value)> copy;
  std::memcpy(copy.data(), bytes, copy.size());
  return static_cast<double>(std::bit_cast<Value>(copy));
}

template <typename Unsigned, typename Float>
double item_of_type(Array::Type type, const std::uint8_t* bytes) {
  if (type == Array::Type::kFloat) return item_as<Float>(bytes);
  return type == Array::Type::kSigned ? item_as<std::make_signed_t<Unsigned>>(bytes)
                                      : item_as<Unsigned>(bytes);
}

}  // namespace

double Array::operator[](std::size_t index) const {
  const std::uint8_t* item = &bytes[index * item_bytes];
  switch (item_bytes) {
    case 1:
      return item_of_type<std::uint8_t, std::uint8_t>(type, item);
    case 2:
      return item_of_type<std::uint16_t, Eigen::half>(type, item);
    case 4:
      return item_of_type<std::uint32_t, float>(type, item);
    default:
      return item_of_type<std::uint64_t, double>(type, item);
  }
}

std::string Array::text(std::size_t index) const {
  std::string text;
  for (std::size_t at = index * item_bytes; at < (index + 1) * item_bytes; at += letter_bytes) {
    const auto letter =
        static_cast<std::uint32_t>(letter_bytes == 1 ? bytes[at] : item_as<std::uint32_t>(&bytes[at]));
    if (letter == 0) break;
    const int more = letter_bytes == 1 || letter < 0x80 ? 0
                     : letter < 0x800                   ? 1
                     : letter < 0x10000                 ? 2
                                                        : 3;  // in UTF-8
    text += static_cast<char>(more == 0 ? letter : 0xFF80U >> more | letter >> 6 * more);
    for (int left = more - 1; left >= 0; --left)
      text += static_cast<char>(0x80 | (letter >> 6 * left & 0x3F));
  }
  return text;
}

std::string Array::shape_text() const {
  std::vector<std::string> sizes;
  for (const std::int64_t size : shape) sizes.push_back(std::to_string(size));
  return join(sizes, "×");
}

bool is_array(Reader& reader) {
  const std::string_view start = reader.peek(kNpyMagic.size());
  return start.starts_with(kNpyMagic) || start.starts_with(std::string_view("\0\0", 2));
}

namespace {

Array read_any_array(Reader& reader, const ShapeCheck& check) {
  if (reader.peek(1).empty()) refuse("file_empty", "the file is empty");
  refuse_other_formats(reader);
  if (!is_array(reader)) refuse("not_array", "this is not an IDX or npy file");
  ArrayHeader header = reader.peek(1).starts_with('\0') ? read_idx_header(reader) : read_npy_header(reader);
  Array& array = header.array;

  double claimed = array.item_bytes;
  for (const std::int64_t size : array.shape) claimed *= static_cast<double>(std::max<std::int64_t>(size, 1));
  if (claimed >= limits::kArrayBytes ||
      *std::max_element(array.shape.begin(), array.shape.end()) > limits::kRecords) {
    refuse("array_too_large",
           "the array is too large: its header claims {} values, and the limit is {:,} rows and {} GB",
           array.shape_text(), limits::kRecords, limits::kArrayBytes >> 30);
  }
  const auto size =
      std::count(array.shape.begin(), array.shape.end(), 0) > 0 ? 0 : static_cast<std::size_t>(claimed);
  if (check) check(array);
  std::uint64_t follow = reader.bytes_left().value_or(size);
  if (follow == size) {
    array.bytes.reserve(reader.bytes_left() ? size : std::min<std::size_t>(size, 64 << 20));
    reader.append_to(array.bytes, size);
    follow = array.bytes.size() + reader.peek(1).size();
  }
  if (follow < size) {
    refuse("array_truncated",
           "the file is truncated: its header promises {} values in {} bytes, but {} follow",
           array.shape_text(), size, follow);
  }
  if (follow > size) {
    refuse("array_oversized",
           "the file is oversized: more bytes follow the {} values that its header promises",
           array.shape_text());
  }

  const int word = array.type == Array::Type::kText ? array.letter_bytes : array.item_bytes;
  if (header.byte_order != std::endian::native && word > 1) {
    for (auto item = array.bytes.begin(); item != array.bytes.end(); item += word)
      std::reverse(item, item + word);
  }
  if (header.fortran_order) fortran_to_c_order(array);
  return std::move(array);
}

}  // namespace

Array read_array(Reader& reader, const ShapeCheck& check) {
  return read_any_array(reader, [&](const Array& header) {
    if (header.type == Array::Type::kText)
      refuse("array_of_text", "the array holds text, and only a file of labels may. Save the rows as CSV");
    if (check) check(header);
  });
}

Array read_label_array(Reader& reader) { return read_any_array(reader, {}); }

}  // namespace pate
