#include <doctest/doctest.h>

#include <cmath>

#include "../entropy/entropy.h"
#include "audit/mechanisms.h"
#include "base/errors.h"
#include "base/limits.h"
#include "privacy/numerics.h"

namespace pate {
namespace {

constexpr double kAuditAlpha = 1e-7;

// At ε = 2 and δ = 0.01 a few thousand trials tell as much as millions do at the usual values.
Experiment worst_case_named(std::string_view name, Fault fault) {
  for (const Experiment& experiment : worst_cases(2, 0.01, fault)) {
    if (experiment.name == name) return experiment;
  }
  throw std::logic_error("no such mechanism");
}

// Input 0 gives 1 in the first `zero_hits` of every 100 trials, and input 1 in the first `one_hits`.
Experiment clockwork(int zero_hits, int one_hits, double delta) {
  return {"clockwork", {1, delta}, [=](int input, std::span<double> outputs) {
            for (int trial = 0; trial < std::ssize(outputs); ++trial)
              outputs[trial] = trial % 100 < (input == 0 ? zero_hits : one_hits) ? 1 : 0;
          }};
}

TEST_CASE("audit: the lower bound is Clopper-Pearson's, whichever input and side tell most") {
  // The 97.5% bounds of 1,000 and of 100 in 10,000, from summing the binomial terms directly.
  const double fewest = 0.09418721;
  const double most = 0.01214950;
  for (const auto& [zero, one] : {std::pair{1, 10}, {10, 1}, {99, 90}, {90, 99}}) {
    CHECK(epsilon_lower_bound(clockwork(zero, one, 0), 10'000, 0.05, {}) ==
          doctest::Approx(std::log(fewest / most)));
    CHECK(epsilon_lower_bound(clockwork(zero, one, 0.01), 10'000, 0.05, {}) ==
          doctest::Approx(std::log((fewest - 0.01) / most)));
  }
  CHECK(epsilon_lower_bound(clockwork(50, 50, 0), 10'000, 0.05, {}) == 0);
  CHECK(epsilon_lower_bound(clockwork(0, 5, 0.05), 10'000, 0.05, {}) == 0);
}

// The true ε is 0. At most 20% of the bounds may pass it, and over 45 of 100 has a chance below 1e-8.
TEST_CASE("audit: the event is counted on other trials than those that chose it") {
  const test::RealNoise real;
  int calls = 0;
  Random random(Secret(), Purpose::kNoise);
  // The first two calls choose the event, and only they differ by input.
  const Experiment fickle{"fickle", {}, [&](int input, std::span<double> outputs) {
                            const int shift = calls++ % 4 < 2 ? 50 * input : 0;
                            for (double& output : outputs)
                              output = static_cast<double>(random.below(100) + shift);
                          }};
  int alarms = 0;
  for (int round = 0; round < 100; ++round) alarms += epsilon_lower_bound(fickle, 200, 0.2, {}) > 0 ? 1 : 0;
  CHECK(calls == 400);
  CHECK(alarms <= 45);
}

// The floor would catch inputs that are not the worst.
TEST_CASE("audit: no mechanism's lower bound passes its claim, and each comes near it" *
          doctest::test_suite("many runs")) {
  const auto findings = audit_mechanisms({2, 0.01, 16'000, 1 - kAuditAlpha}, {});
  REQUIRE(findings.size() == 10);
  for (const MechanismFinding& finding : findings) {
    CAPTURE(finding.name);
    CHECK(finding.claim.epsilon == doctest::Approx(2));
    CHECK_FALSE(finding.refutes_claim());
    CHECK(finding.lower_bound > 0.5);
  }
}

TEST_CASE("audit: the bounds for randomized response and the Laplace count reach 80% of the claim") {
  const std::vector<Experiment> experiments = worst_cases(1, 0.01, Fault::kNone);
  for (const Experiment& experiment : std::span(experiments).first(2)) {
    CAPTURE(experiment.name);
    CHECK(epsilon_lower_bound(experiment, 100'000, 1e-3, {}) > 0.8);
  }
}

TEST_CASE("audit: planted faults are caught" * doctest::test_suite("many runs")) {
  const auto catches = [](Fault fault, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
      CAPTURE(name);
      const Experiment experiment = worst_case_named(name, fault);
      CHECK(epsilon_lower_bound(experiment, 20'000, 1e-3, {}) > experiment.claim.epsilon);
    }
  };
  SUBCASE("half the noise") {
    catches(Fault::kHalfNoise, {"Laplace count", "Laplace mean", "Laplace top", "Laplace votes",
                                "Gaussian votes", "confident votes", "gradient of a record"});
  }
  SUBCASE("a wrong sensitivity") {
    catches(Fault::kWrongSensitivity, {"Laplace mean", "Laplace votes", "gradient of a person"});
  }
  SUBCASE("a truncated tail") {
    catches(Fault::kTruncatedTail, {"Laplace count", "Laplace mean", "Gaussian count"});
  }
  SUBCASE("a coin that tells the truth too often") {
    Experiment loose = worst_cases(2.5, 0.01, Fault::kNone).front();
    loose.claim.epsilon = 2;
    CHECK(epsilon_lower_bound(loose, 50'000, 1e-3, {}) > loose.claim.epsilon);
  }
}

TEST_CASE("audit: numbers out of range are refused, and extreme ones work") {
  for (const double bad : {-1.0, 0.0, 1e9, kInfinity, std::nan("")}) {
    CHECK_THROWS_AS(audit_mechanisms({bad, 0.01, 100, 0.99}, {}), InputError);
    CHECK_THROWS_AS(audit_mechanisms({1, bad, 100, 0.99}, {}), InputError);
    CHECK_THROWS_AS(audit_mechanisms({1, 0.01, 100, bad}, {}), InputError);
    CHECK_THROWS_AS(epsilon_lower_bound(clockwork(1, 1, 0), 100, bad, {}), InputError);
  }
  for (const int bad : {-1, 0, limits::kMostTrials + 1})
    CHECK_THROWS_AS(audit_mechanisms({1, 0.01, bad, 0.99}, {}), InputError);
  CHECK_THROWS_AS(fault_named("loud"), InputError);
  for (const double epsilon : {1e-6, 1e3}) {
    for (const auto& finding : audit_mechanisms({epsilon, 1e-5, 100, 1 - kAuditAlpha}, {}))
      CHECK_FALSE(finding.refutes_claim());
  }
}

}  // namespace
}  // namespace pate
