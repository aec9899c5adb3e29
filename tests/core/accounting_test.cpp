#include <fstream>
#include <nlohmann/json.hpp>

#include "privacy/numerics.h"
#include "privacy/vote_analysis.h"
#include "support.h"

namespace pate::test {
namespace {

const nlohmann::json& known_answers(const char* family) {
  static const auto kAll = nlohmann::json::parse(std::ifstream(PATE_TEST_DATA "/accounting.json"));
  REQUIRE(kAll.at(family).at("cases").size() >= 40);
  return kAll.at(family);
}

Votes votes_of_case(const nlohmann::json& known) {
  std::vector<std::int32_t> counts;
  for (const auto& query : known["queries"]) {
    for (int copy = 0; copy < query["repeat"]; ++copy)
      counts.insert(counts.end(), query["votes"].begin(), query["votes"].end());
  }
  return {counts, static_cast<int>(known["queries"][0]["votes"].size())};
}

void check_renyi_costs(const nlohmann::json& family, const nlohmann::json& known, double log_upset,
                       double sigma) {
  const std::vector<double> orders = family["orders"];
  std::vector<double> costs(orders.size());
  add_gaussian_renyi_cost(log_upset, sigma, 1, orders, costs);
  for (std::size_t at = 0; at < costs.size(); ++at) CHECK(costs[at] == near(known["rdp"][at], 1e-6));
}

TEST_CASE("the Gaussian curve matches 50-digit arithmetic, and never errs low") {
  for (const auto& known : known_answers("gaussian_composition")["cases"]) {
    const double mu = known["mu"];
    const double epsilon = known["eps"];
    CHECK(gaussian_epsilon(mu, known["delta"]) == near(epsilon, 1e-9));
    CHECK(gaussian_epsilon(mu, known["delta"]) >= epsilon);
    CHECK(gaussian_delta(mu, known["probe_eps"]) == near(known["delta_at_probe"], 1e-9));
    if (epsilon > 0) CHECK(gaussian_mu(epsilon, known["delta"]) == near(mu, 1e-9));
  }
}

TEST_CASE("optimal composition matches 50-digit arithmetic, and never errs low") {
  for (const auto& known : known_answers("pure_composition")["cases"]) {
    const double epsilon = pure_epsilon(known["eps_each"], known["k"], known["delta"]);
    CHECK(epsilon == near(known["eps"], 1e-8));
    CHECK(epsilon >= known["eps"].get<double>() * (1 - 1e-15));
  }
}

TEST_CASE("the 2017 analysis matches the reference with its theorem's condition kept") {
  for (const auto& known : known_answers("pate2017_lnmax")["cases"]) {
    const VoteAnalysis analysis =
        analyze_votes(votes_of_case(known), {Mechanism::Kind::kLaplace, known["laplace_scale"]},
                      known["delta"], known["moments"]);
    CHECK(analysis.data_dependent == near(known["eps_data_dependent_guarded"], 1e-6));
    CHECK(analysis.data_independent == near(known["eps_data_independent"], 1e-6));
    CHECK(analysis.epsilon <= analysis.data_independent);
  }
}

TEST_CASE("the 2018 cost of one query matches the reference") {
  const auto& argmax = known_answers("gnmax_query");
  for (const auto& known : argmax["cases"]) {
    const double log_upset = log_chance_of_upset(known["votes"].get<std::vector<std::int32_t>>(),
                                                 Noise::kGaussian, known["sigma"]);
    CHECK(log_upset == near(known["logq"], 1e-9));
    check_renyi_costs(argmax, known, log_upset, known["sigma"]);
  }
  const auto& threshold = known_answers("threshold_query");
  for (const auto& known : threshold["cases"]) {
    const std::vector<double> votes = known["votes"];
    const double sigma = known["sigma1"];
    const double lead =
        (*std::max_element(votes.begin(), votes.end()) - known["threshold"].get<double>()) / sigma;
    CHECK(log_normal_cdf(lead) == near(known["logpr_answered"], 1e-9));
    check_renyi_costs(threshold, known, log_normal_cdf(-std::abs(lead)), std::numbers::sqrt2 * sigma);
  }
}

TEST_CASE("the 2018 totals match the reference") {
  for (const auto& known : known_answers("gnmax_total")["cases"]) {
    const VoteAnalysis analysis =
        analyze_votes(votes_of_case(known), {Mechanism::Kind::kGaussian, known["sigma"]}, known["delta"]);
    CHECK(analysis.data_dependent == near(known["data_dependent"], 1e-6));
    CHECK(analysis.data_independent == near(known["data_independent"], 1e-6));
  }
  for (const auto& known : known_answers("confident_gnmax_total")["cases"]) {
    const Mechanism confident{Mechanism::Kind::kConfident, known["sigma2"], known["threshold"],
                              known["sigma1"]};
    const VoteAnalysis analysis = analyze_votes(votes_of_case(known), confident, known["delta"]);
    CHECK(analysis.data_dependent == near(known["expected_data_dependent"], 1e-6));
    CHECK(analysis.data_independent == near(known["all_answered_data_independent"], 1e-6));
    CHECK(analysis.expected_answers.value_or(-1) == near(known["expected_answered"], 1e-6));
  }
}

TEST_CASE("a margin of millions of votes neither overflows nor goes negative") {
  for (const auto kind : {Mechanism::Kind::kLaplace, Mechanism::Kind::kGaussian}) {
    const VoteAnalysis analysis = analyze_votes(Votes({5'000'000, 0}, 2), {kind, 0.5}, 1e-5);
    CHECK(analysis.data_dependent > 0);
    CHECK(analysis.data_dependent <= analysis.data_independent);
  }
}

TEST_CASE("epsilon is rounded up, and a round number stays") {
  CHECK(round_up(1296.628996) == 1296.63);
  CHECK(round_up(0.10000001) == 0.100001);
  CHECK(round_up(0.1) == 0.1);
}

}  // namespace
}  // namespace pate::test
