#include "native/text_layout.h"

#include <algorithm>

namespace pate {
namespace {

constexpr int kHeadingWidth = 12;
constexpr int kPageWidth = 80;

}  // namespace

int letters_in(std::string_view text) {
  return static_cast<int>(
      std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string padded_to(int width, std::string_view text) {
  return std::string(text).append(std::max(width - letters_in(text), 0), ' ');
}

std::string wrapped(std::string_view text, int width, int indent) {
  std::string lines;
  for (int used = 0; !text.empty();) {
    const std::string_view word = text.substr(0, text.find(' ', 1));  // with the space before it
    text.remove_prefix(word.size());
    const bool breaks = used > 0 && used + letters_in(word) > width;
    if (breaks) lines.append("\n").append(indent, ' ');
    lines += word.substr(breaks ? 1 : 0);
    used = letters_in(word) + (breaks ? -1 : used);
  }
  return lines;
}

std::string summary_line(std::string_view heading, std::string_view text) {
  return padded_to(kHeadingWidth, heading) + wrapped(text, kPageWidth - kHeadingWidth, kHeadingWidth) + '\n';
}

std::string summary_lines(std::span<const std::pair<std::string, std::string>> lines) {
  int width = kHeadingWidth;
  for (const auto& [heading, text] : lines) width = std::max(width, letters_in(heading) + 2);
  std::string all;
  for (const auto& [heading, text] : lines) all += padded_to(width, heading) + text + '\n';
  return all;
}

}  // namespace pate
