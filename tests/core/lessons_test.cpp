#include <numeric>

#include "lessons/coins.h"
#include "lessons/counts.h"
#include "lessons/meaning.h"
#include "lessons/toy_pate.h"
#include "support.h"

namespace pate::lessons {

using test::is_plausible;
using test::near;

TEST_CASE("lessons: exact counts expose the oldest patient") {
  const Subtraction exact = subtract_counts({}, Secret());
  CHECK(exact.all == std::ranges::count(exact.patients, true, &Patient::ill));
  CHECK(exact.all - exact.younger == 1);
  CHECK(exact.guessed_ill);
  CHECK(exact.guess_rate == 1);
  CHECK(std::ranges::count(exact.patients, exact.patients.back().age, &Patient::age) == 1);
}

TEST_CASE("lessons: noisy counts hold the attacker under the bound") {
  const Subtraction strict = subtract_counts(1, Secret());
  CHECK(strict.best_guess_rate == near(0.7311, 1e-9));
  CHECK(strict.guess_rate < strict.best_guess_rate);
  CHECK(subtract_counts(20, Secret()).guess_rate > 0.95);
}

TEST_CASE("lessons: two coins tell the truth three times in four") {
  constexpr int kTosses = 4000;
  for (const bool truth : {false, true}) {
    int truthful = 0;
    for (int count = 0; count < kTosses; ++count) {
      const Toss toss = toss_coins(truth, Secret());
      REQUIRE(toss.said_yes == (toss.first_heads ? truth : toss.second_heads));
      truthful += toss.said_yes == truth ? 1 : 0;
    }
    CHECK(is_plausible(truthful, kTosses, 0.75));
  }
}

TEST_CASE("lessons: a crowd's estimate closes on the truth") {
  constexpr int kPeople = 100'000;
  const CrowdSurvey survey = survey_crowd(kPeople, 0.2, std::log(3), Secret());
  CHECK(survey.keep_probability == near(0.5, 1e-6));  // the first coin is fair
  CHECK(survey.sizes.back() == kPeople);
  CHECK(is_plausible(survey.said_yes * kPeople, kPeople, 0.35));
  CHECK(std::abs(survey.shares.back().estimate - 0.2) < 0.02);
  CHECK(survey.shares.back().high - survey.shares.back().low < 0.02);
}

TEST_CASE("lessons: a neighbour leaves the band by no more than δ") {
  for (const double delta : {0.0, 0.01, 0.1}) {
    const Neighbours curves = compare_neighbours(1, delta, 0.5);
    const double step = curves.outputs[1] - curves.outputs[0];
    double spilt = 0;
    for (std::size_t at = 0; at < curves.with.size(); ++at)
      spilt += std::max(curves.with[at] - curves.band_high[at], 0.0) * step;
    CHECK(spilt <= delta + 1e-9);
    CHECK(spilt >= 0.9 * delta);
    CHECK(std::accumulate(curves.without.begin(), curves.without.end(), 0.0) * step == near(1, 0.02));
    CHECK(curves.highest_belief == near(1 / (1 + std::exp(-1)), 1e-9));
    CHECK(curves.lowest_belief == near(1 - curves.highest_belief, 1e-9));
  }
}

TEST_CASE("lessons: the Laplace draws follow the curve that is shown with them") {
  const LaplaceNoise noise = draw_laplace(0.25, 2, Secret());
  CHECK(noise.scale == near(8, 1e-6));
  CHECK(noise.mean_error == near(8, 0.1));
  double drawn = 0;
  double expected = 0;
  for (std::size_t at = 0; noise.errors[at] <= 15; ++at) {
    drawn += noise.shares[at] * LaplaceNoise::kDraws;
    expected += noise.chances[at];
    if (noise.errors[at] >= -15) CHECK(is_plausible(drawn, LaplaceNoise::kDraws, expected));
  }
}

TEST_CASE("lessons: noisy max errs in a close race") {
  // Here the top two all but decide it. The second wins with chance e^-x (2 + x) / 4, where x is ε times the
  // lead.
  const double x = 2;
  const Contest contest = contest_noisy_max(1, 2, Secret());
  CHECK(is_plausible(contest.wrong_rate * Contest::kRounds, Contest::kRounds, std::exp(-x) * (2 + x) / 4));
  CHECK(std::accumulate(contest.win_rates.begin(), contest.win_rates.end(), 0.0) == near(1, 1e-9));
  CHECK(contest_noisy_max(1, 100, Secret()).wrong_rate == 0);
}

TEST_CASE("lessons: the toy teachers teach a student, unless the noise outvotes them") {
  const ToyPate toy = run_toy_pate(150, 8, Secret());
  CHECK(toy.accuracy > 0.85);
  CHECK(toy.teachers.size() > 140);
  CHECK(toy.answers.size() == ToyPate::kQueries);

  std::size_t overturned = 0;
  for (int run = 0; run < 5; ++run) overturned += run_toy_pate(1, 0.01, Secret()).overturned.size();
  CHECK(is_plausible(static_cast<double>(overturned), 5 * ToyPate::kQueries, 0.5));
}

TEST_CASE("lessons: agreement lowers only the data-dependent cost") {
  const LabelCosts agreed = cost_labels(0.9, 4, 100);
  const LabelCosts split = cost_labels(0.5, 4, 100);
  CHECK(agreed.nickname == 0.25);
  CHECK(agreed.one_label == 0.5);
  CHECK(agreed.summed.back() == 50);
  CHECK(agreed.guarantee == split.guarantee);
  CHECK(agreed.guarantee.back() < agreed.data_independent.back());
  CHECK(agreed.data_dependent.back() < 2);
  CHECK(split.data_dependent.back() == near(split.data_independent.back(), 1e-9));
}

TEST_CASE("lessons: bad numbers are refused") {
  for (const double bad : test::kBadNumbers) {
    CHECK_THROWS_AS(subtract_counts(bad, Secret()), InputError);
    CHECK_THROWS_AS(survey_crowd(100, 0.5, bad, Secret()), InputError);
    CHECK_THROWS_AS(compare_neighbours(bad, 0, 0.5), InputError);
    CHECK_THROWS_AS(draw_laplace(bad, 1, Secret()), InputError);
    CHECK_THROWS_AS(draw_laplace(1, bad, Secret()), InputError);
    CHECK_THROWS_AS(contest_noisy_max(bad, 1, Secret()), InputError);
    CHECK_THROWS_AS(run_toy_pate(10, bad, Secret()), InputError);
    CHECK_THROWS_AS(cost_labels(bad, 4, 10), InputError);
    CHECK_THROWS_AS(cost_labels(0.9, bad, 10), InputError);
  }
}

}  // namespace pate::lessons
