#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "privacy/random.h"

namespace pate {

// Names the unit of privacy that a row belongs to: the record itself, or its person.
using UnitId = std::uint32_t;

// Row numbers. The rows of one unit are adjacent.
using Share = std::vector<int>;

// Sends each unit to one of `count` shares, drawn from that unit's own random stream. So adding or removing a
// unit changes one share and leaves the rest as they were, which cutting by position would not. Shares may be
// empty.
std::vector<Share> partition(std::span<const UnitId> unit_of_row, int count, const Secret& secret);

std::int64_t count_units(std::span<const UnitId> unit_of_row);

}  // namespace pate
