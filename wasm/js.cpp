#include "wasm/js.h"

#include <cmath>

#include "base/errors.h"

namespace pate::js {
namespace {

template <typename Byte>
val view_of(const Byte* start, std::size_t size) {
  return val(emscripten::typed_memory_view(size, reinterpret_cast<const std::uint8_t*>(start)));
}

val named_error(const char* name, const std::string& text) {
  val error = val::global("Error").new_(text);
  error.set("name", std::string(name));
  return error;
}

val named_error(const char* name, const Refusal& cause) {
  val error = named_error(name, in_english(cause.message, as_field));
  error.set("detail", message_out(cause.message));
  return error;
}

val argument_out(const Argument& argument) {
  return std::visit(
      []<typename Value>(const Value& value) {
        if constexpr (std::is_same_v<Value, std::shared_ptr<const Message>>) {
          return message_out(*value);
        } else if constexpr (std::is_same_v<Value, Argument::List>) {
          return list(value, argument_out);
        } else {
          return from(value);
        }
      },
      argument.value);
}

// Without letter case and underscores, in which spellings of one name differ.
std::string bare(std::string name) {
  std::erase_if(name, [](char c) { return c == '_' || c == '-'; });
  for (char& c : name) c |= ' ';
  return name;
}

}  // namespace

val message_out(const Message& message) {
  return object({{"id", message.id},
                 {"pattern", message.pattern},
                 {"arguments", list(message.arguments, argument_out)},
                 {"text", in_english(message, as_field)}});
}

val cost_out(Cost cost, std::string_view unit) {
  return object({{"epsilon", cost.epsilon}, {"delta", cost.delta}, {"unit", unit}});
}

val totals_out(const Ledger& ledger) {
  return list(ledger.units(),
              [&](const LedgerUnit& unit) { return cost_out(ledger.spent(unit), unit.name); });
}

void expose(const std::string& name, val (*function)(const val&)) {
  const std::string bound = "bound " + name;
  emscripten::function(bound.c_str(), function);
  val::module_property("expose")(name, bound);
}

val guarded(Binding function, const std::optional<std::vector<std::string>>& known, const val& argument) {
  val error;
  try {
    const Fields fields(argument);
    if (known) fields.allow_only(*known);
    return function(fields);
  } catch (const InputError& cause) {
    error = named_error("InputError", cause);
  } catch (const BudgetError& cause) {
    error = named_error("BudgetError", cause);
  } catch (const std::bad_alloc& cause) {
    error = named_error("MemoryError", cause.what());
  } catch (const std::exception& cause) {
    error = named_error("Error", cause.what());
  }
  error.throw_();
}

val bytes(std::string_view content) { return view_of(content.data(), content.size()).call<val>("slice"); }

val object(std::initializer_list<Field> fields) {
  val result = val::object();
  for (const Field& field : fields) result.set(field.name, field.value);
  return result;
}

Fields::Fields(val fields, const char* name) : fields_(std::move(fields)) {
  if (fields_.isNull() || fields_.typeOf().as<std::string>() != "object")
    refuse("needs_object", "{} must be an object", name);
}

void Fields::allow_only(const std::vector<std::string>& known) const {
  for (const std::string& key :
       emscripten::vecFromJSArray<std::string>(val::global("Object").call<val>("keys", fields_))) {
    if (key == "onEvent" || std::ranges::count(known, key) > 0) continue;
    const auto meant = std::ranges::find(known, bare(key), bare);
    if (meant != known.end()) refuse("field_misspelt", "there is no field {:q}. It is spelt {}", key, *meant);
    refuse("field_unknown", "there is no field {:q} here", key);
  }
}

double Fields::number(const char* name, std::optional<double> fallback) const {
  if (fallback && !has(name)) return *fallback;
  const val value = fields_[name];
  if (!value.isNumber() || !std::isfinite(value.as<double>()))
    refuse("needs_number", "{} must be a finite number", name);
  return value.as<double>();
}

int Fields::whole(const char* name) const {
  const double value = number(name);
  require_range(say("field", "{:q}", name), value, 0, std::numeric_limits<int>::max());
  if (value != std::floor(value)) refuse("needs_whole", "{} must be a whole number", name);
  return static_cast<int>(value);
}

bool Fields::flag(const char* name, std::optional<bool> fallback) const {
  if (fallback && !has(name)) return *fallback;
  if (!fields_[name].isTrue() && !fields_[name].isFalse())
    refuse("needs_boolean", "{} must be true or false", name);
  return fields_[name].isTrue();
}

std::string Fields::text(const char* name) const {
  if (!fields_[name].isString()) refuse("needs_string", "{} must be a string", name);
  return fields_[name].as<std::string>();
}

bool Fields::is_list(const char* name) const {
  return val::global("Array").call<bool>("isArray", fields_[name]);
}

Fields Fields::list_in(const char* name) const {
  if (!is_list(name)) refuse("needs_array", "{} must be an array", name);
  return part(name);
}

val Fields::byte_array(const char* name) const {
  if (!fields_[name].instanceof (val::global("Uint8Array")))
    refuse("needs_bytes", "{} must be a Uint8Array", name);
  return fields_[name];
}

std::vector<std::uint8_t> Fields::pixels(const char* name, std::size_t count) const {
  const val given = byte_array(name);
  if (given["length"].as<double>() != count) refuse("needs_byte_count", "{} must hold {} bytes", name, count);
  return emscripten::convertJSArrayToNumberVector<std::uint8_t>(given);
}

std::function<Reader()> Fields::file_opener() const {
  return [name = text("name"), content = byte_array("bytes")] {
    const auto fill = [content, at = 0.0](std::span<char> buffer) mutable {
      const val piece = content.call<val>("subarray", at, at + buffer.size());
      view_of(buffer.data(), buffer.size()).call<void>("set", piece);
      const auto size = piece["length"].as<std::size_t>();
      at += size;
      return size;
    };
    return Reader(name, fill, content["length"].as<double>());
  };
}

void Fields::tell(const val& event) const {
  if (has("onEvent")) fields_["onEvent"](event);
}

Context Fields::context() const {
  const auto remark = [this](const char* type) {
    return [this, type](const Message& message) {
      const val detail = message_out(message);
      tell(object({{"type", type}, {"text", detail["text"]}, {"detail", detail}}));
    };
  };
  return {.progress =
              [this](std::string_view stage, double fraction) {
                tell(object({{"type", "progress"}, {"stage", stage}, {"fraction", fraction}}));
              },
          .note = remark("note"),
          .warn = remark("warning")};
}

}  // namespace pate::js
