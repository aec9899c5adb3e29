#include "api/release_files.h"
#include "data/checks.h"
#include "methods/teachers/labelling.h"
#include "report/report.h"
#include "support.h"

namespace pate::test {
namespace {

// Accuracy is checked under a seed, so that these tests cannot fail by chance. They measure nothing.
Outcome seeded_run(const Job& job, const PrivateRecords& records, const Context& context = {}) {
  return run(job, records, Secret(5), context);
}

double accuracy_of(const Outcome& outcome) { return outcome.findings.score.value_or(Score()).accuracy; }

Labelling label_votes(const Settings& settings, const VoteSum& votes, const Secret& secret) {
  const Reservation reservation = reserve_labelling(settings, votes, {});
  Curator curator = curator_of(reservation.budget, secret);
  return label_votes(settings, votes, reservation, curator, {});
}

Job stroke_job(const Settings& settings, int pool_rows = 300, ImageShape shape = {16, 16, 1}) {
  const Pictures test = strokes(200, 31, shape);
  return {settings, Classes::parse("level,upright,ring"),
          PublicRecords::of(strokes(pool_rows, 30, shape).images), TestRecords{test.images, test.labels}};
}

PrivateRecords stroke_records(int count, ImageShape shape = {16, 16, 1}) {
  const Pictures own = strokes(count, 32, shape);
  return PrivateRecords::of(own.images, own.labels);
}

void check_model_file(const Job& job, const Outcome& outcome) {
  const std::string bytes = write_model(outcome.release.model);
  Reader reader = Reader::of("model", bytes);
  const Model model = read_model(reader);
  CHECK(model.predict(job.pool.records).confidences ==
        outcome.release.model.predict(job.pool.records).confidences);
  CHECK((write_model(model) == bytes));
}

TEST_CASE("every method learns images, states what it charged, and repeats however the work is split") {
  const PrivateRecords records = stroke_records(900);
  for (const Settings& settings : std::vector<Settings>{
           {.epsilon = 6, .method = Method::kPate},
           {.epsilon = 20, .mechanism = Mechanism{Mechanism::Kind::kLaplace}},
           {.epsilon = 8, .mechanism = Mechanism{Mechanism::Kind::kConfident}},
           {.epsilon = 8, .mechanism = Mechanism{Mechanism::Kind::kGaussian, 6}},
           {.epsilon = 3, .method = Method::kGradient, .baseline = true},
           {.classic = true, .teachers = 25},
       }) {
    const Job job = stroke_job(settings);
    const Outcome outcome = seeded_run(job, records);
    const Guarantee& guarantee = outcome.release.guarantee;
    CHECK(accuracy_of(outcome) > 0.9);
    CHECK(guarantee.epsilon == prepare_run(job, records, Secret(), {}).bill().cost.epsilon);
    CHECK(verify(guarantee).recomputed_epsilon <= guarantee.epsilon);
    CHECK(verify(guarantee).recomputed_epsilon > 0.999 * guarantee.epsilon);
    if (settings.baseline) CHECK(outcome.findings.baseline.value_or(Score()).accuracy > 0.97);
    if (settings.mechanism) continue;
    check_model_file(job, outcome);
    CHECK((files_of(outcome.release) == files_of(seeded_run(job, records, shuffled_context()).release)));
  }
}

TEST_CASE("colour images of another shape are learned too") {
  constexpr ImageShape kShape{40, 24, 3};
  CHECK(accuracy_of(seeded_run(stroke_job({.epsilon = 6}, 300, kShape), stroke_records(600, kShape))) > 0.9);
}

TEST_CASE("both methods learn a table, by record and by person") {
  for (const char* group_by : {"", "person"}) {
    for (const Method method : {Method::kPate, Method::kGradient}) {
      const Reading reading{.label = "outcome", .ignore = {"person"}, .group_by = group_by};
      Job job{{.epsilon = 4, .method = method},
              Classes::parse("well,ill"),
              public_from(register_csv(400, 33), reading)};
      const PrivateRecords test = private_from(register_csv(400, 34), job, reading);
      job.test = {test.records, test.labels};
      const Outcome outcome = seeded_run(job, private_from(register_csv(4000, 35), job, reading));
      CHECK(accuracy_of(outcome) > 0.88);
      CHECK(outcome.release.guarantee.unit == (reading.group_by.empty() ? "record" : "person"));
      check_model_file(job, outcome);
    }
  }
}

TEST_CASE("no records, one public row, and extreme epsilons all end in a release that verifies") {
  for (const Method method : {Method::kPate, Method::kGradient}) {
    for (const double epsilon : {1e-6, 1e3}) {
      const Job job = stroke_job({.epsilon = epsilon, .method = method}, epsilon < 1 ? 40 : 1);
      const Outcome outcome = run(job, stroke_records(epsilon < 1 ? 30 : 0), Secret(), {});
      CHECK(verify(outcome.release.guarantee).holds);
      check_model_file(job, outcome);
      CHECK(write_report(job, outcome).find("nan") == std::string::npos);
    }
  }
}

TEST_CASE("the planner picks a method, warns of hopeless noise, and obeys flags") {
  const Facts digits{60'000, 10, 9000, true, true};
  CHECK(dry_run({.epsilon = 0.1}, digits).name() == "pate");
  CHECK(dry_run({.epsilon = 0.1}, digits).warnings.empty());
  CHECK(dry_run({}, {60'000, 10, 9000, true, false}).name() == "gradient");
  CHECK(dry_run({}, {60'000, 10, 0, false, false}).name() == "gradient");
  CHECK_FALSE(
      dry_run({.epsilon = 0.1, .method = Method::kPate}, {500, 10, 9000, true, true}).warnings.empty());
  const Plan told = dry_run({.teachers = 77, .queries = 33}, digits);
  CHECK(std::pair(told.voting()->teachers, told.voting()->queries) == std::pair(77, 33));
  CHECK_THROWS_AS(dry_run({.mechanism = Mechanism{Mechanism::Kind::kGaussian, 40}, .queries = 5000}, digits),
                  BudgetError);
  for (const double bad : kBadNumbers) CHECK_THROWS_AS(dry_run({.epsilon = bad}, digits), InputError);
}

TEST_CASE("labelling answers in order until the budget ends") {
  std::vector<std::int32_t> counts;
  for (int row = 0; row < 100; ++row) counts.insert(counts.end(), {0, 1000});
  VoteSum votes;
  votes.add({"votes", Votes(counts, 2), 1000, {}});
  const auto labelled = [&](const Settings& settings) { return label_votes(settings, votes, Secret()); };
  const Labelling some = labelled({.mechanism = Mechanism{Mechanism::Kind::kGaussian, 40}});
  CHECK(some.answered == static_cast<int>(std::pow(gaussian_mu(1, 1e-5) * 40, 2) / 2));
  CHECK(some.labels[some.answered - 1] == 1);
  CHECK(some.labels[some.answered] == Labelling::kUnanswered);
  CHECK(some.guarantee.unit == "teacher");
  CHECK(verify(some.guarantee).holds);
  CHECK(labelled({}).answered == 100);
  CHECK(labelled({.epsilon = 0.1}).answered < 100);
}

TEST_CASE("the sums of foreign counts shape a release only through a noisy count") {
  const auto charges_for = [](int votes_cast, std::optional<std::uint64_t> seed) {
    const std::string csv = join(std::vector<std::string>(500, concat(votes_cast - 30, ",30\n")), "");
    Reader reader = Reader::of("counts", csv);
    VoteSum votes;
    votes.add(read_votes(reader, Classes::parse("a,b"), Layout::kCounts));
    CHECK(!votes.teachers());
    return label_votes({}, votes, Secret(seed)).guarantee.charges;
  };
  CHECK(charges_for(300, 1).front().purpose == "count of units");
  CHECK(charges_for(300, 1).back().scale != charges_for(300, 2).back().scale);
}

TEST_CASE("markup in a class name stays text in the report, and a formula stays text in the labels") {
  Job job = stroke_job({.epsilon = 6, .method = Method::kPate});
  job.target = Classes({"<script>alert(1)</script>", "=1+1", "\"><img>"});
  const Outcome outcome = seeded_run(job, stroke_records(600));
  const std::string report = write_report(job, outcome);
  CHECK(report.find("&#60;script") != std::string::npos);
  CHECK(report.find("<script") == std::string::npos);
  CHECK(report.find("<img") == std::string::npos);
  CHECK(files_of(outcome.release)["labels.csv"].find(",'=1+1\n") != std::string::npos);
}

TEST_CASE("public rows that are private too are refused or, if allowed, get a warning") {
  std::string warning;
  const Context listening{.warn = [&](const Message& message) { warning = in_english(message); }};
  const auto overlap = [&](int rows, int seed, bool allowed = true) {
    check_records(stroke_records(100), PublicRecords::of(strokes(rows, seed).images), Classes::parse("10"),
                  {.allowed = {.overlap = allowed}}, listening);
  };
  overlap(100, 36, false);
  CHECK_REFUSED(overlap(200, 32, false), "Take them out");
  CHECK(warning.empty());
  overlap(200, 32);
  CHECK(warning.starts_with("100 of the 200 public rows"));
  CHECK_REFUSED(overlap(100, 32), "same rows");
}

}  // namespace
}  // namespace pate::test
