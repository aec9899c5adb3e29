#include "wasm/requests.h"

#include "base/errors.h"
#include "wasm/script_names.h"

namespace pate::js {
namespace {

using Type = Option::Type;

Input input_of(const Fields& file) { return {file.text("name"), file.file_opener()}; }

Request::Value value_of(const Option& option, const Fields& fields, const char* key) {
  if (option.script_boolean) return split(option.form, '|').at(fields.flag(key) ? 1 : 0);
  if (option.type == Type::kFlag) return fields.flag(key);
  if (option.type == Type::kNumber || option.type == Type::kWhole) return fields.number(key);
  if (option.type == Type::kNumbers)
    return fields.each(key, [](const Fields& list, const char* at) { return list.number(at); });
  if (option.type == Type::kTexts)
    return fields.each(key, [](const Fields& list, const char* at) { return list.text(at); });
  if (option.type == Type::kFiles && fields.is_list(key))
    return fields.each(key, [](const Fields& list, const char* at) { return input_of(list.part(at)); });
  if (option.type == Type::kFile || option.type == Type::kFiles)
    return std::vector{input_of(fields.part(key))};
  return fields.text(key);
}

void refuse_unknown_fields(const Request& request, const Fields& fields, std::vector<std::string> known) {
  std::map<std::string, std::vector<std::string>> inner;
  for (const Option* option : request.options()) {
    const std::vector<std::string> path = split(path_of(*option), '.');
    known.push_back(path.front());
    if (path.size() > 1) inner[path.front()].push_back(path.back());
  }
  fields.allow_only(known);
  for (const auto& [key, names] : inner) {
    if (fields.has(key.c_str())) fields.part(key.c_str()).allow_only(names);
  }
}

// One field may stand for several options, such as the noise of each kind of mechanism.
bool is_for_another_option(const Request& request, const Option& option) {
  return !request.allows(option) && std::ranges::any_of(request.options(), [&](const Option* other) {
    return path_of(*other) == path_of(option) && request.allows(*other);
  });
}

}  // namespace

Request request_of(Jobs job, const Fields& fields, std::vector<std::string> others) {
  Request request(job, Host::kScript);

  refuse_unknown_fields(request, fields, std::move(others));
  for (const Option* option : request.options()) {
    const std::vector<std::string> path = split(path_of(*option), '.');
    if (!fields.has(path.front().c_str())) continue;
    const Fields owner = path.size() > 1 ? fields.part(path.front().c_str()) : fields;
    const char* key = path.back().c_str();
    if (!owner.has(key) || is_for_another_option(request, *option)) continue;
    if (!option->planned || owner.number(key) != 0) request.set(*option, value_of(*option, owner, key));
  }
  request.require_whole();
  return request;
}

}  // namespace pate::js
