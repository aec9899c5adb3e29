#pragma once

#include "formats/reader.h"
#include "privacy/ledger.h"

namespace pate {

std::string write_ledger(const Ledger& ledger);
Ledger read_ledger(Reader& reader);

}  // namespace pate
