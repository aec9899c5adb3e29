#include "privacy/vote_analysis.h"

#include "base/errors.h"
#include "privacy/budget.h"
#include "privacy/numerics.h"

namespace pate {
namespace {

// The grid of the 2018 paper's analysis: 2 to 100.5 by halves, then 100 to 500 in 100 equal ratios.
std::vector<double> renyi_orders() {
  std::vector<double> orders;
  for (int half = 4; half <= 201; ++half) orders.push_back(half / 2.0);
  for (int step = 0; step < 100; ++step) orders.push_back(100 * std::pow(5.0, step / 99.0));
  std::sort(orders.begin(), orders.end());
  return orders;
}

double epsilon_from_renyi(std::span<const double> orders, std::span<const double> costs, double delta) {
  double best = kInfinity;
  for (std::size_t at = 0; at < orders.size(); ++at) {
    best = std::min(best, costs[at] - std::log(delta) / (orders[at] - 1));
  }
  return best;
}

// The log moment of order l is l times the Rényi cost of order l + 1, so both papers end in one conversion.
void add_laplace_renyi_cost(double log_upset, double epsilon, std::span<const double> orders,
                            std::span<double> costs) {
  // The theorem's condition. Without it the bound can turn negative.
  const bool applies = log_upset <= -log_add(0, epsilon);
  const double log_kept = applies ? log_complement(log_upset) : 0;
  const double growth = applies ? log_kept - log_complement(log_upset + epsilon) : 0;
  for (std::size_t at = 0; at < orders.size(); ++at) {
    const double moment = orders[at] - 1;
    double cost = std::min(epsilon * epsilon * orders[at] / 2, epsilon);
    if (applies)
      cost = std::min(cost, log_add(log_kept + moment * growth, log_upset + moment * epsilon) / moment);
    costs[at] += cost;
  }
}

}  // namespace

double log_chance_of_upset(std::span<const std::int32_t> counts, Noise noise, double scale) {
  const auto winner = std::max_element(counts.begin(), counts.end());
  double total = -kInfinity;
  for (auto rival = counts.begin(); rival != counts.end(); ++rival) {
    if (rival == winner) continue;
    const double gap = (*winner - *rival) / scale;
    total = log_add(total, noise == Noise::kLaplace ? std::log((2 + gap) / 4) - gap
                                                    : log_normal_cdf(-gap / std::numbers::sqrt2));
  }
  return std::min(total, std::log1p(-1 / static_cast<double>(counts.size())));
}

void add_gaussian_renyi_cost(double log_upset, double sigma, double weight, std::span<const double> orders,
                             std::span<double> costs) {
  if (std::isinf(log_upset)) return;
  const double variance = sigma * sigma;
  const double lower = sigma * std::sqrt(-log_upset);  // the theorem's μ₂; its μ₁ is one more
  const double upper = lower + 1;
  const double lower_cost = lower / variance;
  const bool applies =
      lower > 1 && -log_upset > lower_cost &&
      log_upset <= (lower - 1) * lower_cost - lower * (std::log1p(1 / lower) + std::log1p(1 / (lower - 1)));

  const double log_kept = log_complement(log_upset);
  const double kept_growth =
      applies ? log_kept - log_complement((log_upset + lower_cost) * (1 - 1 / lower)) : 0;
  const double upset_growth = upper / variance - log_upset / lower;
  for (std::size_t at = 0; at < orders.size(); ++at) {
    const double power = orders[at] - 1;
    double cost = orders[at] / variance;
    const double kept = log_kept + power * kept_growth;
    const double upset = log_upset + power * upset_growth;
    // The last test only saves time: a sum is no less than its terms.
    if (applies && orders[at] < upper && std::max(kept, upset) < cost * power)
      cost = std::min(cost, log_add(kept, upset) / power);
    costs[at] += weight * cost;
  }
}

VoteAnalysis analyze_votes(const Votes& votes, const Mechanism& mechanism, double delta, int moments) {
  require_complete(mechanism);
  require_delta(delta);
  require_range({"moments", "{@moments}"}, moments, 1, 1000);
  const bool laplace = mechanism.kind == Mechanism::Kind::kLaplace;
  const bool confident = mechanism.kind == Mechanism::Kind::kConfident;
  const double laplace_epsilon = kVoteSensitivityL1 / mechanism.scale;

  std::vector<double> orders = laplace ? std::vector<double>() : renyi_orders();
  for (int moment = 1; laplace && moment <= moments; ++moment) orders.push_back(moment + 1);

  std::vector<double> dependent(orders.size());
  double answers = 0;
  for (int query = 0; query < votes.queries(); ++query) {
    const auto counts = votes.raw(query);
    double chance_answered = 1;
    if (confident) {
      const double lead =
          (*std::max_element(counts.begin(), counts.end()) - mechanism.threshold) / mechanism.threshold_sigma;
      chance_answered = std::exp(log_normal_cdf(lead));
      add_gaussian_renyi_cost(log_normal_cdf(-std::abs(lead)),
                              std::numbers::sqrt2 * mechanism.threshold_sigma, 1, orders, dependent);
    }
    answers += chance_answered;
    const double log_upset = log_chance_of_upset(counts, mechanism.noise(), mechanism.scale);
    if (laplace) {
      add_laplace_renyi_cost(log_upset, laplace_epsilon, orders, dependent);
    } else {
      add_gaussian_renyi_cost(log_upset, mechanism.scale, chance_answered, orders, dependent);
    }
  }

  std::vector<double> independent(orders.size());
  if (laplace) {
    add_laplace_renyi_cost(0, laplace_epsilon, orders, independent);
  } else {
    for (const Charge& charge : mechanism.charges()) {
      for (std::size_t at = 0; at < orders.size(); ++at)
        independent[at] += orders[at] * mu_squared(charge) / 2;
    }
  }
  for (double& cost : independent) cost *= votes.queries();

  return {.epsilon = Budget::reserve(mechanism.charges(votes.queries()), delta).epsilon(),
          .paper_year = laplace ? 2017 : 2018,
          .data_independent = epsilon_from_renyi(orders, independent, delta),
          .data_dependent = epsilon_from_renyi(orders, dependent, delta),
          .expected_answers = confident ? std::optional(answers) : std::nullopt};
}

Message explain(const VoteAnalysis& analysis) {
  return say("which_epsilon",
             "Publish the guarantee. The data-independent figure bounds the same cost less tightly. The {} "
             "falls as the teachers agree, but it is computed from the votes, so it is private itself and "
             "guarantees nothing.",
             analysis.expected_answers ? say("expected_dependent_figure", "expected data-dependent figure")
                                       : say("dependent_figure", "data-dependent figure"));
}

}  // namespace pate
