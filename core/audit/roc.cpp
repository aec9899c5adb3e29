#include "audit/roc.h"

#include <algorithm>
#include <cmath>

#include "base/errors.h"
#include "privacy/accounting.h"

namespace pate {

Roc roc_of(std::span<const float> members, std::span<const float> others) {
  if (members.empty() || others.empty())
    refuse("roc_needs_both", "an ROC curve needs both members and non-members");
  std::vector<std::pair<float, bool>> scores;
  for (const float score : members) scores.emplace_back(score, true);
  for (const float score : others) scores.emplace_back(score, false);
  if (std::any_of(scores.begin(), scores.end(), [](const auto& entry) { return std::isnan(entry.first); }))
    refuse("score_nan", "an attack's score is NaN");
  std::sort(scores.begin(), scores.end(), std::greater());

  Roc roc{{0, 0}};
  double members_above = 0;
  double others_above = 0;
  for (std::size_t at = 0; at < scores.size(); ++at) {
    ++(scores[at].second ? members_above : others_above);
    if (at + 1 < scores.size() && scores[at + 1].first == scores[at].first)
      continue;  // no threshold splits a tie
    roc.push_back({others_above / static_cast<double>(others.size()),
                   members_above / static_cast<double>(members.size())});
  }
  return roc;
}

// True positives are at most e^ε × false positives + δ, and the same holds for the negatives.
Roc best_roc_under(Cost guarantee) {
  require_epsilon(guarantee.epsilon);
  if (guarantee.delta != 0) require_delta(guarantee.delta);
  const double corner = (1 - guarantee.delta) / (1 + std::exp(guarantee.epsilon));
  return {{0, 0}, {0, guarantee.delta}, {corner, 1 - corner}, {1 - guarantee.delta, 1}, {1, 1}};
}

double area_under(const Roc& roc) {
  double area = 0;
  for (std::size_t at = 1; at < roc.size(); ++at) {
    area += (roc[at].false_positives - roc[at - 1].false_positives) *
            (roc[at].true_positives + roc[at - 1].true_positives) / 2;
  }
  return area;
}

double true_positives_at(const Roc& roc, double false_positives) {
  require_range({"false_positive_rate", "the rate of false positives"}, false_positives, 0, 1);
  const auto after = std::find_if(roc.begin(), roc.end(),
                                  [&](RocPoint point) { return point.false_positives > false_positives; });
  if (after == roc.end()) return 1;
  const RocPoint before = *(after - 1);
  return std::lerp(
      before.true_positives, after->true_positives,
      (false_positives - before.false_positives) / (after->false_positives - before.false_positives));
}

// The area is the mean, over members, of the share of others that each one beats; and the same the other way.
double area_margin(const Roc& roc, int members, int others) {
  const double area = area_under(roc);
  double over_members = 0;
  double over_others = 0;
  for (std::size_t at = 1; at < roc.size(); ++at) {
    const auto [left, bottom] = roc[at - 1];
    const auto [right, top] = roc[at];
    over_members += (top - bottom) * std::pow(1 - (left + right) / 2 - area, 2);
    over_others += (right - left) * std::pow((bottom + top) / 2 - area, 2);
  }
  return 1.96 * std::sqrt(over_members / std::max(members - 1, 1) + over_others / std::max(others - 1, 1));
}

}  // namespace pate
