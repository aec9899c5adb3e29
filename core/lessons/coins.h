#pragma once

#include "privacy/randomized_response.h"

// The page's lesson on randomized response.
namespace pate::lessons {

// Heads on the first coin: tell the truth. Tails: say yes if the second is heads.
struct Toss {
  bool first_heads;
  bool second_heads;
  bool said_yes;
};

Toss toss_coins(bool truth, const Secret& secret);

struct CrowdSurvey {
  double keep_probability = 0;
  double said_yes = 0;             // the share of the whole crowd
  std::vector<int> sizes{};        // rising to the whole crowd
  std::vector<Interval> shares{};  // as estimated from each size
};

// Each of `people` is truly a yes with probability `share`.
CrowdSurvey survey_crowd(int people, double share, double epsilon, const Secret& secret);

}  // namespace pate::lessons
