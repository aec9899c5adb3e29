#pragma once

#include <optional>
#include <string>
#include <vector>

namespace pate {

struct Cost {
  double epsilon = 0;
  double delta = 0;
};

// Adds up whole runs on one data set, ε to ε and δ to δ. Costs for different units cannot be added, so each
// unit has a total of its own.
struct Ledger {
  struct Entry {
    std::string time;
    std::string what;
    std::string unit;
    Cost cost;
    bool is_private = true;
  };

  std::string source;  // the data that it accounts for
  std::optional<Cost> cap;
  std::vector<Entry> entries;

  [[nodiscard]] std::vector<std::string> units() const;
  [[nodiscard]] Cost spent(std::string_view unit) const;
  [[nodiscard]] std::optional<Cost> left(std::string_view unit) const;

  // Refuses to raise a cap, since a cap that any command can lift is none.
  void set_cap(Cost wanted);

  // Refuses an entry for another unit than the ledger has so far.
  void require_unit(std::string_view unit) const;

  // Adds the entry, or throws BudgetError and adds nothing.
  void charge(Entry entry);
};

}  // namespace pate
