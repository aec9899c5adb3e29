#pragma once

#include "data/classes.h"
#include "formats/reader.h"
#include "privacy/curator.h"

namespace pate {

// One column of answers. Each must be one of the classes, since leaving a row out would show what it held.
std::vector<int> read_answers(Reader& reader, const std::string& column, const Classes& classes);

// CSV with the randomized column alone, in the same order.
std::string randomize_answers(std::span<const int> answers, const std::string& column, const Classes& classes,
                              const RandomizedResponse& protocol, Curator& curator);

std::vector<Interval> estimate_shares(std::span<const int> randomized, const Classes& classes,
                                      const RandomizedResponse& protocol);

}  // namespace pate
