// Stands in for core/base/unicode.cpp. utf8proc's tables would add a third to the module.
#include "base/unicode.h"

#include <cstdlib>
#include <memory>

// In unicode.js. The caller frees the result.
extern "C" char* pate_lower_case_composed(const char* text, std::size_t size);

namespace pate {

std::string lower_case_composed(std::string_view text) {
  const std::unique_ptr<char, decltype(&std::free)> mapped(pate_lower_case_composed(text.data(), text.size()),
                                                           std::free);
  if (!mapped) throw std::bad_alloc();
  return mapped.get();
}

}  // namespace pate
