#pragma once

#include <array>
#include <string_view>

#include "privacy/curator.h"

namespace pate {

// Ways to break the noise on purpose. An audit that cannot catch them proves nothing.
enum class Fault : std::uint8_t {
  kNone,
  kNoNoise,
  kHalfNoise,
  kWrongSensitivity,  // noise made for a sensitivity of 1, whatever the true one is
  kTruncatedTail,     // noise never past twice its scale
};

inline constexpr std::array<std::string_view, 5> kFaultNames{"none", "no-noise", "half-noise",
                                                             "wrong-sensitivity", "truncated-tail"};

Fault fault_named(std::string_view name);

// For one curator. Empty for Fault::kNone.
Curator::Tap tap_that_plants(Fault fault);

}  // namespace pate
