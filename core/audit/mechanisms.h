#pragma once

#include "audit/distinguisher.h"
#include "audit/faults.h"

namespace pate {

struct MechanismAudit {
  double epsilon;
  double delta;       // for the Gaussian mechanisms, whose claim is tight only on events about that rare
  int trials;         // on each input
  double confidence;  // that all the bounds hold at once
  Fault fault = Fault::kNone;
};

struct MechanismFinding {
  std::string name;
  Cost claim;
  double lower_bound;

  [[nodiscard]] bool refutes_claim() const { return lower_bound > claim.epsilon; }
};

// Each of our mechanisms, set to this ε, on the neighbouring inputs that are worst for it. Only what it
// releases is looked at. A fault reaches all but randomized response, which adds no noise.
std::vector<Experiment> worst_cases(double epsilon, double delta, Fault fault);

std::vector<MechanismFinding> audit_mechanisms(const MechanismAudit& audit, const Context& context);

}  // namespace pate
