#include "privacy/guarantee.h"

#include <cmath>

#include "base/text.h"
#include "privacy/clipped_sum.h"
#include "privacy/mechanism.h"

namespace pate {
namespace {

// 0 for a purpose that is not one of ours.
double known_sensitivity(const Charge& charge) {
  if (charge.purpose == purpose::kVotes)
    return charge.noise == Noise::kLaplace ? kVoteSensitivityL1 : kVoteSensitivityL2;
  if (charge.purpose == purpose::kGradients) return ClippedSum::kBound;
  return charge.purpose == purpose::kCount || charge.purpose == purpose::kThreshold ? 1 : 0;
}

}  // namespace

Verdict verify(const Guarantee& guarantee) {
  std::optional<Message> flaw;
  std::vector<Charge> charges = guarantee.charges;
  for (Charge& charge : charges) {
    if (charge.count == 0)
      flaw = say("charge_unused", "it lists {:q} with a count of 0, and a release is made from at least one",
                 charge.purpose);
    const double known = known_sensitivity(charge);
    if (charge.sensitivity < known * (1 - 1e-9))
      flaw = say("sensitivity_understated", "it gives {:q} a sensitivity of {}, and that is {}",
                 charge.purpose, charge.sensitivity, known);
    charge.sensitivity = std::max(charge.sensitivity, known);
  }
  const double recomputed = total_epsilon(charges, guarantee.delta);
  return {recomputed, guarantee.is_private() && !flaw && recomputed <= guarantee.epsilon, flaw};
}

double highest_belief(double prior, double epsilon) {
  return prior == 0 ? 0 : prior / (prior + (1 - prior) * std::exp(-epsilon));
}

double best_guess_rate(double epsilon, double delta) {
  const double belief = highest_belief(0.5, epsilon);
  return std::ceil((belief + (1 - belief) * delta) * 1e4) / 1e4;
}

Message explain(const Guarantee& guarantee) {
  if (!guarantee.is_private())
    return say("no_guarantee", "There is no guarantee: {}.", guarantee.void_because);
  const double chance = best_guess_rate(guarantee.epsilon, guarantee.delta);
  if (chance >= 1) return say("empty_guarantee", "An ε this large promises nothing in practice.");

  Message question = say("guess_record", "whether a given record was in the private data");
  if (guarantee.unit == unit::kPerson)
    question = say("guess_person", "whether a given person was in the private data");
  if (guarantee.unit == unit::kTeacher)
    question = say("guess_teacher", "which of two ways a given teacher voted");
  if (guarantee.unit == unit::kRespondent)
    question = say("guess_respondent", "which of two answers a given respondent gave");
  return say("best_guess",
             "Someone who sees the result and guesses {}, at even odds, is right at most {} of the time, "
             "whatever else they know.",
             question, percent(chance, 2));
}

}  // namespace pate
