#include "wasm/results.h"

#include "api/release_files.h"

namespace pate::js {

val guarantee_out(const Guarantee& guarantee) {
  return object(
      {{"epsilon", guarantee.epsilon},
       {"delta", guarantee.delta},
       {"unit", guarantee.unit},
       {"private", guarantee.is_private()},
       {"bestGuessRate", guarantee.is_private() ? best_guess_rate(guarantee.epsilon, guarantee.delta) : 1},
       {"explanation", in_english(explain(guarantee))}});
}

val plan_out(const Plan& plan) {
  const Voting voting = plan.voting() != nullptr ? *plan.voting() : Voting();
  return object({{"method", plan.name()},
                 {"teachers", voting.teachers},
                 {"queries", voting.queries},
                 {"mechanism", object({{"kind", name_of(voting.mechanism.kind)},
                                       {"scale", voting.mechanism.scale},
                                       {"threshold", voting.mechanism.threshold},
                                       {"thresholdSigma", voting.mechanism.threshold_sigma}})},
                 {"description", in_english(describe(plan))}});
}

val outcome_out(const Outcome& outcome) {
  val files = val::object();
  for (const auto& [name, content] : files_of(outcome.release)) files.set(name, bytes(content));
  const auto score_out = [](const std::optional<Score>& score) {
    return score ? object({{"accuracy", score->accuracy}, {"majorityRate", score->majority_rate}})
                 : val::null();
  };
  return object({{"files", files},
                 {"guarantee", guarantee_out(outcome.release.guarantee)},
                 {"plan", plan_out(outcome.findings.plan)},
                 {"score", score_out(outcome.findings.score)},
                 {"baseline", score_out(outcome.findings.baseline)}});
}

}  // namespace pate::js
