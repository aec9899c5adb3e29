#pragma once

#include <string>

#include "api/options.h"

// How a script spells the core's options.
namespace pate::js {

// Such as groupBy, or mechanism.kind for a field within a field.
inline std::string path_of(const Option& option) {
  if (!option.script_path.empty()) return std::string(option.script_path);
  std::string name(option.name);
  for (std::size_t at = 0; (at = name.find('_')) != std::string::npos;)
    name.replace(at, 2, 1, static_cast<char>(std::toupper(name[at + 1])));
  return name;
}

}  // namespace pate::js
