#include "pipeline/reservation.h"

#include "base/errors.h"
#include "base/limits.h"
#include "privacy/numerics.h"

namespace pate {
namespace {

constexpr Mechanism kClassicNoise{Mechanism::Kind::kLaplace, 1 / 0.25};

// Planning needs only the order of magnitude, so the count is cheap.
Charge count_charge(const Options& options, Noise noise) {
  const double scale = noise == Noise::kLaplace
                           ? 1 / (0.04 * options.epsilon)
                           : Budget::gaussian(options.epsilon, options.delta).sigma_for(1, 1, 0.015);
  return {"count of units", noise, scale, 1};
}

}  // namespace

double noisy_count(std::int64_t exact, const Reservation& reservation, Curator& curator) {
  const Charge& charge = reservation.count.value();
  // A count below its own noise says only that there are few.
  return std::max({static_cast<double>(curator.measure({&exact, 1}, charge).front()), charge.scale, 1.0});
}

int count_teachers(const Votes& votes, std::optional<int> known, const Reservation& reservation,
                   Curator& curator) {
  if (known) return *known;
  return static_cast<int>(
      std::min<double>(noisy_count(votes.most_cast(), reservation, curator), limits::kRecords));
}

Mechanism laplace_for(double epsilon, double delta, std::vector<Charge> fixed, int queries) {
  Mechanism mechanism{Mechanism::Kind::kLaplace};
  fixed.push_back(mechanism.answer_charge(queries));
  mechanism.scale = std::exp(
      bisect(std::log(limits::kMostScale / 2), std::log(2 * limits::kLeastScale), [&](double log_scale) {
        fixed.back().scale = std::exp(log_scale);
        return round_up(total_epsilon(fixed, delta) * (1 + 1e-9)) <= epsilon;
      }));
  return mechanism;
}

Mechanism gaussian_for(const Budget& budget, Mechanism wanted, int queries, int teachers, int classes) {
  const double check_share = wanted.kind == Mechanism::Kind::kConfident ? 0.25 : 0;
  wanted.scale = budget.sigma_for(kVoteSensitivityL2, queries, 1 - check_share);
  if (check_share == 0) return wanted;
  wanted.threshold_sigma = budget.sigma_for(1, queries, check_share);
  if (wanted.threshold == 0) wanted.threshold = teachers * (0.2 + 0.8 / classes);
  return wanted;
}

Reservation reserve(const Options& options, int classes, int pool_rows, bool needs_count) {
  validate(options);
  if (pool_rows == 0 && options.asks_for_teachers()) {
    refuse("teachers need public rows to label. Give --public, or use --method gradient");
  }
  if (options.queries > pool_rows)
    refuse("--queries is ", options.queries, ", but the public pool has ", counted(pool_rows, "row"));
  const int most_queries = options.queries > 0 ? options.queries : std::min(pool_rows, limits::kQueries);
  if (options.classic)
    return {Budget::reserve(kClassicNoise.charges(most_queries), options.delta), {}, kClassicNoise};

  Mechanism mechanism = options.mechanism.value_or(Mechanism());
  std::vector<Charge> fixed;
  if (needs_count) fixed.push_back(count_charge(options, mechanism.noise()));
  const auto count = needs_count ? std::optional(fixed.front()) : std::nullopt;
  if (mechanism.scale == 0 && mechanism.noise() == Noise::kGaussian) {
    return {Budget::gaussian(options.epsilon, options.delta), count, {}};
  }
  if (mechanism.kind == Mechanism::Kind::kConfident) {
    // A refusal costs less than an answer, so only a cap lets the saving go to further queries.
    for (const Charge& charge : mechanism.charges(most_queries)) fixed.push_back(charge);
    const double all_answered =
        std::max(round_up(total_epsilon(fixed, options.delta) * (1 + 1e-6)), limits::kLeastEpsilon);
    return {Budget::gaussian(std::min(options.epsilon, all_answered), options.delta), count, mechanism};
  }

  int queries = most_queries;
  if (mechanism.scale == 0) {
    // Laplace noise is fixed before the count is known, so the number of queries follows ε alone.
    const double per_class = std::clamp(6 * options.epsilon, 3.0, 15.0);
    if (options.queries == 0)
      queries = std::min(queries, static_cast<int>(per_class * std::max(classes, 10)));
    mechanism = laplace_for(options.epsilon, options.delta, fixed, queries);
  }
  const Budget budget =
      Budget::reserve_within(options.epsilon, options.delta, fixed, mechanism.answer_charge(queries));
  if (const std::int64_t paid = budget.affordable(mechanism.charges()); paid < options.queries) {
    throw BudgetError(concat("ε = ", options.epsilon, " pays for ", counted(paid, "query", "queries"),
                             " with this noise, not ", with_commas(options.queries), ". Nothing was spent."));
  }
  return {budget, count, mechanism};
}

}  // namespace pate
