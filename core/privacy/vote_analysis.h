#pragma once

#include <optional>
#include <span>

#include "privacy/mechanism.h"
#include "privacy/votes.h"

namespace pate {

// The cost of answering every query, three ways.
struct VoteAnalysis {
  double epsilon = 0;  // the guarantee: exact composition, for any data

  // As the PATE papers compute them: Papernot et al. 2017 for Laplace noise, 2018 for Gaussian noise.
  int paper_year = 0;
  double data_independent = 0;
  double data_dependent = 0;  // computed from the votes, so itself private, and no guarantee

  std::optional<double> expected_answers;  // confident mechanism; data_dependent is then an expected cost
};

inline constexpr int kDefaultMoments = 8;

// `moments` is the highest moment that the 2017 accountant tries.
VoteAnalysis analyze_votes(const Votes& votes, const Mechanism& mechanism, double delta,
                           int moments = kDefaultMoments);

// Why the three figures differ, and which may be published.
Message explain(const VoteAnalysis& analysis);

// ln of a bound on the chance that noise overturns the plurality.
double log_chance_of_upset(std::span<const std::int32_t> counts, Noise noise, double scale);

// Adds `weight` times the data-dependent Rényi cost of one Gaussian argmax to `costs`, for each of the rising
// `orders` (2018, Theorem 6).
void add_gaussian_renyi_cost(double log_upset, double sigma, double weight, std::span<const double> orders,
                             std::span<double> costs);

}  // namespace pate
