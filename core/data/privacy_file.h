#pragma once

#include "formats/reader.h"
#include "privacy/guarantee.h"
#include "privacy/ledger.h"

// privacy.json and ledgers.
namespace pate {

std::string write_guarantee(const Guarantee& guarantee);
Guarantee read_guarantee(Reader& reader);

std::string write_ledger(const Ledger& ledger);
Ledger read_ledger(Reader& reader);

}  // namespace pate
