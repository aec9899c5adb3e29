#include "methods/reservation.h"
#include "privacy/ledger.h"
#include "statistics/query.h"
#include "support.h"

namespace pate::test {
namespace {

// With 4,000 trials, coverage below 93% is caught.
void check_coverage(const std::function<Interval()>& measure, double truth, double widest) {
  constexpr int kTrials = 4000;
  int covered = 0;
  for (int trial = 0; trial < kTrials; ++trial) {
    const Interval interval = measure();
    covered += interval.low <= truth && truth <= interval.high ? 1 : 0;
    REQUIRE(interval.high - interval.low < widest);
  }
  CHECK((covered > 0.95 * kTrials || is_plausible(covered, kTrials, 0.95)));
}

Reply reply_to(const Question& question, std::string_view csv) {
  Reader reader = Reader::of("table", csv);
  const Statistic statistic(question, reader, {});
  Curator curator = curator_of(statistic.budget());
  return statistic.answer(curator);
}

TEST_CASE("randomized response tells the truth e^epsilon times as often as any one lie") {
  const RealNoise real;  // a false alarm has a chance of 1e-8
  CHECK(RandomizedResponse(2, RandomizedResponse::kTwoCoinEpsilon).keep_probability() == near(0.5, 1e-12));
  constexpr int kDraws = 100'000;  // catches an error of one point
  Random random(Secret(), Purpose::kNoise);
  const RandomizedResponse protocol(5, 1.5);
  std::array<int, 5> seen{};
  for (int draw = 0; draw < kDraws; ++draw) ++seen.at(protocol.randomize(3, random));
  for (int answer = 0; answer < 5; ++answer) {
    CHECK(is_plausible(seen.at(answer), kDraws, (answer == 3 ? std::exp(1.5) : 1) / (std::exp(1.5) + 4)));
  }
  CHECK(RandomizedResponse(2, 1e3).keep_probability() < 1);
  for (const double bad : kBadNumbers) CHECK_THROWS_AS(RandomizedResponse(2, bad), InputError);
}

TEST_CASE("a survey's interval covers the true share" * doctest::test_suite("many runs")) {
  const RealNoise real;  // a false alarm has a chance of under 2e-8
  Random random(Secret(), Purpose::kNoise);
  for (const int classes : {2, 4}) {
    const RandomizedResponse protocol(classes, 1.5);
    const auto survey = [&] {
      std::vector<std::int64_t> counts(classes);
      for (int person = 0; person < 300; ++person)
        ++counts[protocol.randomize(random.below(10) < 3 ? 0 : 1, random)];
      return protocol.estimate(counts)[0];
    };
    check_coverage(survey, 0.3, 0.27);
  }
}

TEST_CASE("the error bars of a count and a mean cover the truth") {
  const RealNoise real;  // a false alarm has a chance of under 2e-8
  std::string csv = "age\n";
  for (int row = 0; row < 100; ++row) csv += "10\n";
  check_coverage([&] { return reply_to({.epsilon = 0.2}, csv).values[0]; }, 100, 31);
  const Question mean{.kind = Question::Kind::kMean, .epsilon = 2, .column = "age", .low = 0, .high = 100};
  check_coverage([&] { return reply_to(mean, csv).values[0]; }, 10, 4);
}

// Laplace noise of scale 1/ε on two counts a gap apart: the lower wins with probability (2 + εg)·e^(-εg)/4.
// Catches the doubled scale that votes need, which would give 0.28 here for 0.135.
TEST_CASE("top uses noise of scale 1/epsilon") {
  const RealNoise real;  // a false alarm has a chance of 3e-9
  constexpr int kTrials = 3000;
  std::string csv = "disease\n";
  for (int row = 0; row < 40; ++row) csv += "flu\n";
  const Question top{.kind = Question::Kind::kTop,
                     .epsilon = 0.05,
                     .column = "disease",
                     .classes = Classes::parse("gout,flu")};
  int upsets = 0;
  for (int trial = 0; trial < kTrials; ++trial) upsets += reply_to(top, csv).top == 0 ? 1 : 0;
  CHECK(is_plausible(upsets, kTrials, std::exp(-2.0)));
}

TEST_CASE("queries filter, clamp, and count a person once") {
  const std::string csv = "id,ward,cost\n7,A,10\n7 ,a,30\n7,B,20\n8,B,1e9\n9,B,\n";
  Question question{.epsilon = 1e3, .where = {"Ward=b"}};
  CHECK(reply_to(question, csv).values[0].estimate == 3);
  question = {.kind = Question::Kind::kHistogram,
              .epsilon = 1e3,
              .column = "ward",
              .classes = Classes::parse("A,B"),
              .reading = {.group_by = "id"}};
  CHECK(reply_to(question, csv).values[0].estimate == 1);
  CHECK(reply_to(question, csv).values[1].estimate == 2);
  question = {.kind = Question::Kind::kMean,
              .epsilon = 1e3,
              .column = "cost",
              .low = 0,
              .high = 100,
              .reading = {.group_by = "id"}};
  CHECK(reply_to(question, csv).values[0].estimate == near(60, 0.03));
  question.high = std::nan("");
  CHECK_REFUSED(reply_to(question, csv), "bounds");
}

TEST_CASE("a run that may stop at its count keeps back the δ that stopping needs") {
  const Reservation reserved = reserve({.epsilon = 0.5, .stops_if_swamped = true}, 2, 100);
  const Cost stop = reserved.cost_of_stopping.value();
  const double if_it_stops = gaussian_delta(std::sqrt(mu_squared(reserved.count.value())), stop.epsilon);
  const double if_it_goes_on = gaussian_delta(reserved.budget.mu(), reserved.budget.epsilon());
  CHECK(if_it_stops + if_it_goes_on <= reserved.budget.delta());
  CHECK(stop.delta == reserved.budget.delta());
  CHECK(stop.epsilon < 0.08);
}

TEST_CASE("a ledger adds whole runs, and refuses an overdraft, another unit and a higher cap") {
  Ledger ledger;
  ledger.set_cap({0.3, 2e-5});
  ledger.charge({"", "run", "record", {0.1, 1e-5}});
  CHECK_THROWS_AS(ledger.charge({"", "run", "record", {0.21, 0}}), BudgetError);
  CHECK_THROWS_AS(ledger.charge({"", "run", "record", {0.1, 2e-5}}), BudgetError);
  CHECK_THROWS_AS(ledger.charge({"", "run", "person", {0.1, 0}}), InputError);
  CHECK_THROWS_AS(ledger.set_cap({1, 2e-5}), InputError);
  ledger.charge({"", "run", "record", {0.2, 1e-5}});
  CHECK(ledger.entries.size() == 2);
  CHECK(ledger.left().value_or(Cost{1, 1}).epsilon == 0);
}

}  // namespace
}  // namespace pate::test
