#pragma once

#include <span>

#include "base/context.h"
#include "privacy/accounting.h"

// A lower bound on ε from outputs alone (Ding et al. 2018; Jagielski, Ullman and Oprea 2020).
namespace pate {

// A mechanism on two neighbouring inputs.
struct Experiment {
  std::string name;
  Cost claim;  // for one use

  // Runs it once for each of `outputs`, with fresh noise, on input 0 or 1. Each result is reduced to a number
  // that tends to be higher on one input. May be called from several threads.
  std::function<void(int input, std::span<double> outputs)> sample;
};

// (ε, δ)-DP means P(event | one input) ≤ e^ε P(event | the other) + δ for every event. This picks an event on
// trials of its own, then counts it in `trials` more on each input. The result passes the mechanism's true ε
// with probability at most `alpha`.
double epsilon_lower_bound(const Experiment& experiment, int trials, double alpha, const Context& context);

}  // namespace pate
