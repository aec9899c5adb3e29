#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>

#include "base/errors.h"
#include "formats/cells.h"

namespace pate {

// Numbers the people of a --group-by column. Two spellings that may or may not be one person are refused:
// splitting one person, or merging two, would let a person reach the result twice.
class People {
 public:
  std::uint32_t number_of(std::string_view cell) {
    if (is_missing(cell))
      refuse("no_person", "the row names no person, so it cannot be protected with that person's other rows");
    const Person& person =
        people_
            .try_emplace(canonical(cell),
                         Person{static_cast<std::uint32_t>(people_.size()), std::string(cell)})
            .first->second;
    if (person.spelling != cell) {
      refuse("two_spellings",
             "{:q} may be the same person as {:q} above. Write one person one way, and different people "
             "clearly apart",
             cell, person.spelling);
    }
    return person.number;
  }

 private:
  struct Person {
    std::uint32_t number;
    std::string spelling;
  };

  std::unordered_map<std::string, Person> people_;
};

}  // namespace pate
