#include "support.h"

namespace pate::test {
namespace {

const Votes& clear_and_split_votes() {
  static const Votes kVotes({900, 100, 0, 340, 330, 330}, 3);
  return kVotes;
}

int answers_until_spent(Curator& curator, const Mechanism& mechanism, int query) {
  int asked = 0;
  while (curator.can_ask(mechanism)) curator.ask(clear_and_split_votes(), query, asked++, mechanism);
  CHECK_THROWS_AS(curator.ask(clear_and_split_votes(), query, asked, mechanism), BudgetError);
  return asked;
}

TEST_CASE("calibrated noise spends the whole budget and no more, at any legal epsilon") {
  for (const double epsilon : {1e-6, 0.1, 8.0, 1e3}) {
    for (const double delta : {1e-15, 1e-7}) {
      Curator curator = curator_of(Budget::gaussian(epsilon, delta), Secret());
      const Mechanism mechanism{Mechanism::Kind::kGaussian,
                                curator.budget().sigma_for(kVoteSensitivityL2, 40)};
      CHECK(answers_until_spent(curator, mechanism, 0) == 40);
      const Verdict verdict = verify(curator.guarantee(unit::kRecord, "pate"));
      CHECK(verdict.holds);
      CHECK(verdict.recomputed_epsilon == near(epsilon, 1e-4));
    }
  }
}

TEST_CASE("the guarantee is what was reserved, however little is spent") {
  Curator curator = curator_of(Budget::gaussian(1, 1e-5), Secret());
  curator.ask(clear_and_split_votes(), 0, 0, {Mechanism::Kind::kGaussian, 500});
  const Guarantee guarantee = curator.guarantee(unit::kRecord, "pate");
  CHECK(curator.budget().epsilon_spent() < 0.01);
  CHECK(guarantee.epsilon == 1);
  CHECK(verify(guarantee).recomputed_epsilon == near(1, 1e-5));
}

TEST_CASE("a Laplace budget pays only for what it reserved, and reveals no counts") {
  const Mechanism laplace{Mechanism::Kind::kLaplace, 20};
  Curator curator = curator_of(Budget::reserve_within(1, 0, {}, laplace.answer_charge(1000)), Secret());
  CHECK_FALSE(curator.can_ask({Mechanism::Kind::kLaplace, 19}));
  CHECK_FALSE(curator.can_ask({Mechanism::Kind::kGaussian, 1e6}));
  CHECK(curator.ask(clear_and_split_votes(), 0, 0, laplace).noisy_counts.empty());
  CHECK(answers_until_spent(curator, laplace, 0) == 10);
  CHECK_FALSE(curator_of(Budget::gaussian(1, 1e-5), Secret()).can_ask(laplace));
  CHECK_THROWS_AS(Budget::reserve_within(0.05, 0, {}, laplace.answer_charge(5)), BudgetError);
}

TEST_CASE("the confident mechanism answers clear votes, and a refusal costs only its check") {
  const Mechanism confident{Mechanism::Kind::kConfident, 20, 620, 30};
  Curator answering = curator_of(Budget::gaussian(2, 1e-5), Secret());
  Curator refusing = curator_of(Budget::gaussian(2, 1e-5), Secret());
  CHECK(answering.ask(clear_and_split_votes(), 0, 0, confident).label == 0);
  CHECK_FALSE(refusing.ask(clear_and_split_votes(), 1, 0, confident).label);
  CHECK(answers_until_spent(refusing, confident, 1) > 5 * answers_until_spent(answering, confident, 0));
  CHECK(verify(refusing.guarantee(unit::kRecord, "pate")).holds);
}

TEST_CASE("the same query again gets the stored answer and costs nothing") {
  Curator curator = curator_of(Budget::gaussian(1, 1e-5), Secret());
  const Mechanism mechanism{Mechanism::Kind::kGaussian, curator.budget().sigma_for(kVoteSensitivityL2, 1)};
  const Answer first = curator.ask(clear_and_split_votes(), 1, 42, mechanism);
  CHECK_FALSE(curator.can_ask(mechanism));
  CHECK(curator.ask(clear_and_split_votes(), 1, 42, mechanism).noisy_counts == first.noisy_counts);
}

TEST_CASE("a seed, or a query after seeing raw votes, voids the guarantee") {
  const Mechanism mechanism{Mechanism::Kind::kGaussian, 100};
  CHECK_FALSE(
      verify(curator_of(Budget::gaussian(1, 1e-5), Secret(7)).guarantee(unit::kRecord, "pate")).holds);
  Curator curator = curator_of(Budget::gaussian(1, 1e-5), Secret());
  curator.ask(clear_and_split_votes(), 0, 0, mechanism);
  CHECK(curator.look_behind_the_curtain()[0].counts == std::vector<std::int64_t>{900, 100, 0});
  CHECK(curator.guarantee(unit::kRecord, "pate").is_private());
  curator.ask(clear_and_split_votes(), 1, 1, mechanism);
  CHECK_FALSE(curator.guarantee(unit::kRecord, "pate").is_private());
}

TEST_CASE("budgets refuse numbers that make no sense") {
  for (const double bad : kBadNumbers) {
    CHECK_THROWS_AS(Budget::gaussian(bad, 1e-5), InputError);
    CHECK_THROWS_AS(Budget::gaussian(1, bad), InputError);
    CHECK_THROWS_AS(Budget::reserve({{"count", Noise::kLaplace, bad, 1}}, 0), InputError);
    CHECK_THROWS_AS(require_complete({Mechanism::Kind::kConfident, 1, 1, bad}), InputError);
  }
}

TEST_CASE("whatever a teacher returns, it casts at most one vote a query") {
  Votes votes(4, 2);
  votes.cast(std::array{1, Votes::kAbstain, 2, -7});
  CHECK(std::vector(votes.raw().begin(), votes.raw().end()) == std::vector{0, 1, 0, 0, 0, 0, 0, 0});
  CHECK_THROWS(votes.cast(std::array{0, 0, 0, 0, 0}));
}

TEST_CASE("no unit moves a clipped sum by more than the bound, and a small one is added exactly") {
  Dice dice(1);
  for (int trial = 0; trial < 300; ++trial) {
    const int rows = trial % 3 == 0 ? 1 + dice.below(200) : 1;
    const int classes = 2 + dice.below(9);
    const int features = 1 + dice.below(300);
    const int error_range = 2 << dice.below(16);
    std::vector<std::int16_t> errors(static_cast<std::size_t>(rows) * classes);
    std::vector<std::int8_t> values(static_cast<std::size_t>(rows) * features);
    for (auto& error : errors)
      error = static_cast<std::int16_t>(trial % 5 == 0 ? -32768 : dice.below(error_range) - error_range / 2);
    for (auto& value : values)
      value = static_cast<std::int8_t>(trial % 5 == 0 ? -128 : dice.below(256) - 128);
    ClippedSum sum(classes, features);
    sum.add_unit(errors, values);
    std::int64_t squares = 0;
    for (const std::int64_t entry : sum.raw()) squares += entry * entry;
    REQUIRE(squares <= ClippedSum::kBound * ClippedSum::kBound);
  }
  ClippedSum sum(2, 2);
  for (int unit = 0; unit < 50'000; ++unit)
    sum.add_unit(std::array<std::int16_t, 2>{1000, -2}, std::array<std::int8_t, 2>{120, 3});
  sum.add_unit(std::array<std::int16_t, 4>{1, 0, 0, 1}, std::array<std::int8_t, 4>{1, 2, 3, 4});
  CHECK(sum.raw() == std::vector<std::int64_t>{6'000'000'001, 150'000'002, -11'999'997, -299'996});
}

}  // namespace
}  // namespace pate::test
