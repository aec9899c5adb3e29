#pragma once

#include "methods/outcome.h"
#include "wasm/js.h"

// What both a whole run and the lab return.
namespace pate::js {

val guarantee_out(const Guarantee& guarantee);
val plan_out(const Plan& plan);
val outcome_out(const Outcome& outcome);

}  // namespace pate::js
