#pragma once

#include "base/context.h"
#include "data/vote_sum.h"
#include "methods/reservation.h"
#include "privacy/guarantee.h"

// Noisy labels straight from votes, with no student.
namespace pate {

Reservation reserve_labelling(Settings settings, const VoteSum& votes, const Context& context);

struct Labelling {
  static constexpr int kUnanswered = -1;

  std::vector<int> labels;
  int answered = 0;
  Mechanism mechanism{};
  Guarantee guarantee{};
};

// Labels the rows in order until the budget ends. With no noise given, it picks noise that lets every row be
// answered or, if that would swamp the votes, as many rows as useful noise allows.
Labelling label_votes(const Settings& settings, const VoteSum& votes, const Reservation& reservation,
                      Curator& curator, const Context& context);

}  // namespace pate
