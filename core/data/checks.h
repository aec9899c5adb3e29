#pragma once

#include "data/private_records.h"
#include "data/public_records.h"

namespace pate {

// Looks at the private rows for signs of a mistake. It may stop a run or warn the holder, and it alters
// nothing.
void check_records(const PrivateRecords& records, const PublicRecords& pool, const Context& context);

}  // namespace pate
