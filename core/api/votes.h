#pragma once

#include "api/prepared.h"
#include "methods/teachers/labelling.h"
#include "privacy/vote_analysis.h"

// The jobs that make or use votes with no student.
namespace pate {

// Raw votes, as sensitive as the records. Making them releases nothing, so it spends nothing.
struct Taught {
  std::string file;
  int teachers;
  int queries;
};

// jobs::kTeach
Taught teach(const Request& request, const Context& context);

struct Priced {
  VoteAnalysis analysis;
  double delta;
  std::string unit;
  int queries;
};

// jobs::kAnalyze
Priced analyze(const Request& request, const Context& context);

struct Labelled {
  Classes classes;
  Labelling labelling;
};

// jobs::kLabel
Prepared<Labelled> prepare_label(const Request& request, const Context& context);

}  // namespace pate
