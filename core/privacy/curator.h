#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "privacy/budget.h"
#include "privacy/clipped_sum.h"
#include "privacy/guarantee.h"
#include "privacy/ledger.h"
#include "privacy/mechanism.h"
#include "privacy/partition.h"
#include "privacy/randomized_response.h"
#include "privacy/votes.h"

namespace pate {

// What was paid for, and so may shape a release.
struct Answer {
  std::optional<int> label;                // none if the teachers were not confident
  std::vector<std::int64_t> noisy_counts;  // under Gaussian noise only, where the charge covers them all
};

// One query as the data's holder may see it.
struct Exchange {
  std::vector<std::int64_t> counts;
  std::vector<std::int64_t> noisy_counts;  // empty after a refusal
  std::optional<std::int64_t> noisy_top;   // what the confident mechanism compared with its threshold
  std::optional<int> label;
};

inline Charge gradient_charge(double sigma, std::int64_t passes = 1) {
  return {std::string(purpose::kGradients), Noise::kGaussian, sigma, ClippedSum::kBound, passes};
}

// The one door between private values and results. It owns the budget and the noise, and pays before it
// answers; when it cannot pay it throws BudgetError.
class Curator {
 public:
  // For tests and audits: sees each mechanism's exact input, and may replace its noisy output.
  using Tap =
      std::function<void(const Charge&, std::span<const std::int64_t> exact, std::span<std::int64_t> noisy)>;

  // Throws BudgetError unless the receipt covers the whole budget.
  Curator(Budget budget, Receipt receipt, const Secret& secret, Tap tap = {});

  // `exact` plus noise. One unit must move `exact` by no more than the charge's sensitivity.
  std::vector<std::int64_t> measure(std::span<const std::int64_t> exact, const Charge& charge);

  // Report-noisy-max: the place of the largest noisy count, and nothing else.
  int top(std::span<const std::int64_t> counts, const Charge& charge);

  // Each respondent's answer, randomized. A respondent gives one answer, so all of them cost one charge.
  std::vector<int> randomize(std::span<const int> answers, const RandomizedResponse& protocol);

  // Labels one query. `identity` tells queries apart: the same one again gets its stored answer, free.
  Answer ask(const Votes& votes, int query, std::uint64_t identity, const Mechanism& mechanism);

  // True if ask() can pay for a new query, whatever its votes turn out to be.
  [[nodiscard]] bool can_ask(const Mechanism& mechanism) const;
  [[nodiscard]] bool has_answered(std::uint64_t identity) const { return asked_.contains(identity); }

  // One pass over disjoint batches: sums each in turn, adds noise, and hands the result to `step`. A unit is
  // in one batch, so the whole pass costs what one sum costs.
  void pass(std::span<const Share> batches, double sigma, const std::function<ClippedSum(const Share&)>& sum,
            const std::function<void(std::span<const std::int64_t>)>& step);

  // The raw side of every query so far. Whoever has seen it could choose what to ask by it, so anything
  // answered after this call voids the guarantee.
  std::span<const Exchange> look_behind_the_curtain();

  [[nodiscard]] const Budget& budget() const { return budget_; }
  [[nodiscard]] Guarantee guarantee(std::string_view unit, std::string_view method) const;

 private:
  void pay(const Charge& charge);
  std::vector<std::int64_t> add_noise(std::span<const std::int64_t> exact, const Charge& charge);

  Budget budget_;
  Random random_;
  Tap tap_;
  std::string void_because_;
  bool curtain_opened_ = false;
  std::vector<Exchange> exchanges_;
  std::unordered_map<std::uint64_t, Answer> asked_;
};

}  // namespace pate
