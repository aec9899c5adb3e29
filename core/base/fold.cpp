// Trimming and folding: what makes two spellings of a name the same.
#include <algorithm>

#include "base/text.h"
#include "base/unicode.h"

namespace pate {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// Greek writes σ as ς at the end of a word, and both as Σ.
std::string with_one_sigma(std::string text) {
  constexpr std::string_view kFinal = "ς";
  for (std::size_t at = 0; (at = text.find(kFinal, at)) != std::string::npos;)
    text.replace(at, kFinal.size(), "σ");
  return text;
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && (is_space(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_space(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_space(text.back()) ? 1 : 2);
  }
  return text;
}

std::string fold(std::string_view text) {
  text = trim(text);
  std::string folded;
  folded.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (is_space(c) || text.substr(at).starts_with(kNoBreakSpace)) {
      if (!folded.ends_with(' ')) folded += ' ';
      at += is_space(c) ? 0 : 1;
    } else {
      folded += c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
    }
  }
  const bool is_ascii = std::ranges::none_of(folded, [](char c) { return (c & 0x80) != 0; });
  return is_ascii || !is_utf8(folded) ? folded : with_one_sigma(lower_case_composed(folded));
}

}  // namespace pate
