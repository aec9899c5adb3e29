#pragma once

#include "pipeline/run.h"
#include "wasm/js.h"

// The parts of a job that both a whole run and the lab take and return.
namespace pate::js {

Mechanism mechanism_in(const Request& request);
Options options_in(const Request& request);

// The public side, with default options.
Job job_in(const Request& request);
PrivateRecords records_in(const Request& request, const Job& job);

// Tells the caller what to put in its ledger, before any result exists.
void announce(const Request& request, const Reservation& reservation, const PrivateRecords& records);

val guarantee_out(const Guarantee& guarantee);
val plan_out(const Plan& plan);
val outcome_out(const Outcome& outcome);

}  // namespace pate::js
