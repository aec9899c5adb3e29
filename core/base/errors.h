#pragma once

#include <stdexcept>

#include "base/message.h"
#include "base/text.h"

namespace pate {

// An error that names its cause, in words fit for the user.
struct Refusal : std::runtime_error {
  explicit Refusal(Message cause) : std::runtime_error(in_english(cause)), message(std::move(cause)) {}

  Message message;
};

// Bad arguments or input.
struct InputError : Refusal {
  using Refusal::Refusal;
};

// The privacy budget cannot pay for what was asked. Nothing was released.
struct BudgetError : Refusal {
  using Refusal::Refusal;
};

template <typename... Arguments>
[[noreturn]] void refuse(std::string_view id, std::string_view pattern, const Arguments&... arguments) {
  throw InputError(say(id, pattern, arguments...));
}

[[noreturn]] void refuse_range(const Message& what, double value, double low, double high);

// NaN is outside every range.
inline void require_range(const Message& what, double value, double low, double high) {
  if (!(value >= low && value <= high)) refuse_range(what, value, low, high);
}

[[noreturn]] void refuse_within(const Argument& source, const InputError& error);

// Runs `read`, and puts the name of its source before any complaint about the input.
template <typename Read>
auto naming(const Argument& source, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    refuse_within(source, error);
  }
}

}  // namespace pate
