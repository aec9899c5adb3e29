#include "wasm/js.h"
#include "wasm/script_names.h"

namespace pate::js {

std::string as_field(std::string_view name, std::string_view value) {
  const auto* option =
      std::find_if(kOptions.begin(), kOptions.end(), [&](const Option& row) { return row.name == name; });
  std::string path = option == kOptions.end() ? std::string(name) : path_of(*option);
  if (option == kOptions.end() || value.empty()) return path;
  if (option->script_boolean) return concat(path, ": ", option->form.ends_with(value) ? "true" : "false");
  if (option->type == Option::Type::kNumbers) return concat(path, ": [", value, ']');
  return option->type == Option::Type::kChoice || option->type == Option::Type::kNames
             ? concat(path, ": '", value, '\'')
             : path;
}

}  // namespace pate::js
