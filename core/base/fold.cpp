// Trimming and folding: what makes two spellings of a name the same.
#include <array>

#include "base/text.h"

namespace pate {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// For code points that take two bytes in UTF-8.
int lower_case(int code) {
  const auto within = [code](int low, int high) { return code >= low && code <= high; };
  if ((within(0xC0, 0xDE) && code != 0xD7) || within(0x391, 0x3AB) || within(0x410, 0x42F))
    return code + 0x20;
  if (code == 0x218 || code == 0x21A) return code + 1;
  if (within(0x400, 0x40F)) return code + 0x50;
  if (within(0x100, 0x12F) || within(0x132, 0x137) || within(0x14A, 0x177)) return code | 1;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return code + (code & 1);
  return code;
}

struct Accent {
  std::string_view mark;
  std::string_view bare;
  std::string_view accented;  // two bytes for each bare letter
};

constexpr std::array<Accent, 14> kAccents{{
    {"\u0300", "aeiouеи", "àèìòùѐѝ"},
    {"\u0301", "aeiouyclnrszαεηιουωгк", "áéíóúýćĺńŕśźάέήίόύώѓќ"},
    {"\u0302", "aeioucghjswy", "âêîôûĉĝĥĵŝŵŷ"},
    {"\u0303", "anoiu", "ãñõĩũ"},
    {"\u0304", "aeiou", "āēīōū"},
    {"\u0306", "aegiouиу", "ăĕğĭŏŭйў"},
    {"\u0307", "cegz", "ċėġż"},
    {"\u0308", "aeiouyιυеі", "äëïöüÿϊϋёї"},
    {"\u030A", "au", "åů"},
    {"\u030B", "ou", "őű"},
    {"\u030C", "cdelnrstz", "čďěľňřšťž"},
    {"\u0326", "st", "șț"},
    {"\u0327", "cgklnrst", "çģķļņŗşţ"},
    {"\u0328", "aeiu", "ąęįų"},
}};

// Some systems store é as e and a combining mark. Puts `mark` on the last letter of `text`, if there is such
// a letter.
bool join_accent(std::string& text, std::string_view mark) {
  for (const Accent& accent : kAccents) {
    if (accent.mark != mark) continue;
    for (std::size_t at = 0, letter = 0; at < accent.bare.size(); ++letter) {
      const std::string_view bare = accent.bare.substr(at, (accent.bare[at] & 0x80) == 0 ? 1 : 2);
      at += bare.size();
      if (!text.ends_with(bare)) continue;
      text.replace(text.size() - bare.size(), bare.size(), accent.accented.substr(2 * letter, 2));
      return true;
    }
  }
  return false;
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
    } else if ((c & 0xE0) == 0xC0 && at + 1 < text.size()) {
      if (join_accent(folded, text.substr(at, 2))) {
        ++at;
        continue;
      }
      const int code = lower_case((c & 0x1F) << 6 | (text[++at] & 0x3F));
      folded += static_cast<char>(0xC0 | code >> 6);
      folded += static_cast<char>(0x80 | (code & 0x3F));
    } else {
      folded += c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
    }
  }
  return folded;
}

}  // namespace pate
