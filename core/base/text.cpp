#include "base/text.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <iomanip>

namespace pate {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_continuation(char c) { return (c & 0xC0) == 0x80; }

// For code points that take two bytes in UTF-8.
int lower_case(int code) {
  const auto within = [code](int low, int high) { return code >= low && code <= high; };
  if ((within(0xC0, 0xDE) && code != 0xD7) || within(0x391, 0x3AB) || within(0x410, 0x42F))
    return code + 0x20;
  if (within(0x400, 0x40F)) return code + 0x50;
  if (within(0x100, 0x12F) || within(0x132, 0x137) || within(0x14A, 0x177)) return code | 1;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return code + (code & 1);
  return code;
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
      const int code = lower_case((c & 0x1F) << 6 | (text[++at] & 0x3F));
      folded += static_cast<char>(0xC0 | code >> 6);
      folded += static_cast<char>(0x80 | (code & 0x3F));
    } else {
      folded += c >= 'A' && c <= 'Z' ? static_cast<char>(c + ('a' - 'A')) : c;
    }
  }
  return folded;
}

bool is_utf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at++]);
    const int length = std::countl_one(lead);
    if (length == 0) continue;
    if (length == 1 || length > 4) return false;
    int code = lead & (0x7F >> length);
    for (int more = 1; more < length; ++more) {
      if (at == text.size() || !is_continuation(text[at])) return false;
      code = code << 6 | (text[at++] & 0x3F);
    }
    const int least = length == 2 ? 0x80 : 1 << (5 * length - 4);
    if (code < least || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return false;
  }
  return true;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.emplace_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string printable(std::string_view text) {
  const bool is_text = is_utf8(text);
  std::string shown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool is_wide_control = is_text && byte == 0xC2 && static_cast<unsigned char>(text[at + 1]) < 0xA0;
    shown += byte < ' ' || byte == 0x7F || is_wide_control || (byte > 0x7F && !is_text) ? '?' : text[at];
    at += is_wide_control ? 1 : 0;
  }
  return shown;
}

std::string quote(std::string_view text) {
  std::size_t end = std::min<std::size_t>(text.size(), 60);
  while (end > 0 && end < text.size() && is_continuation(text[end])) --end;
  return '"' + printable(text.substr(0, end)) + (end < text.size() ? "...\"" : "\"");
}

std::string brief(double value, int significant_digits) {
  return concat(std::setprecision(significant_digits), value);
}

std::string decimals(double value, int places) {
  return concat(std::fixed, std::setprecision(places), value);
}

std::string percent(double fraction, int places) { return decimals(100 * fraction, places) + "%"; }

std::string with_commas(std::int64_t value) {
  std::string digits = std::to_string(value);
  for (auto at = std::ssize(digits) - 3; at > (value < 0 ? 1 : 0); at -= 3) digits.insert(at, ",");
  return digits;
}

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  if (count != 1 && !many.empty()) return concat(with_commas(count), ' ', many);
  return concat(with_commas(count), ' ', one, count == 1 ? "" : "s");
}

std::uint64_t fingerprint(std::string_view bytes, std::uint64_t seed) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

std::string hexadecimal(std::uint64_t value) {
  return concat(std::hex, std::setw(16), std::setfill('0'), value);
}

}  // namespace pate
