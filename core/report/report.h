#pragma once

#include "methods/outcome.h"

namespace pate {

// One self-contained page for the data's holder. It shows raw votes and test accuracy, so it is private.
std::string write_report(const Job& job, const Outcome& outcome, const Wording& wording = {});

}  // namespace pate
