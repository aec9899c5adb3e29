#pragma once

#include <string>
#include <string_view>

namespace pate {

// UTF-8 text with each letter in lower case, in Unicode's composed form (NFC). It does not depend on the
// locale. The WebAssembly build takes it from its JavaScript engine, which already holds Unicode's tables.
std::string lower_case_composed(std::string_view text);

}  // namespace pate
