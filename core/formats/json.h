#pragma once

#include <nlohmann/json.hpp>

#include "base/errors.h"

// For source files only: the core's public headers do not expose the JSON library.
namespace pate {

using Json = nlohmann::ordered_json;

// Refuses a name that an object has twice, and JSON so deep or crowded that parsing it would exhaust the
// stack, the memory or the user's patience.
Json parse_json(std::string_view text);

// Runs `read`. JSON that it finds malformed or lacking becomes an InputError.
template <typename Read>
auto as_json_of(const Message& what, const Read& read) {
  try {
    return read();
  } catch (const Json::exception& error) {
    const std::string_view detail = error.what();
    refuse("not_json", "this is not {}: {}", what, trim(detail.substr(detail.find(']') + 1, 200)));
  }
}

template <typename Read>
auto read_json(std::string_view text, const Message& what, const Read& read) {
  return as_json_of(what, [&] { return read(parse_json(text)); });
}

// A number within a range. The library's own conversions would wrap or truncate.
template <typename Number = double>
Number json_number(const Json& value, std::string_view name, double low, double high) {
  if (!value.is_number() || (std::is_integral_v<Number> && !value.is_number_integer())) {
    if (std::is_integral_v<Number>) refuse("field_not_whole", "{:q} must be a whole number", name);
    refuse("field_not_number", "{:q} must be a number", name);
  }
  require_range(say("field", "{:q}", name), value.get<double>(), low, high);
  return value.get<Number>();
}

template <typename Number = double>
Number json_field(const Json& object, const char* name, double low, double high) {
  return json_number<Number>(object.at(name), name, low, high);
}

// Each kind of file counts its own versions, from 1. Safetensors can hold one only as text.
inline int read_format(const Json& version, int newest) {
  for (int known = 1; known <= newest; ++known) {
    if (version == known || version == std::to_string(known)) return known;
  }
  refuse("later_format", "its format version is {:q}, and this release of pate reads up to version {}",
         version.dump(), newest);
}

inline std::string to_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace pate
