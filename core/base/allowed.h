#pragma once

namespace pate {

// The checks that the user has chosen to go past. Each stops a job on evidence that is good but not certain.
struct Allowed {
  bool per_record = false;    // a column that looks like a repeated person's id
  bool noise = false;         // noise that would swamp the data
  bool overlap = false;       // rows or people that stand in two files
  bool absent_class = false;  // a class that no row has, while many rows are left out
  bool lost_column = false;   // a private column that matches nothing public
  bool totals = false;        // rows that look like totals
};

}  // namespace pate
