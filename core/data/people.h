#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <unordered_map>

#include "base/errors.h"
#include "data/person_hints.h"
#include "data/reading.h"

namespace pate {

// Numbers the people of a --group-by column. Two spellings that may or may not be one person are refused:
// splitting one person, or merging two, would let a person reach the result twice.
class People {
 public:
  std::uint32_t number_of(std::string_view cell) {
    ++rows_;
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

  // In SQL and pandas, "group by" means one answer for each group.
  void refuse_groups(const Reading& reading) const {
    constexpr std::size_t kMostGroups = 12;
    constexpr std::size_t kLeastRowsEach = 20;
    if (people_.empty() || people_.size() > kMostGroups || rows_ < kLeastRowsEach * people_.size() ||
        reading.allowed.noise || names_a_person(reading.group_by))
      return;
    refuse("groups_not_people",
           "{@group_by} names the column that tells people apart, and {:q} has only {:#value}, so the result "
           "would be noise. To split a statistic by group there is no {@by} yet: ask once for each, with "
           "{@where}. If these really are people, say {@allow=noise}",
           reading.group_by, people_.size());
  }

 private:
  struct Person {
    std::uint32_t number;
    std::string spelling;
  };

  std::unordered_map<std::string, Person> people_;
  std::size_t rows_ = 0;
};

// Fingerprints of people's names, rising, each once.
using PersonKeys = std::vector<std::uint64_t>;

inline std::uint64_t person_key(std::string_view name) { return fingerprint(canonical(name)); }

inline PersonKeys distinct(std::vector<std::uint64_t> keys) {
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

inline std::int64_t count_in_both(const PersonKeys& a, const PersonKeys& b) {
  return std::ranges::count_if(a, [&](std::uint64_t key) { return std::ranges::binary_search(b, key); });
}

}  // namespace pate
