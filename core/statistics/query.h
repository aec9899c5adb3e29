#pragma once

#include <variant>

#include "base/context.h"
#include "data/classes.h"
#include "data/reading.h"
#include "formats/csv.h"
#include "privacy/statistics.h"

namespace pate {

// One private statistic of a CSV file.
struct Question {
  enum class Kind : std::uint8_t { kCount, kHistogram, kMean, kTop };

  Kind kind = Kind::kCount;
  double epsilon = 1;
  std::vector<std::string> where{};  // each COLUMN=VALUE; all must hold

  std::string column{};
  std::optional<Classes> classes{};
  double low = 0;
  double high = 0;
  Reading reading{};
};

std::string_view name_of(Question::Kind kind);

struct Reply {
  std::vector<Interval> values;  // one, or one for each class; none for the top class
  std::optional<int> top;
};

// The exact sums behind an answer.
class Statistic {
 public:
  // Memory does not grow with the rows; with `group_by` it grows with the people.
  Statistic(Question question, Reader& reader, const Context& context);

  [[nodiscard]] Budget budget() const;
  [[nodiscard]] std::string_view unit() const;
  [[nodiscard]] const Question& question() const { return question_; }
  [[nodiscard]] const Sketch& sketch() const { return sketch_; }
  [[nodiscard]] Reply answer(Curator& curator) const;

 private:
  void read(Reader& reader, const Context& context);
  void add(std::string_view cell, std::optional<UnitId> person, std::uint64_t lot, const CsvReader& csv);
  void tell_of_cells(const Context& context) const;

  Question question_;
  std::variant<Tally, BoundedMean> exact_;
  Sketch sketch_;

  struct Seen {
    std::int64_t rows = 0;
    std::int64_t missing = 0;
    std::int64_t outside = 0;  // the bounds or the classes
    std::int64_t first_line_outside = 0;
    double sum = 0;
    std::int64_t line_of_sum = 0;  // the last value's line, if it equals the sum of the others
  } seen_;
};

}  // namespace pate
