#pragma once

#include <vector>

#include "privacy/accounting.h"

namespace pate {

// A named part of a budget.
struct BudgetShare {
  std::string_view purpose;
  double fraction = 1;  // of what is left
};

// What one run may spend. It is fixed before the private data is touched, from flags and public facts alone,
// and its ε is what the run states however little it then spends: when a run stops depends on its answers.
class Budget {
 public:
  // Caps the sum of μ². Under such a cap each charge may depend on earlier answers (Smith and Thakurta 2022).
  // The noise is set for `delta` less `kept_back`.
  static Budget gaussian(double epsilon, double delta, double kept_back = 0);

  // Exactly these charges, all Gaussian or all Laplace.
  static Budget reserve(std::vector<Charge> charges, double delta);

  // One use of a mechanism that is ε-DP with δ = 0. The charge's sensitivity over its scale must be within ε.
  static Budget pure(double epsilon, Charge charge);

  // Reserves `fixed`, and as many uses of `repeated` as ε pays for, up to its count.
  // Throws BudgetError if that is none.
  static Budget reserve_within(double epsilon, double delta, std::vector<Charge> fixed, Charge repeated);

  [[nodiscard]] double epsilon() const { return epsilon_; }
  [[nodiscard]] double delta() const { return delta_; }
  [[nodiscard]] Cost cost() const { return {epsilon_, delta_}; }

  // What all its noise comes to, if that is Gaussian, and otherwise 0.
  [[nodiscard]] double mu() const;

  // How many more times all of `charges` can be paid together, whatever their own counts.
  [[nodiscard]] std::int64_t affordable(std::span<const Charge> charges) const;

  // Pays for one use, or throws BudgetError and pays nothing.
  void spend(const Charge& charge);

  // The σ at which `count` uses of this sensitivity take all that is left. For Gaussian budgets.
  [[nodiscard]] double sigma_for(double sensitivity, std::int64_t count) const {
    return allot({}, sensitivity, count).scale;
  }

  // The same for one share of it, as a charge under that share's name.
  [[nodiscard]] Charge allot(const BudgetShare& share, double sensitivity, std::int64_t count = 1) const;

  // For meters. It depends on the answers, so it is not a guarantee.
  [[nodiscard]] double epsilon_spent() const { return epsilon_of(spent_); }

  // The history: how many payments have been made, and what the first few of them came to.
  [[nodiscard]] int payments() const { return static_cast<int>(history_.size()); }
  [[nodiscard]] double epsilon_after(int payments) const;

  // All that was reserved, spent or not. Its total is at most epsilon(), and close to it.
  [[nodiscard]] std::vector<Charge> charges() const;

 private:
  Budget() = default;
  [[nodiscard]] double mu_squared_left() const;
  [[nodiscard]] double epsilon_of(std::span<const Charge> charges) const;

  double epsilon_ = 0;
  double delta_ = 0;
  double mu_squared_cap_ = 0;     // when nothing is reserved by name
  std::vector<Charge> reserved_;  // empty under a cap
  std::vector<Charge> spent_;
  std::vector<int> history_;  // for each payment, its place in spent_
};

}  // namespace pate
