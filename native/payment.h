#pragma once

#include "api/prepared.h"
#include "native/ledger_store.h"

namespace pate {

// A job's charge on disk: in the ledgers of its records, in every named ledger that they have been in, and in
// the one that the request names.
class Payment {
 public:
  // `out` is where the result will be written, if anywhere.
  Payment(const Request& request, std::string out, const Context& context)
      : request_(request), out_(std::move(out)), context_(context) {}

  // Tells the totals. It throws BudgetError, and charges none, if one cannot pay.
  Receipt charge(Preparation& job);

  // Lowers the charge to what the job had spent when it stopped.
  void amend(const Swamped& stop);

 private:
  struct Account {
    fs::path path;
    Ledger* ledger;
    std::string name;  // for messages
    bool is_named;
    std::string source;
    Ledger::Entry entry{};
  };

  void open_own(const Holding& records, LedgerStore& store, OpenLedgers& ledgers);
  void open_named(const std::string& source, OpenLedgers& ledgers);
  void set_caps();
  [[nodiscard]] LedgerUnit unit_in(const Account& account, const LedgerUnit& unit) const;
  void tell_totals() const;

  const Request& request_;
  std::string out_;
  const Context& context_;
  std::vector<Account> accounts_;
};

template <typename Result>
Result pay_and_execute(Prepared<Result> job, const Request& request, const std::string& out,
                       const Context& context) {
  Payment payment(request, out, context);
  Receipt receipt = payment.charge(job);
  try {
    return std::move(job).execute(std::move(receipt), context);
  } catch (const Swamped& stop) {
    payment.amend(stop);
    throw;
  }
}

// "ε = 1.5, δ = 2e-05 spent so far per record; ..."
std::string describe_totals(const Ledger& ledger, const LedgerUnit& unit);

}  // namespace pate
