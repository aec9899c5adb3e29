#pragma once

#include <nlohmann/json.hpp>

#include "base/errors.h"

// For source files only: the core's public headers do not expose the JSON library.
namespace pate {

using Json = nlohmann::ordered_json;

// The version of every file that we write.
inline constexpr int kFormatVersion = 1;

// Refuses a name that an object has twice, and JSON so deep or crowded that parsing it would exhaust the
// stack, the memory or the user's patience.
Json parse_json(std::string_view text);

// Parses `text` and hands it to `read`. Anything malformed or missing becomes an InputError.
template <typename Read>
auto read_json(std::string_view text, std::string_view what, const Read& read) {
  try {
    return read(parse_json(text));
  } catch (const Json::exception& error) {
    const std::string_view detail = error.what();
    refuse("this is not ", what, ": ", trim(detail.substr(detail.find(']') + 1, 200)));
  }
}

// A number within a range. The library's own conversions would wrap or truncate.
template <typename Number = double>
Number json_number(const Json& value, std::string_view name, double low, double high) {
  if (!value.is_number() || (std::is_integral_v<Number> && !value.is_number_integer())) {
    refuse(quote(name), " must be a ", std::is_integral_v<Number> ? "whole number" : "number");
  }
  require_range(quote(name), value.get<double>(), low, high);
  return value.get<Number>();
}

template <typename Number = double>
Number json_field(const Json& object, const char* name, double low, double high) {
  return json_number<Number>(object.at(name), name, low, high);
}

inline void require_format(const Json& version) {
  if (version == kFormatVersion || version == std::to_string(kFormatVersion)) return;
  refuse("its format version is ", quote(version.dump()), ", and this release of pate reads version ",
         kFormatVersion);
}

inline std::string to_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace pate
