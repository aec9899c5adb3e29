#include "methods/outcome.h"

namespace pate {

Outcome conclude(const Job& job, const Plan& plan, Student student, const Curator& curator,
                 std::string_view unit, const Context& context) {
  context.progress("label", 0);
  std::vector<int> labels = student.model.predict(job.pool.records, context).labels;
  Outcome outcome{{curator.guarantee(unit, plan.name()), std::move(student.model), std::move(labels)},
                  {plan, curator.budget(), std::move(student.losses)}};
  if (job.test) outcome.findings.score = score(outcome.release.model, *job.test, context);
  context.progress("label", 1);
  return outcome;
}

void add_exchanges(Outcome& outcome, Curator& curator) {
  const auto exchanges = curator.look_behind_the_curtain();
  if (exchanges.empty()) return;
  Findings& findings = outcome.findings;
  findings.exchanges.assign(exchanges.begin(), exchanges.end());
  std::vector<std::int32_t> counts;
  for (const Exchange& exchange : exchanges)
    counts.insert(counts.end(), exchange.counts.begin(), exchange.counts.end());
  findings.analysis = analyze_votes(Votes(std::move(counts), outcome.release.model.classes().count()),
                                    findings.plan.voting()->mechanism, outcome.release.guarantee.delta);
}

}  // namespace pate
