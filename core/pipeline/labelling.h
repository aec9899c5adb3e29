#pragma once

#include "base/context.h"
#include "formats/vote_sum.h"
#include "pipeline/reservation.h"
#include "privacy/guarantee.h"

// Noisy labels straight from votes, with no student.
namespace pate {

// With no noise given: Gaussian noise that lets every row be answered or, if that would swamp the votes, as
// many rows as useful noise allows.
Reservation reserve_labelling(Options options, const VoteSum& votes, const Context& context);

struct Labelling {
  static constexpr int kUnanswered = -1;

  std::vector<int> labels;
  int answered = 0;
  Guarantee guarantee;
};

// Labels the rows in order until the budget ends.
Labelling label_votes(const VoteSum& votes, const Reservation& reservation, const Secret& secret);

}  // namespace pate
