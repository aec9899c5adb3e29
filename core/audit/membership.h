#pragma once

#include "audit/roc.h"
#include "audit/subject.h"

// Membership inference: from a model alone, tell which records it was trained on.
namespace pate {

// The rate of false positives at which attacks are compared.
inline constexpr double kFewFalsePositives = 0.01;

struct MembershipFinding {
  Subject subject;
  Roc roc;
  double auc;
  double auc_margin;      // 95%
  double true_positives;  // at kFewFalsePositives
  std::optional<double> accuracy;
};

struct Membership {
  int members;
  int others;
  Roc bound;                                // for the private models
  std::vector<MembershipFinding> findings;  // plain, gradient, student
};

// A throw of the dice makes each of 3 × `members` images a member, a non-member or the attacker's own. The
// attacker trains the same kind of model on its own, and scores an image by how much surer of its label the
// attacked model is than its own model would suggest (after Watson et al. 2022).
Membership audit_membership(const Job& job, const PrivateRecords& records, int members,
                            const Context& context);

}  // namespace pate
