#pragma once

#include "pipeline/run.h"

namespace pate {

// One self-contained page for the data's holder. It shows raw votes and test accuracy, so it is private.
std::string write_report(const Job& job, const Outcome& outcome);

}  // namespace pate
