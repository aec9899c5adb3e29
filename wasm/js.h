#pragma once

#include <emscripten/bind.h>

#include <optional>
#include <ranges>

#include "base/context.h"
#include "formats/reader.h"

// Values to and from JavaScript. Only plain data crosses, so there is no handle to delete.
namespace pate::js {

using emscripten::val;

// A copy that JavaScript owns.
val bytes(std::string_view content);

// Numbers, text, optionals (null if empty) and lists of them.
template <typename Value>
val from(const Value& value) {
  if constexpr (std::is_same_v<Value, val> || std::is_same_v<Value, bool>) {
    return val(value);
  } else if constexpr (std::is_arithmetic_v<Value>) {
    return val(static_cast<double>(value));
  } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
    return val(std::string(value));
  } else if constexpr (std::ranges::range<Value>) {
    val items = val::array();
    for (const auto& item : value) items.call<void>("push", from(item));
    return items;
  } else {
    return value ? from(*value) : val::null();
  }
}

template <typename Items, typename Convert>
val list(const Items& items, const Convert& convert) {
  val converted = val::array();
  for (const auto& item : items) converted.call<void>("push", convert(item));
  return converted;
}

struct Field {
  template <typename Value>
  Field(const char* key, const Value& content) : name(key), value(from(content)) {}

  const char* name;
  val value;
};

val object(std::initializer_list<Field> fields);

// The one argument of every binding. Each reader refuses a field that is missing or of another type.
class Request {
 public:
  explicit Request(val fields, const char* name = "the argument");

  [[nodiscard]] bool has(const char* name) const { return !fields_[name].isUndefined(); }
  [[nodiscard]] double number(const char* name, std::optional<double> fallback = {}) const;
  [[nodiscard]] int whole(const char* name, std::optional<int> fallback = {}) const;
  [[nodiscard]] bool flag(const char* name, std::optional<bool> fallback = {}) const;
  [[nodiscard]] std::string text(const char* name, std::optional<std::string> fallback = {}) const;
  [[nodiscard]] Request part(const char* name) const { return Request(fields_[name], name); }
  [[nodiscard]] std::vector<Request> parts(const char* name) const;
  [[nodiscard]] std::vector<std::uint8_t> pixels(const char* name, std::size_t count) const;

  // Reads {name, bytes} a piece at a time, so that the file is never copied whole.
  [[nodiscard]] Reader file(const char* name) const { return part(name).as_file(); }
  [[nodiscard]] Reader as_file() const;
  [[nodiscard]] std::optional<Reader> optional_file(const char* name) const;

  // Both report to `onEvent`, if there is one.
  void tell(const val& event) const;
  [[nodiscard]] Context context() const;

 private:
  [[nodiscard]] val byte_array(const char* name) const;

  val fields_;
};

// Exceptions leave as JavaScript errors named InputError, BudgetError or MemoryError.
val guarded(val (*function)(const Request&), const val& argument);

template <val (*kFunction)(const Request&)>
void bind(const char* name) {
  emscripten::function(
      name, +[](const val& argument) { return guarded(kFunction, argument); });
}

}  // namespace pate::js
