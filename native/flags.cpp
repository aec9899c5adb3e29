#include "native/flags.h"

#include "base/errors.h"
#include "native/input_files.h"
#include "native/wording.h"

namespace pate {
namespace {

using Type = Option::Type;

CLI::Option* add_flag(CLI::App& command, Jobs job, const Option& option) {
  const bool is_positional = (option.positional & job) != 0;
  const std::string name = is_positional ? std::string(option.name) : as_flag(option.name, {});
  if (option.type == Type::kFlag) return command.add_flag(name)->description(std::string(option.help));

  CLI::Option* flag =
      command.add_option(name)->description(std::string(option.help))->type_name(std::string(option.form));
  if (option.type == Type::kTexts || option.type == Type::kNames)
    flag->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (option.type == Type::kFiles && option.name != "dataset")
    flag->expected(1, -1)->allow_extra_args()->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if ((option.required & job) != 0) return flag->required();
  return flag->default_str(option.initial ? brief(*option.initial) : std::string(option.initial_text));
}

void set_from_words(Request& request, const Option& option, const std::vector<std::string>& words) {
  // An unset shell variable must not turn an option off.
  if (std::ranges::count(words, "") > 0) refuse("option_empty", "{:@}: its value is empty", option.name);
  if (option.type == Type::kFlag) {
    request.set(option, words.back() == "true");
  } else if (option.type == Type::kTexts) {
    request.set(option, words);
  } else if (option.name == "dataset") {
    request.set(option, dataset_files(words.front()));
  } else if (option.type == Type::kFile || option.type == Type::kFiles) {
    std::vector<Input> inputs;
    for (const std::string& path : words) inputs.push_back(input_at(path));
    request.set(option, inputs);
  } else {
    request.set_typed(option, join(words, ","));
  }
}

}  // namespace

void add_flags(CLI::App& command, Jobs job, void (*run)(const Request&)) {
  std::vector<std::pair<const Option*, const CLI::Option*>> flags;
  for (const Option* option : Request(job, Host::kCommand).options()) {
    CLI::Option* flag = add_flag(command, job, *option);
    if (!option->group.empty()) flag->group(std::string(option->group));
    flags.emplace_back(option, flag);
  }
  command.callback([flags, job, run] {
    Request request(job, Host::kCommand);
    for (const auto& [option, flag] : flags) {
      if (flag->count() > 0) set_from_words(request, *option, flag->reduced_results());
    }
    request.require_whole();
    run(request);
  });
}

}  // namespace pate
