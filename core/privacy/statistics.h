#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "privacy/curator.h"
#include "privacy/randomized_response.h"

// Counts and means under Laplace noise. Rows are added one at a time; without a person, each is a unit of its
// own and nothing is kept of it.
namespace pate {

// Half the width of the interval that holds 95% of rounded Laplace noise.
double laplace_error_95(double scale);

// Each unit adds one to one count. A person's goes to the class that most of their rows have; their
// `lot`, a hash of their own name, breaks a tie.
class Tally {
 public:
  explicit Tally(int classes) : counts_(classes) {}
  void add(int label, std::optional<UnitId> person = std::nullopt, std::uint64_t lot = 0);

  static Charge charge(double epsilon) { return laplace_charge("counts", 1, epsilon); }
  std::vector<Interval> histogram(Curator& curator, double epsilon) const;

  // A unit moves the counts one way only, so the winner alone needs scale 1/ε, not the 2/ε of votes.
  int top(Curator& curator, double epsilon) const;

 private:
  [[nodiscard]] std::vector<std::int64_t> unit_counts() const;

  struct Person {
    std::map<int, int> rows;
    std::uint64_t lot = 0;
  };

  std::vector<std::int64_t> counts_;
  std::unordered_map<UnitId, Person> people_;
};

// Each unit's value, clamped and rounded to one of kSteps + 1 levels, is split into its distance from the low
// bound and its distance from the high one. The two sums have L1 sensitivity kSteps together and their total
// is the count, so no budget goes to a separate count.
class BoundedMean {
 public:
  static constexpr std::int64_t kSteps = 1 << 24;

  BoundedMean(double low, double high);
  void add(double value, std::optional<UnitId> person = std::nullopt);

  static Charge charge(double epsilon) { return laplace_charge("bounded sums", kSteps, epsilon); }
  Interval mean(Curator& curator, double epsilon) const;

 private:
  struct Sum {
    std::int64_t levels = 0;
    std::int64_t rows = 0;
  };

  double low_;
  double high_;
  Sum records_;
  std::unordered_map<UnitId, Sum> people_;
};

}  // namespace pate
