#include "base/message.h"

#include <charconv>

#include "base/text.h"

namespace pate {
namespace {

int number_in(std::string_view digits) {
  int number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

std::string option_text(std::string_view slot, const Wording& wording) {
  if (!wording) return std::string(slot);
  const std::size_t equals = std::min(slot.find('='), slot.size());
  return wording(slot.substr(0, equals), slot.substr(std::min(equals + 1, slot.size())));
}

std::string whole_text(std::int64_t whole, std::string_view style) {
  if (!style.starts_with('#')) return style == "," ? with_commas(whole) : std::to_string(whole);
  const std::vector<std::string> forms = split(style.substr(1), '|');
  return counted(whole, forms.front(), forms.size() > 1 ? forms.back() : "");
}

std::string argument_text(const Argument& argument, std::string_view style, const Wording& wording) {
  if (const auto* whole = std::get_if<std::int64_t>(&argument.value)) return whole_text(*whole, style);
  if (const auto* number = std::get_if<double>(&argument.value)) {
    if (style == "%") return percent(*number, 0);
    return style.starts_with('.') ? brief(*number, number_in(style.substr(1))) : brief(*number);
  }
  if (const auto* text = std::get_if<std::string>(&argument.value)) {
    if (style == "@") return option_text(*text, wording);
    return style == "q" ? quote(*text) : *text;
  }
  if (const auto* inner = std::get_if<std::shared_ptr<const Message>>(&argument.value))
    return in_english(**inner, wording);
  std::vector<std::string> items;
  for (const Argument& item : std::get<Argument::List>(argument.value))
    items.push_back(argument_text(item, style, wording));
  return join(items);
}

}  // namespace

std::string in_english(const Message& message, const Wording& wording) {
  std::string text;
  std::string_view rest = message.pattern;
  for (std::size_t next = 0, open = 0; (open = rest.find('{')) != std::string_view::npos;) {
    const std::string_view slot = rest.substr(open + 1, rest.find('}', open) - open - 1);
    text += rest.substr(0, open);
    rest.remove_prefix(open + slot.size() + 2);
    if (slot.starts_with('@')) {
      text += option_text(slot.substr(1), wording);
      continue;
    }
    const std::size_t colon = std::min(slot.find(':'), slot.size());
    text += argument_text(message.arguments.at(colon == 0 ? next++ : number_in(slot)),
                          slot.substr(std::min(colon + 1, slot.size())), wording);
  }
  return text.append(rest);
}

}  // namespace pate
