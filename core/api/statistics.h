#pragma once

#include "api/prepared.h"
#include "statistics/query.h"

// The jobs that give statistics.
namespace pate {

struct Answered {
  Question question;
  Reply reply;
  Guarantee guarantee;
};

// Any of jobs::kQueries
Prepared<Answered> prepare_query(const Request& request, const Context& context);

struct Randomized {
  std::string csv;
  Guarantee guarantee;
};

// jobs::kRandomize
Prepared<Randomized> prepare_survey(const Request& request, const Context& context);

struct Estimated {
  Classes classes;
  std::vector<Interval> shares;
  std::int64_t answers;
  double epsilon;
};

// jobs::kEstimate. The answers are already randomized, so it spends nothing.
Estimated estimate_survey(const Request& request);

}  // namespace pate
