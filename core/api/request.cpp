#include "api/request.h"

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "data/classes.h"
#include "formats/cells.h"

namespace pate {
namespace {

using Type = Option::Type;

char separator_in(const Option& option) {
  return option.form.find('/') == std::string_view::npos ? ',' : '/';
}

// The parts of I/N are counted, not measured.
bool takes_whole_numbers(const Option& option) {
  return option.type == Type::kWhole || separator_in(option) == '/';
}

[[noreturn]] void refuse_number(const Option& option, std::string_view text) {
  if (takes_whole_numbers(option)) {
    refuse("not_whole_within", "{:@}: {:q} is not a whole number from {:,} to {:,}", option.name, text,
           std::llround(option.low), std::llround(option.high));
  }
  refuse("not_number_within", "{:@}: {:q} is not a number from {:.10} to {:.10}", option.name, text,
         option.low, option.high);
}

void check_number(const Option& option, double value) {
  if (!(value >= option.low && value <= option.high) ||
      (takes_whole_numbers(option) && value != std::floor(value)))
    refuse_number(option, brief(value, 15));
}

double typed_number(const Option& option, std::string_view text) {
  const auto value = plain_number(text.starts_with('+') ? text.substr(1) : text);
  if (!value) refuse_number(option, text);
  return *value;
}

void check_numbers(const Option& option, const std::vector<double>& values) {
  if (values.size() != 2 && !(values.size() == 1 && option.form.ends_with(']')))
    refuse("option_form", "{:@} must be {}", option.name, option.form);
  for (const double value : values) check_number(option, value);
  if (option.form == "LOW,HIGH" && values[0] >= values[1])
    refuse("option_order", "{:@} must be LOW,HIGH with LOW below HIGH", option.name);
}

std::string checked_choice(const Option& option, const std::string& text) {
  const std::vector<std::string> choices = split(option.form, '|');
  if (std::ranges::count(choices, fold(text)) == 0)
    refuse("option_choices", "{:@} must be one of {}, not {:q}", option.name, choices, text);
  return fold(text);
}

}  // namespace

std::vector<const Option*> Request::options() const {
  std::vector<const Option*> rows;
  for (const Option& option : kOptions) {
    if (option.is_for(job_, host_)) rows.push_back(&option);
  }
  return rows;
}

const Option* Request::row(std::string_view name) const {
  const auto* found = std::find_if(kOptions.begin(), kOptions.end(), [&](const Option& option) {
    return option.name == name && option.is_for(job_, host_);
  });
  return found == kOptions.end() ? nullptr : found;
}

void Request::set(const Option& option, Value value) {
  if (const auto* number = std::get_if<double>(&value)) check_number(option, *number);
  if (const auto* numbers = std::get_if<std::vector<double>>(&value)) check_numbers(option, *numbers);
  if (const auto* inputs = std::get_if<std::vector<Input>>(&value); inputs != nullptr && inputs->empty())
    return;
  if (const auto* given = std::get_if<std::string>(&value)) {
    // An unset variable must not turn the protection of people off.
    if (given->empty() && option.type != Type::kNames)
      refuse("option_empty", "{:@}: its value is empty", option.name);
    const Message about = say("option", "{:@}", option.name);
    if (option.type == Type::kClasses) naming(about, [&] { Classes::parse(*given); });
    if (option.type == Type::kChoice) value = checked_choice(option, *given);
    if (option.type == Type::kNames) value = naming(about, [&] { return parse_list(*given); });
  }
  values_.insert_or_assign(option.name, std::move(value));
}

void Request::set(OptionName name, Value value) {
  if (!takes(name)) refuse("option_not_taken", "this job takes no {:@}", name.text);
  set(*row(name.text), std::move(value));
}

void Request::set_typed(const Option& option, const std::string& text) {
  if (option.type == Type::kNumber || option.type == Type::kWhole) {
    set(option, typed_number(option, trim(text)));
  } else if (option.type == Type::kNumbers) {
    std::vector<double> numbers;
    for (const std::string& part : split(text, separator_in(option)))
      numbers.push_back(typed_number(option, part));
    set(option, numbers);
  } else {
    set(option, text);
  }
}

bool Request::allows(const Option& option) const {
  if (option.only_with.empty()) return true;
  const std::vector<std::string> other = split(option.only_with, '=');
  return values_.contains(other.front()) &&
         (other.size() == 1 || value_or<std::string>(other.front(), {}) == other.back());
}

void Request::require_whole() const {
  for (const Option* option : options()) {
    if (!values_.contains(option->name)) {
      if ((option->required & job_) != 0) refuse("option_required", "{:@} is required", option->name);
      continue;
    }
    if (!allows(*option)) refuse("option_goes_with", "{:@} goes with {:@}", option->name, option->only_with);
    for (const std::string& other : split(option->never_with, ',')) {
      if (values_.contains(other))
        refuse("option_excludes", "{:@} cannot be given with {:@}", option->name, other);
    }
  }
}

double Request::number(OptionName name) const {
  const Option* option = row(name.text);
  return value_or(name.text, option != nullptr ? option->initial.value_or(0) : 0.0);
}

std::string Request::text(OptionName name) const {
  const Option* option = row(name.text);
  if (option == nullptr) return {};
  return value_or(name.text, option->type == Type::kChoice ? split(option->form, '|').front()
                                                           : std::string(option->initial_text));
}

}  // namespace pate
