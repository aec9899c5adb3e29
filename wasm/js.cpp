#include "wasm/js.h"

#include <cmath>

#include "base/errors.h"

namespace pate::js {
namespace {

template <typename Byte>
val view_of(const Byte* start, std::size_t size) {
  return val(emscripten::typed_memory_view(size, reinterpret_cast<const std::uint8_t*>(start)));
}

val named_error(const char* name, const std::exception& cause) {
  val error = val::global("Error").new_(std::string(cause.what()));
  error.set("name", std::string(name));
  return error;
}

}  // namespace

val guarded(val (*function)(const Request&), const val& argument) {
  val error;
  try {
    return function(Request(argument));
  } catch (const InputError& cause) {
    error = named_error("InputError", cause);
  } catch (const BudgetError& cause) {
    error = named_error("BudgetError", cause);
  } catch (const std::bad_alloc& cause) {
    error = named_error("MemoryError", cause);
  } catch (const std::exception& cause) {
    error = named_error("Error", cause);
  }
  error.throw_();
}

val bytes(std::string_view content) { return view_of(content.data(), content.size()).call<val>("slice"); }

val object(std::initializer_list<Field> fields) {
  val result = val::object();
  for (const Field& field : fields) result.set(field.name, field.value);
  return result;
}

Request::Request(val fields, const char* name) : fields_(std::move(fields)) {
  if (fields_.isNull() || fields_.typeOf().as<std::string>() != "object") refuse(name, " must be an object");
}

double Request::number(const char* name, std::optional<double> fallback) const {
  if (fallback && !has(name)) return *fallback;
  const val value = fields_[name];
  if (!value.isNumber() || !std::isfinite(value.as<double>())) refuse(name, " must be a finite number");
  return value.as<double>();
}

int Request::whole(const char* name, std::optional<int> fallback) const {
  const double value = number(name, fallback);
  require_range(name, value, 0, std::numeric_limits<int>::max());
  if (value != std::floor(value)) refuse(name, " must be a whole number");
  return static_cast<int>(value);
}

bool Request::flag(const char* name, std::optional<bool> fallback) const {
  if (fallback && !has(name)) return *fallback;
  if (!fields_[name].isTrue() && !fields_[name].isFalse()) refuse(name, " must be true or false");
  return fields_[name].isTrue();
}

std::string Request::text(const char* name, std::optional<std::string> fallback) const {
  if (fallback && !has(name)) return *fallback;
  if (!fields_[name].isString()) refuse(name, " must be a string");
  return fields_[name].as<std::string>();
}

std::vector<Request> Request::parts(const char* name) const {
  if (!val::global("Array").call<bool>("isArray", fields_[name])) refuse(name, " must be an array");
  std::vector<Request> found;
  for (const val& item : emscripten::vecFromJSArray<val>(fields_[name])) found.emplace_back(item, name);
  return found;
}

val Request::byte_array(const char* name) const {
  if (!fields_[name].instanceof (val::global("Uint8Array"))) refuse(name, " must be a Uint8Array");
  return fields_[name];
}

std::vector<std::uint8_t> Request::pixels(const char* name, std::size_t count) const {
  const val given = byte_array(name);
  if (given["length"].as<double>() != count) refuse(name, " must hold ", count, " bytes");
  return emscripten::convertJSArrayToNumberVector<std::uint8_t>(given);
}

Reader Request::as_file() const {
  return {text("name"), [content = byte_array("bytes"), at = 0.0](std::span<char> buffer) mutable {
            const val piece = content.call<val>("subarray", at, at + buffer.size());
            view_of(buffer.data(), buffer.size()).call<void>("set", piece);
            const auto size = piece["length"].as<std::size_t>();
            at += size;
            return size;
          }};
}

std::optional<Reader> Request::optional_file(const char* name) const {
  return has(name) ? std::optional(file(name)) : std::nullopt;
}

void Request::tell(const val& event) const {
  if (has("onEvent")) fields_["onEvent"](event);
}

Context Request::context() const {
  return {.progress =
              [this](std::string_view stage, double fraction) {
                tell(object({{"type", "progress"}, {"stage", stage}, {"fraction", fraction}}));
              },
          .note =
              [this](const std::string& note) {
                tell(object({{"type", "note"}, {"text", note}}));
              },
          .warn =
              [this](const std::string& note) {
                tell(object({{"type", "warning"}, {"text", note}}));
              }};
}

}  // namespace pate::js
