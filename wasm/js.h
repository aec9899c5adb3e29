#pragma once

#include <emscripten/bind.h>

#include <optional>
#include <ranges>

#include "base/context.h"
#include "formats/reader.h"
#include "privacy/ledger.h"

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

// How this module's messages name an option.
std::string as_field(std::string_view name, std::string_view value);

val message_out(const Message& message);
val cost_out(Cost cost, std::string_view unit);
val totals_out(const Ledger& ledger);

// The one argument of every binding. Each reader refuses a field that is missing or of another type.
class Fields {
 public:
  explicit Fields(val fields, const char* name = "the argument");

  // A misspelt field must not be passed over in silence. `onEvent` is always allowed.
  void allow_only(const std::vector<std::string>& known) const;

  [[nodiscard]] bool has(const char* name) const { return !fields_[name].isUndefined(); }
  [[nodiscard]] double number(const char* name, std::optional<double> fallback = {}) const;
  [[nodiscard]] int whole(const char* name) const;
  [[nodiscard]] bool flag(const char* name, std::optional<bool> fallback = {}) const;
  [[nodiscard]] std::string text(const char* name) const;
  [[nodiscard]] Fields part(const char* name) const { return Fields(fields_[name], name); }
  [[nodiscard]] bool is_list(const char* name) const;
  [[nodiscard]] std::vector<std::uint8_t> pixels(const char* name, std::size_t count) const;

  // Calls read(list, place) for each place of a list.
  template <typename Read>
  auto each(const char* name, const Read& read) const {
    const Fields items = list_in(name);
    std::vector<std::invoke_result_t<Read, const Fields&, const char*>> all;
    for (int place = 0; place < items.whole("length"); ++place)
      all.push_back(read(items, std::to_string(place).c_str()));
    return all;
  }

  // Reads {name, bytes} a piece at a time, so that the file is never copied whole.
  [[nodiscard]] Reader file(const char* name) const { return part(name).file_opener()(); }
  [[nodiscard]] std::function<Reader()> file_opener() const;

  // Both report to `onEvent`, if there is one.
  void tell(const val& event) const;
  [[nodiscard]] Context context() const;

 private:
  [[nodiscard]] Fields list_in(const char* name) const;
  [[nodiscard]] val byte_array(const char* name) const;

  val fields_;
};

// Exceptions leave as JavaScript errors named InputError, BudgetError or MemoryError.
using Binding = val (*)(const Fields&);
val guarded(Binding function, const std::optional<std::vector<std::string>>& known, const val& argument);

// Registers `function` behind the guard of startup.js.
void expose(const std::string& name, val (*function)(const val&));

template <Binding kFunction>
void bind(const char* name, std::optional<std::vector<std::string>> fields) {
  static const std::optional<std::vector<std::string>> kKnown = std::move(fields);
  expose(name, [](const val& argument) { return guarded(kFunction, kKnown, argument); });
}

template <Binding kFunction>
void bind(const char* name, std::initializer_list<const char*> fields) {
  bind<kFunction>(name, std::vector<std::string>(fields.begin(), fields.end()));
}

// For a function that leaves it to request_of() to refuse unknown fields.
template <Binding kFunction>
void bind_job(const char* name) {
  bind<kFunction>(name, std::nullopt);
}

}  // namespace pate::js
