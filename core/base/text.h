#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pate {

std::string_view trim(std::string_view text);

// The form in which names and classes are compared: trimmed, with single spaces, and with its letters in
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

// Text, and numbers as brief() shows them.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<typename Part>(const Part& part) {
    if constexpr (std::is_floating_point_v<Part>) {
      text += brief(part);
    } else if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

// "1 query", "2,000 queries". The plural is `one` with an s unless given.
std::string counted(std::int64_t count, std::string_view one, std::string_view many = {});

// Tells accidental repeats apart; it does not resist an adversary.
std::uint64_t fingerprint(std::string_view bytes, std::uint64_t seed = 0);
// The same for hashes that are never stored.
std::uint64_t quick_hash(std::string_view bytes);
std::string hexadecimal(std::uint64_t value);

template <typename Value>
std::string_view bytes_of(std::span<const Value> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

}  // namespace pate
