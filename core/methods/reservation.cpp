#include "methods/reservation.h"

#include "base/errors.h"
#include "base/limits.h"
#include "methods/classic/plan.h"
#include "privacy/numerics.h"

namespace pate {
namespace {

// Planning needs only the order of magnitude, so the count is cheap.
constexpr BudgetShare kGaussianCount{purpose::kCount, 0.015};  // of μ²
constexpr BudgetShare kLaplaceCount{purpose::kCount, 0.04};    // of ε
constexpr BudgetShare kThresholdChecks{purpose::kThreshold, 0.25};
constexpr BudgetShare kConfidentAnswers{purpose::kVotes, 1 - kThresholdChecks.fraction};

// The threshold lies this far from an even split of the votes toward all of them.
constexpr double kConfidentLead = 0.2;

// A run that stops at its count is charged that count's ε. It is found for this share of δ, which the rest of
// the run does without, so that the run's δ covers either ending.
constexpr double kDeltaForStopping = 1e-3;

// Laplace noise is fixed before the count is known, so the number of queries follows ε alone.
int laplace_queries(double epsilon, int classes) {
  return static_cast<int>(std::clamp(6 * epsilon, 3.0, 15.0) * std::max(classes, 10));
}

Charge count_charge(const Settings& settings, Noise noise) {
  if (noise == Noise::kGaussian)
    return Budget::gaussian(settings.epsilon, settings.delta).allot(kGaussianCount, 1);
  return {std::string(kLaplaceCount.purpose), noise, 1 / (kLaplaceCount.fraction * settings.epsilon), 1};
}

}  // namespace

Ledger::Entry Swamped::in_place_of(Ledger::Entry charged) const {
  charged.what += " (stopped at its count)";
  charged.cost = cost;
  charged.mu = 0;
  charged.purchase.out.clear();
  return charged;
}

void stop_swamped(const Message& cause, const Reservation& reservation) {
  if (!reservation.cost_of_stopping)
    refuse("swamped_unspent", "{} Nothing was spent. To go on all the same, say {@allow=noise}", cause);
  throw Swamped(
      say("swamped", "{} Only the count was paid for: ε = {:.3}. To go on all the same, say {@allow=noise}",
          cause, reservation.cost_of_stopping->epsilon),
      *reservation.cost_of_stopping);
}

bool is_out_of_reach(const Mechanism& mechanism, int teachers) {
  return mechanism.threshold >
         teachers + (mechanism.threshold_sigma > 0 ? 3 * mechanism.threshold_sigma : teachers / 2.0);
}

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
  const bool checks = wanted.kind == Mechanism::Kind::kConfident;
  wanted.scale =
      budget.allot(checks ? kConfidentAnswers : BudgetShare{purpose::kVotes}, kVoteSensitivityL2, queries)
          .scale;
  if (!checks) return wanted;
  wanted.threshold_sigma = budget.allot(kThresholdChecks, 1, queries).scale;
  if (wanted.threshold == 0) wanted.threshold = teachers * (kConfidentLead + (1 - kConfidentLead) / classes);
  return wanted;
}

Reservation reserve(const Settings& settings, int classes, int pool_rows, bool needs_count) {
  validate(settings);
  if (pool_rows == 0 && settings.asks_for_teachers()) {
    refuse("teachers_need_pool",
           "teachers need public rows to label. Give {@public}, or use {@method=gradient}");
  }
  if (settings.queries > pool_rows)
    refuse("queries_over_pool", "{@queries} is {}, but the public pool has {:#row}", settings.queries,
           pool_rows);
  const int most_queries = settings.queries > 0 ? settings.queries : std::min(pool_rows, limits::kQueries);
  if (settings.classic)
    return {Budget::reserve(kClassicNoise.charges(most_queries), settings.delta), {}, kClassicNoise};

  Mechanism mechanism = settings.mechanism.value_or(Mechanism());
  if (settings.teachers > 0 && settings.teachers < limits::kTeachers &&
      is_out_of_reach(mechanism, settings.teachers))
    refuse("threshold_out_of_reach", "{@threshold} is {}, and {:#teacher} cannot reach it",
           mechanism.threshold, settings.teachers);
  const bool may_stop = needs_count && settings.stops_if_swamped;
  std::vector<Charge> fixed;
  if (needs_count) fixed.push_back(count_charge(settings, mechanism.noise()));
  const auto count = needs_count ? std::optional(fixed.front()) : std::nullopt;
  if (mechanism.scale == 0 && mechanism.noise() == Noise::kGaussian) {
    if (!may_stop) return {Budget::gaussian(settings.epsilon, settings.delta), count, {}};
    const double kept_back = kDeltaForStopping * settings.delta;
    return {Budget::gaussian(settings.epsilon, settings.delta, kept_back),
            count,
            {},
            Cost{std::min(round_up(total_epsilon(fixed, kept_back)), settings.epsilon), settings.delta}};
  }
  if (mechanism.kind == Mechanism::Kind::kConfident) {
    // A refusal costs less than an answer, so only a cap lets the saving go to further queries.
    for (const Charge& charge : mechanism.charges(most_queries)) fixed.push_back(charge);
    const double all_answered =
        std::max(round_up(total_epsilon(fixed, settings.delta) * (1 + 1e-6)), limits::kLeastEpsilon);
    return {Budget::gaussian(std::min(settings.epsilon, all_answered), settings.delta), count, mechanism};
  }

  int queries = most_queries;
  if (mechanism.scale == 0) {
    if (settings.queries == 0) queries = std::min(queries, laplace_queries(settings.epsilon, classes));
    mechanism = laplace_for(settings.epsilon, settings.delta, fixed, queries);
  }
  const Budget budget =
      Budget::reserve_within(settings.epsilon, settings.delta, fixed, mechanism.answer_charge(queries));
  if (const std::int64_t paid = budget.affordable(mechanism.charges()); paid < settings.queries) {
    throw BudgetError(say("too_few_queries_paid",
                          "ε = {} pays for {:#query|queries} with this noise, not {:,}. Nothing was spent.",
                          settings.epsilon, paid, settings.queries));
  }
  // A Laplace count's ε is simply added to the rest.
  if (may_stop && mechanism.noise() == Noise::kLaplace)
    return {budget, count, mechanism, Cost{round_up(total_epsilon(fixed, 0)), 0}};
  return {budget, count, mechanism};
}

}  // namespace pate
