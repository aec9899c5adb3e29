#pragma once

#include "data/private_records.h"
#include "data/public_records.h"

namespace pate {

// Public rows get no protection. Refuses a pool that holds more of the private rows, or people, than chance
// explains.
void check_overlap(const PrivateRecords& records, const PublicRecords& pool, const Allowed& allowed,
                   const Context& context);

}  // namespace pate
