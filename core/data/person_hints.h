#pragma once

#include "data/bottom_sample.h"
#include "formats/csv.h"

namespace pate {

// Whether a column of this name says who a row is about.
bool names_a_person(std::string_view column);

// Looks for a column that holds the same person's id in several rows, in constant memory.
class PersonHints {
 public:
  // `group_by` is the column whose people are already protected, if any. An id must then stay within one of
  // them.
  explicit PersonHints(std::string_view group_by) : group_by_(fold(group_by)) {}

  void add(const CsvReader& csv);

  // A guarantee per record would promise such a person far less than it seems to.
  void refuse_repeated_people(bool could_group) const;

 private:
  // How many of the rows must repeat an earlier one's value, among how many values.
  struct Evidence {
    double least_repeats;
    std::size_t least_values;
    double most_rows_each;
  };

  struct Seen {
    std::int64_t units = 0;   // at most
    std::uint64_t group = 0;  // the first that it stood in
  };

  struct Candidate {
    int column;
    std::string name;
    Evidence needed;
    std::optional<std::string> shape;  // that its cells must keep, if its name says nothing
    BottomSample<Seen> values{512};
    std::int64_t misfits = 0;
  };

  void choose_candidates(const CsvReader& csv);

  std::string group_by_;
  int group_column_ = -1;
  std::int64_t rows_ = 0;
  std::vector<Candidate> candidates_;
};

}  // namespace pate
