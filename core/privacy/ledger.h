#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "privacy/accounting.h"

namespace pate {

// Shows that a ledger has been charged. A Curator takes one, so no answer can come before its charge.
class Receipt {
 public:
  // For a caller who keeps the total some other way, or whose data needs none.
  static Receipt without_ledger() { return Receipt(std::nullopt); }

  // It pays once: what has been moved from covers nothing.
  Receipt(Receipt&& other) noexcept : paid_(std::exchange(other.paid_, Cost())) {}

  [[nodiscard]] bool covers(Cost cost) const {
    return !paid_ || (paid_->epsilon >= cost.epsilon && paid_->delta >= cost.delta);
  }

 private:
  friend struct Ledger;
  explicit Receipt(std::optional<Cost> paid) : paid_(paid) {}

  std::optional<Cost> paid_;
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

  // Adds the entry, or throws BudgetError and adds nothing. Store the ledger before using the receipt.
  Receipt charge(Entry entry);
};

}  // namespace pate
