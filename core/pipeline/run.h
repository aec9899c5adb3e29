#pragma once

#include "formats/vote_sum.h"
#include "pipeline/evaluation.h"
#include "pipeline/plan.h"
#include "privacy/curator.h"
#include "privacy/vote_analysis.h"

namespace pate {

// The public side of a run.
struct Job {
  Options options;
  Classes classes;
  PublicRecords pool;
  std::optional<TestRecords> test{};
};

// What may be published.
struct Release {
  Guarantee guarantee;
  Model model;
  std::vector<int> labels;  // for the public rows
};

// What only the data's holder may see.
struct Findings {
  Plan plan;
  std::vector<Exchange> exchanges{};
  std::vector<float> losses{};
  std::optional<VoteAnalysis> analysis{};
  std::optional<Score> score{};
  std::optional<Score> baseline{};
};

struct Outcome {
  Release release;
  Findings findings;
};

// The budget of this job, which no private value shapes. Put it in the ledger before the run.
Reservation reserve(const Job& job, const VoteSum* votes = nullptr);

// Plans, teaches, votes, answers and learns; or trains by noisy gradients. `tap` is for tests.
Outcome run(const Job& job, const PrivateRecords& records, const Secret& secret, const Context& context,
            Curator::Tap tap = {});

// The same from votes that teachers cast earlier on every public row.
Outcome run(const Job& job, const VoteSum& votes, const Secret& secret, const Context& context,
            Curator::Tap tap = {});

// Refuses what would stop that run, so that nothing is spent on it.
void check(const Job& job, const VoteSum& votes);

// One site's votes on every public row, for run() to add up. They are private.
Votes vote_on_pool(const PrivateRecords& records, const PublicRecords& pool, int classes, int teachers,
                   const Secret& secret, const Context& context);

// Steps of run(), for a front end that asks its own queries.
Plan plan_run(const Job& job, const Pool& pool, const PrivateRecords& records, const Reservation& reservation,
              Curator& curator, const Context& context);
Outcome conclude(const Job& job, const Plan& plan, Student student, Guarantee guarantee,
                 const Context& context);

}  // namespace pate
