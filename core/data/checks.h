#pragma once

#include "data/private_records.h"
#include "data/public_records.h"
#include "data/target.h"

namespace pate {

// Stops a run that would leak or be wasted, and warns of lesser doubts. It looks across the private rows, and
// changes none.
void check_records(const PrivateRecords& records, const PublicRecords& pool, const Target& target,
                   const Reading& reading, const Context& context);

// A misspelt name would leave in the very column that was meant to stay out.
void check_ignored(const Reading& reading, const PublicRecords& pool,
                   std::span<const std::string> private_names = {});

}  // namespace pate
