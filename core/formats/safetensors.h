#pragma once

#include <cstdint>
#include <cstring>
#include <map>
#include <vector>

#include "formats/reader.h"

namespace pate {

// A safetensors file of 32-bit floats and integers, with our `kind` and `format` in its metadata.
struct TensorFile {
  struct Tensor {
    std::string type;  // F32 or I32
    std::vector<std::int64_t> shape;
    std::string bytes;

    template <typename Value>
    [[nodiscard]] std::vector<Value> values() const {
      std::vector<Value> copy(bytes.size() / sizeof(Value));
      if (!copy.empty()) std::memcpy(copy.data(), bytes.data(), bytes.size());
      return copy;
    }
  };

  int format = 0;
  std::map<std::string, std::string> metadata{};
  std::map<std::string, Tensor> tensors{};

  // These refuse what is absent, or of another type or rank.
  [[nodiscard]] const std::string& text(const std::string& key) const;
  [[nodiscard]] const Tensor& tensor(const std::string& name, std::string_view type, std::size_t rank) const;
};

bool is_safetensors(Reader& reader);
std::string write_safetensors(const TensorFile& file, std::string_view kind);
TensorFile read_safetensors(Reader& reader, std::string_view kind, int newest_format);

}  // namespace pate
