#pragma once

#include "audit/distinguisher.h"
#include "audit/faults.h"

namespace pate {

struct MechanismAudit {
  static constexpr double kLeastConfidence = 0.5;
  static constexpr double kMostConfidence = 1 - 1e-9;

  double epsilon = 1;
  // For the Gaussian mechanisms. Their claim is tight only on events about as rare as δ, so a smaller one
  // needs more trials.
  double delta = 1e-3;
  int trials = 100'000;      // on each input
  double confidence = 0.99;  // that all the bounds hold at once
  Fault fault = Fault::kNone;
};

struct MechanismFinding {
  std::string name;
  Cost claim;
  double lower_bound;

  [[nodiscard]] bool refutes_claim() const { return lower_bound > claim.epsilon; }
};

// Each of our mechanisms, set to this ε, on the neighbouring inputs that are worst for it. Only what it
// releases is looked at. A fault reaches all but randomized response, which has no curator.
std::vector<Experiment> worst_cases(double epsilon, double delta, Fault fault);

std::vector<MechanismFinding> audit_mechanisms(const MechanismAudit& audit, const Context& context);

}  // namespace pate
