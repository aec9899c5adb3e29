#pragma once

#include <algorithm>

#include "base/message.h"
#include "base/text.h"

namespace pate {

inline std::string as_flag(std::string_view option, std::string_view value) {
  std::string flag = concat("--", option);
  std::ranges::replace(flag, '_', '-');
  return value.empty() ? flag : concat(flag, ' ', value);
}

// With options spelt as flags.
inline std::string in_words(const Message& message) { return in_english(message, as_flag); }

}  // namespace pate
