#include "lessons/counts.h"

#include <algorithm>

#include "base/errors.h"
#include "learning/dice.h"
#include "privacy/statistics.h"

namespace pate::lessons {
namespace {

std::vector<Patient> made_up_patients() {
  constexpr int kOthers = 59;
  Dice dice(7);
  std::vector<Patient> patients;
  for (int place = 0; place < kOthers; ++place) {
    const int age = 19 + place * 66 / kOthers;
    patients.push_back({age, dice.below(180) < age});
  }
  patients.push_back({94, true});
  return patients;
}

Curator curator_for(Charge charge, int uses, const Secret& secret) {
  charge.count = uses;
  return {Budget::reserve({charge}, 0), Receipt::without_ledger(), secret};
}

double laplace_below(double x, double scale) {
  return x < 0 ? std::exp(x / scale) / 2 : 1 - std::exp(-x / scale) / 2;
}

}  // namespace

Subtraction subtract_counts(std::optional<double> epsilon, const Secret& secret) {
  constexpr int kClinics = Subtraction::kClinics;
  Subtraction result{made_up_patients()};
  const std::int64_t younger = std::ranges::count(result.patients, true, &Patient::ill) - 1;

  // A patient can be in both counts, so the pair has sensitivity 2.
  const Charge charge = laplace_charge("counts", 2, epsilon.value_or(1));
  Curator curator = curator_for(charge, kClinics, secret);
  int right = 0;
  for (int clinic = kClinics; clinic-- > 0;) {  // the last is the one that is shown
    const bool ill = clinic % 2 == 0;
    std::vector<std::int64_t> counts{younger + (ill ? 1 : 0), younger};
    if (epsilon) counts = curator.measure(counts, charge);
    result.all = static_cast<double>(counts[0]);
    result.younger = static_cast<double>(counts[1]);
    result.guessed_ill = counts[0] > counts[1];
    if (result.guessed_ill == ill) ++right;
  }
  result.guess_rate = static_cast<double>(right) / kClinics;
  if (epsilon) result.best_guess_rate = best_guess_rate(*epsilon, 0);
  return result;
}

LaplaceNoise draw_laplace(double epsilon, double sensitivity, const Secret& secret) {
  constexpr int kReach = LaplaceNoise::kReach;
  require_range({"sensitivity", "the sensitivity"}, sensitivity, 1, 1000);
  const double scale = laplace_charge("count", sensitivity, epsilon).scale;
  LaplaceNoise noise{scale, laplace_error_95(scale)};
  for (int error = -kReach; error <= kReach; ++error) {
    noise.errors.push_back(error);
    noise.chances.push_back(laplace_below(error + 0.5, scale) - laplace_below(error - 0.5, scale));
  }
  noise.shares.resize(noise.errors.size());
  Random random(secret, Purpose::kNoise);
  for (int draw = 0; draw < LaplaceNoise::kDraws; ++draw) {
    const std::int64_t error = sample_noise(Noise::kLaplace, scale, random);
    noise.mean_error += static_cast<double>(std::abs(error)) / LaplaceNoise::kDraws;
    if (std::abs(error) <= kReach) noise.shares[error + kReach] += 1.0 / LaplaceNoise::kDraws;
  }
  return noise;
}

Contest contest_noisy_max(double epsilon, int lead, const Secret& secret) {
  require_range({"lead", "the lead"}, lead, 1, 1000);
  const std::vector<std::int64_t> counts{40 + lead, 40, 33, 24, 12};
  Contest contest{{counts.begin(), counts.end()}, std::vector<double>(counts.size())};
  const Charge charge = Tally::charge(epsilon);
  Curator curator = curator_for(charge, Contest::kRounds, secret);
  for (int round = 0; round < Contest::kRounds; ++round) ++contest.win_rates[curator.top(counts, charge)];
  for (double& wins : contest.win_rates) wins /= Contest::kRounds;
  contest.wrong_rate = 1 - contest.win_rates.front();
  return contest;
}

}  // namespace pate::lessons
