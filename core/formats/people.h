#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>

#include "base/errors.h"
#include "formats/cells.h"

namespace pate {

// Numbers the people of a --group-by column. Spellings that may be one person count as one, the safer way.
class People {
 public:
  std::uint32_t number_of(std::string_view cell) {
    if (is_missing(cell))
      refuse("the row names no person, so it cannot be protected with that person's other rows");
    return numbers_.try_emplace(canonical(cell), numbers_.size()).first->second;
  }

 private:
  std::unordered_map<std::string, std::uint32_t> numbers_;
};

}  // namespace pate
