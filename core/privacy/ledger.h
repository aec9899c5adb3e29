#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/message.h"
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

// What a cost protects. People by one column are another unit than people by a second.
struct LedgerUnit {
  LedgerUnit(std::string_view unit = {}, std::string_view person_column = {})
      : name(unit), column(person_column) {}
  LedgerUnit(const char* unit) : name(unit) {}

  std::string name;
  std::string column;  // folded; empty if there is none, or it was not recorded

  [[nodiscard]] bool may_be(const LedgerUnit& other) const {
    return name == other.name && (column.empty() || other.column.empty() || column == other.column);
  }
  [[nodiscard]] Message describe() const;
  bool operator==(const LedgerUnit&) const = default;
};

// What was bought. It never holds an answer.
struct Purchase {
  std::string source{};
  std::vector<std::string> columns{};
  std::vector<std::string> where{};
  std::string group_by{};
  std::string out{};

  bool operator==(const Purchase&) const = default;
};

// Adds up whole runs on one data set, ε to ε and δ to δ. Costs for different units cannot be added, so each
// unit has a total of its own.
struct Ledger {
  struct Entry {
    std::string time;
    std::string what;
    LedgerUnit unit;
    Cost cost;
    bool is_private = true;
    double mu = 0;  // if all its noise was Gaussian, the μ that it comes to
    Purchase purchase{};

    bool operator==(const Entry&) const = default;
  };

  std::string source;  // the data that it accounts for
  std::optional<Cost> cap{};
  std::vector<Entry> entries{};
  std::vector<std::string> also_in{};     // the named ledgers that these records have been in
  std::vector<std::string> apart_from{};  // ledgers whose records only look like these

  [[nodiscard]] std::vector<LedgerUnit> units() const;
  [[nodiscard]] Cost spent(const LedgerUnit& unit) const;
  [[nodiscard]] std::optional<Cost> left() const;

  // The same runs composed as Gaussian mechanisms are, if that gives a smaller ε. It holds only if their
  // number and their costs were not chosen by looking at earlier results.
  [[nodiscard]] std::optional<Cost> tighter_total(const LedgerUnit& unit) const;

  // Refuses to raise a cap, since a cap that any command can lift is none.
  void set_cap(Cost wanted);

  // Refuses a unit that the ledger has no total for, if it has one for another.
  void require_unit(const LedgerUnit& unit) const;

  // Throws BudgetError if the cap has no room for it.
  void require_room(const Entry& entry) const;

  // Adds the entry, or throws BudgetError and adds nothing. Store the ledger before using the receipt.
  Receipt charge(Entry entry);

  // Puts `paid` in the place of the latest entry that equals `charged`.
  void amend(const Entry& charged, const Entry& paid);
};

}  // namespace pate
