#pragma once

#include <cstdint>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace pate {

template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

std::string_view trim(std::string_view text);

// The form in which names and classes are compared: trimmed, with single spaces, and with European letters in
// lower case and joined to their accents. It does not depend on the locale.
std::string fold(std::string_view text);

bool is_utf8(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator = ", ");

// With a ? for each of the control characters that steer a terminal.
std::string printable(std::string_view text);

// Users' text for a message: printable, cut short and in quotes.
std::string quote(std::string_view text);

std::string brief(double value, int significant_digits = 6);
std::string decimals(double value, int places);
std::string percent(double fraction, int places = 1);
std::string with_commas(std::int64_t value);

// "1 query", "2,000 queries". The plural is `one` with an s unless given.
std::string counted(std::int64_t count, std::string_view one, std::string_view many = {});

// Tells accidental repeats apart; it does not resist an adversary.
std::uint64_t fingerprint(std::string_view bytes, std::uint64_t seed = 0);
std::string hexadecimal(std::uint64_t value);

template <typename Value>
std::string_view bytes_of(std::span<const Value> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

}  // namespace pate
