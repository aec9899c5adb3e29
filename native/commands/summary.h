#pragma once

#include <iomanip>

#include "formats/json.h"
#include "privacy/guarantee.h"

// Pieces of the summaries that commands print.
namespace pate {

// A heading and its text, wrapped for a terminal 80 wide.
inline std::string summary_line(std::string_view heading, std::string_view text) {
  constexpr std::size_t kIndent = 12;
  constexpr std::size_t kWidth = 68;
  std::string lines = concat(std::left, std::setw(kIndent), heading);
  while (text.size() > kWidth && text.rfind(' ', kWidth) != std::string_view::npos) {
    const std::size_t cut = text.rfind(' ', kWidth);
    lines += concat(text.substr(0, cut), '\n', std::string(kIndent, ' '));
    text.remove_prefix(cut + 1);
  }
  return concat(lines, text, '\n');
}

inline std::string summary_of(const Guarantee& guarantee) {
  if (!guarantee.is_private()) return summary_line("NOT PRIVATE", explain(guarantee));
  return summary_line("Guarantee", concat("ε = ", brief(round_up(guarantee.epsilon), 15),
                                          ", δ = ", guarantee.delta, ", per ", guarantee.unit, ".")) +
         summary_line("", explain(guarantee));
}

inline Json json_of(const Guarantee& guarantee) {
  return {{"epsilon", guarantee.epsilon},
          {"delta", guarantee.delta},
          {"unit", guarantee.unit},
          {"private", guarantee.is_private()}};
}

}  // namespace pate
