#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace pate {

struct Message;

// A number, some of the user's own text, a list, or another message.
struct Argument {
  using List = std::vector<Argument>;

  Argument(std::integral auto whole) : value(static_cast<std::int64_t>(whole)) {}
  Argument(double number) : value(number) {}
  Argument(std::string text) : value(std::move(text)) {}
  Argument(std::string_view text) : value(std::string(text)) {}
  Argument(const char* text) : value(std::string(text)) {}
  Argument(Message message);
  template <typename Item>
  Argument(const std::vector<Item>& items) : value(List(items.begin(), items.end())) {}

  std::variant<std::int64_t, double, std::string, std::shared_ptr<const Message>, List> value;
};

// Something to tell the user, in a form that a host can put into its own words. One id has one pattern.
//
// The pattern is English, with slots: {} takes the next argument and {2} the third. After a colon, q quotes
// text; a comma groups digits; % gives a percentage; .4 keeps four significant digits; #row and
// #query|queries count things; and @ takes the text as the name of an option. A list is shown with commas.
// {@group_by} is an option and {@method=gradient} is one with a value, which each host spells its own way.
struct Message {
  std::string_view id;
  std::string_view pattern;
  std::vector<Argument> arguments{};
};

inline Argument::Argument(Message message) : value(std::make_shared<const Message>(std::move(message))) {}

template <typename... Arguments>
Message say(std::string_view id, std::string_view pattern, const Arguments&... arguments) {
  return {id, pattern, {Argument(arguments)...}};
}

// How a host names an option. `value` may be empty.
using Wording = std::function<std::string(std::string_view option, std::string_view value)>;

// With no wording, options go by their names in api/options.h.
std::string in_english(const Message& message, const Wording& wording = {});

}  // namespace pate
