#pragma once

#include <filesystem>

#include "api/prepared.h"

namespace pate {

namespace fs = std::filesystem;

fs::path default_ledger_folder();
fs::path default_ledger_for(const fs::path& source);
Ledger load_ledger(const fs::path& path);

// Records the bill on disk for each of its sources, and tells the total. It throws BudgetError, and charges
// none, if one cannot pay.
Receipt charge_ledgers(const Request& request, const Bill& bill, const Context& context);

// "ε = 1.5, δ = 2e-05 per record is spent; ..."
std::string describe_totals(const Ledger& ledger, std::string_view unit);

}  // namespace pate
