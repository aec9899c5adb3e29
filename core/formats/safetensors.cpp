#include "formats/safetensors.h"

#include <bit>

#include "base/limits.h"
#include "formats/json.h"

namespace pate {
namespace {

static_assert(std::endian::native == std::endian::little, "tensors are copied as they lie in memory");
constexpr std::size_t kLengthBytes = 8;

std::uint64_t header_length(Reader& reader) {
  std::uint64_t length = 0;
  std::memcpy(&length, reader.peek(kLengthBytes).data(), kLengthBytes);
  return length;
}

void take_exactly(Reader& reader, std::string& bytes, std::size_t size) {
  reader.append_to(bytes, size);
  if (bytes.size() < size) refuse("file_truncated", "the file is truncated");
}

TensorFile read_tensors(const Json& header, Reader& reader, std::string_view kind, int newest_format) {
  TensorFile file;
  file.metadata = header.value("__metadata__", file.metadata);
  if (file.metadata["kind"] != kind) refuse("other_kind", "this is not a {} file made by pate", kind);
  file.format = read_format(file.text("format"), newest_format);

  std::multimap<std::pair<std::int64_t, std::int64_t>, TensorFile::Tensor*> by_offsets;
  for (const auto& [name, entry] : header.items()) {
    if (name == "__metadata__") continue;
    TensorFile::Tensor& tensor = file.tensors[name];
    tensor.type = entry.at("dtype");
    if (tensor.type != "F32" && tensor.type != "I32")
      refuse("tensor_type", "the tensor {:q} is neither F32 nor I32", name);
    double size = 4;
    for (const Json& extent : entry.at("shape")) {
      size *= static_cast<double>(
          tensor.shape.emplace_back(json_number<int>(extent, "shape", 1, limits::kRecords)));
    }
    const Json& offsets = entry.at("data_offsets");
    const auto offset = [&](int end) {
      return json_number<std::int64_t>(offsets.at(end), "data_offsets", 0, limits::kArrayBytes - 1);
    };
    if (static_cast<double>(offset(1) - offset(0)) != size)
      refuse("tensor_shape", "the tensor {:q} does not fit its shape", name);
    by_offsets.insert({{offset(0), offset(1)}, &tensor});
  }
  std::int64_t reached = 0;
  for (const auto& [offsets, tensor] : by_offsets) {
    if (offsets.first != reached) refuse("tensor_offsets", "its tensors overlap or leave gaps");
    take_exactly(reader, tensor->bytes, offsets.second - offsets.first);
    reached = offsets.second;
  }
  if (!reader.peek(1).empty()) refuse("bytes_after_tensors", "more bytes follow its last tensor");
  return file;
}

}  // namespace

const std::string& TensorFile::text(const std::string& key) const {
  const auto found = metadata.find(key);
  if (found == metadata.end()) refuse("metadata_lacks", "its metadata has no {:q}", key);
  return found->second;
}

const TensorFile::Tensor& TensorFile::tensor(const std::string& name, std::string_view type,
                                             std::size_t rank) const {
  const auto found = tensors.find(name);
  if (found == tensors.end() || found->second.type != type || found->second.shape.size() != rank) {
    refuse("no_tensor", "it has no {} tensor {:q} with {} dimensions", type, name, rank);
  }
  return found->second;
}

bool is_safetensors(Reader& reader) {
  const std::string_view start = reader.peek(kLengthBytes + 1);
  return start.size() > kLengthBytes && start[kLengthBytes] == '{' && start[kLengthBytes - 1] == 0;
}

std::string write_safetensors(const TensorFile& file, std::string_view kind) {
  Json header{{"__metadata__", file.metadata}};
  header["__metadata__"]["kind"] = kind;
  header["__metadata__"]["format"] = std::to_string(file.format);
  std::string data;
  for (const auto& [name, tensor] : file.tensors) {
    header[name] = {{"dtype", tensor.type},
                    {"shape", tensor.shape},
                    {"data_offsets", {data.size(), data.size() + tensor.bytes.size()}}};
    data += tensor.bytes;
  }
  std::string text = to_text(header);
  text.append((kLengthBytes - text.size() % kLengthBytes) % kLengthBytes, ' ');  // aligns the tensors
  const std::uint64_t length = text.size();
  return std::string(bytes_of<std::uint64_t>({&length, 1})) + text + data;
}

TensorFile read_safetensors(Reader& reader, std::string_view kind, int newest_format) {
  if (!is_safetensors(reader)) refuse("not_safetensors", "this is not a safetensors file");
  const std::uint64_t length = header_length(reader);
  if (length > limits::kJsonBytes)
    refuse("header_too_large", "its header is larger than the limit of {} MB", limits::kJsonBytes >> 20);
  reader.skip(kLengthBytes);
  std::string header;
  take_exactly(reader, header, length);
  return read_json(header, {"a_safetensors_file", "a safetensors file"},
                   [&](const Json& json) { return read_tensors(json, reader, kind, newest_format); });
}

}  // namespace pate
