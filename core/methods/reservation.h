#pragma once

#include "base/errors.h"
#include "methods/settings.h"
#include "privacy/curator.h"

namespace pate {

// How many teachers vote, on how many queries, and how their votes become labels.
struct Voting {
  int teachers = 0;
  int queries = 0;
  Mechanism mechanism{};
};

// What is settled before any private data is touched, from the settings and the public pool's size alone.
struct Reservation {
  Budget budget;
  std::optional<Charge> count{};           // the noisy count of units, if the run takes one
  std::optional<Mechanism> mechanism{};    // if its noise is already fixed
  std::optional<Cost> cost_of_stopping{};  // after the count, if the run may
};

// A run has stopped at its noisy count, since the noise would swamp the data.
struct Swamped : InputError {
  Swamped(Message cause, Cost paid) : InputError(std::move(cause)), cost(paid) {}

  // What a ledger should hold for it.
  [[nodiscard]] Ledger::Entry in_place_of(Ledger::Entry charged) const;

  Cost cost;
};

// Throws Swamped if the count has been bought, and otherwise says that nothing was spent.
[[noreturn]] void stop_swamped(const Message& cause, const Reservation& reservation);

// Whether a confident mechanism would answer next to nothing.
bool is_out_of_reach(const Mechanism& mechanism, int teachers);

Reservation reserve(const Settings& settings, int classes, int pool_rows, bool needs_count = true);

// Buys the reserved count. One unit must move `exact` by at most 1.
double noisy_count(std::int64_t exact, const Reservation& reservation, Curator& curator);

// The number of teachers behind `votes`: the public one if there is one, or else the reserved noisy count.
int count_teachers(const Votes& votes, std::optional<int> known, const Reservation& reservation,
                   Curator& curator);

// The noise at which `queries` answers use up a budget of (ε, δ), after the `fixed` charges.
Mechanism laplace_for(double epsilon, double delta, std::vector<Charge> fixed, int queries);

// The same for what is left of a Gaussian budget. `wanted` gives the kind, and perhaps a threshold.
Mechanism gaussian_for(const Budget& budget, Mechanism wanted, int queries, int teachers, int classes);

}  // namespace pate
