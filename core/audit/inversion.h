#pragma once

#include "audit/picture.h"
#include "audit/subject.h"

// Model inversion (Fredrikson, Jha and Ristenpart 2015): from a model and a label, draw what it was shown.
namespace pate {

inline constexpr int kDecoys = 100;

struct InversionFinding {
  Subject subject;
  Picture recovered;
  double correlation;  // with the secret

  // The secret's place among itself and the decoys, from 1 to kDecoys + 1. Chance is the middle on average,
  // if the secret is a doodle() as the decoys are.
  double rank;         // by likeness to the recovered picture
  double lineup_rank;  // by the model's own confidence, for an attacker who holds all the pictures

  std::optional<double> accuracy;
};

// Adds `secret` to the 28×28 images under a label of its own, trains each Subject in the order that they are
// declared, and runs one attack on them all. `found` gets each finding as soon as it is made.
//
// Two things favour the attacker. The models get a second new label, with no picture, to compare the secret's
// label with. And they do not straighten images, which would hide where the strokes were.
std::vector<InversionFinding> audit_inversion(const Job& job, const PrivateRecords& records,
                                              const Picture& secret, const Context& context,
                                              const std::function<void(const InversionFinding&)>& found = {});

}  // namespace pate
