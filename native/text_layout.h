#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

// Text for a terminal. Widths count letters, not bytes.
namespace pate {

int letters_in(std::string_view text);
std::string padded_to(int width, std::string_view text);

// Breaks lines between words, and indents all but the first.
std::string wrapped(std::string_view text, int width, int indent = 0);

// A heading and its text, wrapped for a terminal 80 wide.
std::string summary_line(std::string_view heading, std::string_view text);

// The same for headings of any length, such as class names.
std::string summary_lines(std::span<const std::pair<std::string, std::string>> lines);

}  // namespace pate
