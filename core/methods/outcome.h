#pragma once

#include "methods/job.h"
#include "methods/plan.h"
#include "methods/recipe.h"
#include "model/score.h"
#include "privacy/vote_analysis.h"

namespace pate {

// What may be published.
struct Release {
  Guarantee guarantee;
  Model model;
  std::vector<int> labels;  // for the public rows
};

// What only the data's holder may see.
struct Findings {
  Plan plan;
  Budget spent;
  std::vector<float> losses{};
  std::optional<float> looseness{};  // of the public images' clusters
  std::vector<Exchange> exchanges{};
  std::optional<VoteAnalysis> analysis{};
  std::optional<Score> score{};
  std::optional<Score> baseline{};
};

struct Outcome {
  Release release;
  Findings findings;
};

// Labels the public rows with the student, and scores it on the test rows.
Outcome conclude(const Job& job, const Plan& plan, Student student, const Curator& curator,
                 std::string_view unit, const Context& context);

// Opens the curtain, so it comes after the last answer.
void add_exchanges(Outcome& outcome, Curator& curator);

}  // namespace pate
