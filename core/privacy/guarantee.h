#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/message.h"
#include "privacy/accounting.h"

namespace pate {

// What two neighbouring data sets differ by.
namespace unit {
inline constexpr std::string_view kRecord = "record";          // one row, added or removed
inline constexpr std::string_view kPerson = "person";          // all rows of one person, added or removed
inline constexpr std::string_view kTeacher = "teacher";        // one teacher's votes, changed
inline constexpr std::string_view kRespondent = "respondent";  // one respondent's answer, changed
}  // namespace unit

// The content of privacy.json.
struct Guarantee {
  double epsilon = 0;
  double delta = 0;
  std::string unit;
  std::string method;
  std::string void_because;  // empty if the guarantee holds
  std::vector<Charge> charges;

  [[nodiscard]] bool is_private() const { return void_because.empty(); }
};

struct Verdict {
  double recomputed_epsilon;
  bool holds;                     // the run is private, and its charges cost no more than it states
  std::optional<Message> flaw{};  // in a charge
};

Verdict verify(const Guarantee& guarantee);

// The guarantee in a sentence or two of plain words.
Message explain(const Guarantee& guarantee);

// The highest that an attacker's belief in a fact about one unit can rise from `prior`, δ aside.
double highest_belief(double prior, double epsilon);

// How often, at most, a guess at even odds about one unit is right. Rounded up to four places.
double best_guess_rate(double epsilon, double delta);

}  // namespace pate
