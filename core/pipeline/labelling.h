#pragma once

#include "base/context.h"
#include "formats/vote_sum.h"
#include "pipeline/reservation.h"
#include "privacy/guarantee.h"

// Noisy labels straight from votes, with no student.
namespace pate {

// Put it in the ledger before label_votes().
Reservation reserve_labelling(const Options& options, const VoteSum& votes);

struct Labelling {
  static constexpr int kUnanswered = -1;

  std::vector<int> labels;
  int answered = 0;
  Mechanism mechanism{};
  Guarantee guarantee{};
};

// Labels the rows in order until the budget ends. With no noise given, it picks noise that lets every row be
// answered or, if that would swamp the votes, as many rows as useful noise allows.
Labelling label_votes(const Options& options, const VoteSum& votes, const Secret& secret,
                      const Context& context);

}  // namespace pate
