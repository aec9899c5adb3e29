#pragma once

#include <filesystem>

#include "base/context.h"
#include "privacy/guarantee.h"
#include "privacy/ledger.h"

namespace pate {

namespace fs = std::filesystem;

struct LedgerChoice {
  std::string file;            // empty for each source's own ledger in the user's state folder
  std::vector<double> budget;  // ε and perhaps δ, to cap it at

  [[nodiscard]] bool is_given() const { return !file.empty() || !budget.empty(); }
};

fs::path default_ledger_folder();
fs::path default_ledger_for(const fs::path& source);
Ledger load_ledger(const fs::path& path);

// Records the cost of `guarantee` on disk for each of the private files, and tells the total. It throws
// BudgetError, and charges none, if one cannot pay. Call it before any result exists.
void charge_ledgers(const LedgerChoice& choice, std::span<const std::string> sources, std::string_view what,
                    const Guarantee& guarantee, const Context& context);

// "ε = 1.5, δ = 2e-05 per record is spent; ..."
std::string describe_totals(const Ledger& ledger, std::string_view unit);

}  // namespace pate
