#pragma once

#include <stdexcept>

#include "base/text.h"

namespace pate {

// Bad arguments or input. The message names the cause and is fit to show to the user.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The privacy budget cannot pay for what was asked. Nothing was released.
struct BudgetError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <typename... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw InputError(concat(parts...));
}

// NaN is outside every range.
inline void require_range(std::string_view name, double value, double low, double high) {
  if (value >= low && value <= high) return;
  refuse(name, " must be between ", brief(low, 10), " and ", brief(high, 10), ", not ", brief(value, 10));
}

// Runs `read`, and puts the name of its source before any complaint about the input.
template <typename Read>
auto naming(std::string_view source, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    refuse(source, ": ", error.what());
  }
}

}  // namespace pate
