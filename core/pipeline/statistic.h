#pragma once

#include <variant>

#include "base/context.h"
#include "formats/cells.h"
#include "formats/classes.h"
#include "formats/reader.h"
#include "privacy/statistics.h"

namespace pate {

// One private statistic of a CSV file.
struct Question {
  enum class Kind : std::uint8_t { kCount, kHistogram, kMean, kTop };

  Kind kind = Kind::kCount;
  double epsilon = 1;
  std::vector<std::string> where{};  // each COLUMN=VALUE; all must hold
  std::string group_by{};
  std::string column{};
  std::optional<Classes> classes{};
  double low = 0;
  double high = 0;
  DecimalMark decimal = DecimalMark::kUnknown;
};

struct Reply {
  std::vector<Interval> values;  // one, or one for each class; none for the top class
  std::optional<int> top;
};

// Reading and answering are two steps, so that a bad file costs nothing and the ledger is written between
// them.
class Statistic {
 public:
  // Memory does not grow with the rows; with `group_by` it grows with the people.
  Statistic(Question question, Reader& reader, const Context& context);

  // What answering costs.
  [[nodiscard]] Guarantee guarantee() const;
  [[nodiscard]] Reply answer(const Secret& secret) &&;

 private:
  void read(Reader& reader, const Context& context);
  [[nodiscard]] Budget budget() const;

  Question question_;
  std::variant<Tally, BoundedMean> exact_;
};

}  // namespace pate
