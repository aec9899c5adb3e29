#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "base/text.h"

namespace pate {

// One value of a table, as it was written: nothing in it depends on another row or on a model's scaling.
// All that is not a number is kept in the spare bits of a NaN, so a cell takes eight bytes.
class Cell {
 public:
  enum class Kind : std::uint8_t { kNumber, kMissing, kDate, kText };

  // Text goes by a 48-bit hash of its canonical form.
  static std::uint64_t key_of(std::string_view canonical) { return fingerprint(canonical) & kPayload; }

  // NaN is a missing number.
  static Cell number(double value) {
    return std::isnan(value) ? missing() : Cell(std::bit_cast<std::uint64_t>(value));
  }
  static Cell date(double days_since_1970) {
    if (std::isnan(days_since_1970)) return missing();
    return {Kind::kDate, static_cast<std::uint32_t>(static_cast<std::int32_t>(days_since_1970))};
  }
  static Cell text(std::uint64_t key) { return {Kind::kText, key}; }

  // With the key of the word that stood for it, since a schema may list "none" as a category.
  static Cell missing(std::uint64_t key = 0) { return {Kind::kMissing, key}; }

  [[nodiscard]] Kind kind() const {
    const std::uint64_t tag = (bits_ >> 48) - kNotANumber;
    return tag <= 3 ? static_cast<Kind>(tag) : Kind::kNumber;
  }

  // A number, or a date as days since 1970. NaN for the rest.
  [[nodiscard]] double value() const {
    return kind() == Kind::kDate ? static_cast<std::int32_t>(bits_) : std::bit_cast<double>(bits_);
  }
  [[nodiscard]] std::uint64_t key() const { return bits_ & kPayload; }

  bool operator==(const Cell&) const = default;

 private:
  static constexpr std::uint64_t kNotANumber = 0x7FF8;
  static constexpr std::uint64_t kPayload = (std::uint64_t{1} << 48) - 1;

  explicit Cell(std::uint64_t bits) : bits_(bits) {}
  Cell(Kind kind, std::uint64_t payload)
      : bits_((kNotANumber + static_cast<std::uint64_t>(kind)) << 48 | payload) {}

  std::uint64_t bits_;
};

}  // namespace pate
