#include "base/text.h"

#define XXH_INLINE_ALL
#define FMT_HEADER_ONLY
#define FMT_USE_LOCALE 0
#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>

namespace pate {
namespace {

bool is_continuation(char c) { return (c & 0xC0) == 0x80; }

}  // namespace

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
  return fmt::format("{:.{}g}", value, significant_digits);
}

std::string decimals(double value, int places) { return fmt::format("{:.{}f}", value, places); }

std::string percent(double fraction, int places) { return decimals(100 * fraction, places) + "%"; }

std::string with_commas(std::int64_t value) {
  return (value < 0 ? "-" : "") + fmt::format("{}", fmt::group_digits(std::abs(value)));
}

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  if (count != 1 && !many.empty()) return concat(with_commas(count), ' ', many);
  return concat(with_commas(count), ' ', one, count == 1 ? "" : "s");
}

std::uint64_t fingerprint(std::string_view bytes, std::uint64_t seed) {
  return XXH64(bytes.data(), bytes.size(), seed);
}

std::uint64_t quick_hash(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::string hexadecimal(std::uint64_t value) { return fmt::format("{:016x}", value); }

}  // namespace pate
