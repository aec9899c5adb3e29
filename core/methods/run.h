#pragma once

#include "data/private_records.h"
#include "data/vote_sum.h"
#include "methods/outcome.h"
#include "methods/study.h"

// The steps of a run that come after its charge. api/run.h has those before it.
namespace pate {

// What a run may spend, what pays for its answers, and its randomness.
struct Means {
  const Reservation& reservation;
  Curator& curator;
  const Secret& secret;
  Dice& dice;
};

// Buys the noisy count of units, and plans by it.
Plan plan_run(const Settings& settings, const Study& study, const PrivateRecords& records, const Means& means,
              const Context& context);

// Plans, teaches, votes, answers and learns; or trains by noisy gradients.
Outcome run_planned(const Job& job, const Study& study, const PrivateRecords& records, const Means& means,
                    const Context& context);

Outcome run_classic(const Job& job, const PrivateRecords& records, const Means& means,
                    const Context& context);

// From votes that teachers cast earlier on every public row.
Outcome run_from_votes(const Job& job, const Study& study, const VoteSum& votes, const Means& means,
                       const Context& context);

}  // namespace pate
