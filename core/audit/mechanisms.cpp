#include "audit/mechanisms.h"

#include "base/errors.h"
#include "base/limits.h"
#include "methods/reservation.h"
#include "privacy/numerics.h"
#include "privacy/statistics.h"

namespace pate {
namespace {

// The unit that input 1 adds is a person with many rows, who must still count as one.
constexpr UnitId kAddedPerson = 0;
constexpr int kRowsOfPerson = 20;

// `use(curator, input, trial)` runs the mechanism once, at the cost of `charges`.
template <typename Use>
Experiment through_curator(std::string name, const std::vector<Charge>& charges, double delta, Fault fault,
                           Use use) {
  const Cost claim{Budget::reserve(charges, delta).epsilon(), delta};
  return {std::move(name), claim, [=](int input, std::span<double> outputs) {
            std::vector<Charge> for_all = charges;
            for (Charge& charge : for_all) charge.count = std::ssize(outputs);
            Curator curator(Budget::reserve(for_all, delta), Receipt::without_ledger(), Secret(),
                            tap_that_plants(fault));
            for (std::size_t trial = 0; trial < outputs.size(); ++trial)
              outputs[trial] = use(curator, input, trial);
          }};
}

Experiment response_case(double epsilon) {
  const RandomizedResponse protocol(2, epsilon);
  return {"randomized response", {epsilon, 0}, [protocol, epsilon](int input, std::span<double> outputs) {
            Curator curator(Budget::pure(epsilon, protocol.charge()), Receipt::without_ledger(), Secret());
            std::ranges::copy(curator.randomize(std::vector(outputs.size(), input), protocol),
                              outputs.begin());
          }};
}

// Class 0 trails each rival by one, or draws level.
std::array<Tally, 2> neighbouring_tallies(int rivals) {
  std::array tallies{Tally(1 + rivals), Tally(1 + rivals)};
  for (Tally& tally : tallies) {
    for (int rival = 1; rival <= rivals; ++rival) tally.add(rival);
  }
  for (int row = 0; row < kRowsOfPerson; ++row) tallies[1].add(0, kAddedPerson);
  return tallies;
}

Experiment count_case(double epsilon, Fault fault) {
  return through_curator(
      "Laplace count", {Tally::charge(epsilon)}, 0, fault,
      [epsilon, tallies = neighbouring_tallies(0)](Curator& curator, int input, std::size_t) {
        return tallies[input].histogram(curator, epsilon).front().estimate;
      });
}

// With several rivals, class 0 wins only from the tail of its noise, where one more is worth all of e^ε.
Experiment top_case(double epsilon, Fault fault) {
  return through_curator(
      "Laplace top", {Tally::charge(epsilon)}, 0, fault,
      [epsilon, tallies = neighbouring_tallies(5)](Curator& curator, int input, std::size_t) {
        return tallies[input].top(curator, epsilon) == 0;
      });
}

// Everyone is at the low bound but the added person, who is far past the high one.
Experiment mean_case(double epsilon, Fault fault) {
  std::array means{BoundedMean(0, 1), BoundedMean(0, 1)};
  for (BoundedMean& mean : means) {
    for (int row = 0; row < 100'000; ++row) mean.add(0);
  }
  for (int row = 0; row < kRowsOfPerson; ++row) means[1].add(1e9, kAddedPerson);
  return through_curator("Laplace mean", {BoundedMean::charge(epsilon)}, 0, fault,
                         [epsilon, means](Curator& curator, int input, std::size_t) {
                           return means[input].mean(curator, epsilon).estimate;
                         });
}

// The count of units that a run plans by.
Experiment gaussian_count_case(const Budget& budget, Fault fault) {
  const Charge charge = budget.allot({purpose::kCount}, 1);
  return through_curator(
      "Gaussian count", {charge}, budget.delta(), fault, [charge](Curator& curator, int input, std::size_t) {
        const std::int64_t units = count_units(std::vector(input * std::size_t{kRowsOfPerson}, kAddedPerson));
        return static_cast<double>(curator.measure({&units, 1}, charge).front());
      });
}

// One teacher changes its vote, from a tie between classes 0 and 1 to class 0.
constexpr int kTie = 50;
Votes neighbouring_votes() { return {{kTie, kTie, kTie + 1, kTie - 1}, 2}; }

// Only the label is released, but the charge covers the noisy counts behind it. This attacker gets those, and
// asks how far both have moved.
Experiment laplace_votes_case(double epsilon, Fault fault) {
  const Mechanism mechanism = laplace_for(epsilon, 0, {}, 1);
  return through_curator(
      "Laplace votes", mechanism.charges(), 0, fault,
      [mechanism, votes = neighbouring_votes()](Curator& curator, int input, std::size_t trial) {
        curator.ask(votes, input, trial, mechanism);
        const auto& noisy = curator.look_behind_the_curtain().back().noisy_counts;
        return static_cast<double>(std::min(noisy[0] - kTie, kTie - noisy[1]));
      });
}

// The changed vote also lifts the top count to the threshold.
Experiment gaussian_votes_case(std::string name, Mechanism::Kind kind, const Budget& budget, Fault fault) {
  const Mechanism mechanism = gaussian_for(budget, {.kind = kind, .threshold = kTie + 1}, 1, 2 * kTie, 2);
  return through_curator(
      std::move(name), mechanism.charges(), budget.delta(), fault,
      [mechanism, votes = neighbouring_votes()](Curator& curator, int input, std::size_t trial) {
        const Answer answer = curator.ask(votes, input, trial, mechanism);
        if (!answer.label) return -kInfinity;
        return static_cast<double>(answer.noisy_counts[0] - answer.noisy_counts[1]);
      });
}

// Each of the added unit's rows has the largest gradient that its integers can hold.
Experiment gradient_case(std::string name, int rows, const Budget& budget, Fault fault) {
  const std::vector<std::int16_t> errors(rows, std::numeric_limits<std::int16_t>::max());
  const std::vector<std::int8_t> features(2 * errors.size(), std::numeric_limits<std::int8_t>::max());
  std::array sums{ClippedSum(1, 2), ClippedSum(1, 2)};
  sums[1].add_unit(errors, features);
  const double sigma = budget.sigma_for(ClippedSum::kBound, 1);
  return through_curator(
      std::move(name), {gradient_charge(sigma)}, budget.delta(), fault,
      [sums, sigma](Curator& curator, int input, std::size_t) {
        const Share batch;
        double along_gradient = 0;
        curator.pass(
            {&batch, 1}, sigma, [&](const Share&) { return sums[input]; },
            [&](auto noisy) { along_gradient = static_cast<double>(noisy[0] + noisy[1]); });
        return along_gradient;
      });
}

}  // namespace

std::vector<Experiment> worst_cases(double epsilon, double delta, Fault fault) {
  const Budget budget = Budget::gaussian(epsilon, delta);
  return {response_case(epsilon),
          count_case(epsilon, fault),
          mean_case(epsilon, fault),
          top_case(epsilon, fault),
          laplace_votes_case(epsilon, fault),
          gaussian_count_case(budget, fault),
          gaussian_votes_case("Gaussian votes", Mechanism::Kind::kGaussian, budget, fault),
          gaussian_votes_case("confident votes", Mechanism::Kind::kConfident, budget, fault),
          gradient_case("gradient of a record", 1, budget, fault),
          gradient_case("gradient of a person", kRowsOfPerson, budget, fault)};
}

std::vector<MechanismFinding> audit_mechanisms(const MechanismAudit& audit, const Context& context) {
  require_range({"confidence", "the confidence"}, audit.confidence, limits::kLeastConfidence,
                limits::kMostConfidence);
  const std::vector<Experiment> experiments = worst_cases(audit.epsilon, audit.delta, audit.fault);
  const auto count = static_cast<double>(experiments.size());
  std::vector<MechanismFinding> findings;
  Context overall = context;
  overall.progress = [&](std::string_view, double fraction) {
    context.progress("Auditing", (static_cast<double>(findings.size()) + fraction) / count);
  };
  for (const Experiment& experiment : experiments) {
    const double bound =
        epsilon_lower_bound(experiment, audit.trials, (1 - audit.confidence) / count, overall);
    findings.push_back({experiment.name, experiment.claim, bound});
  }
  return findings;
}

}  // namespace pate
