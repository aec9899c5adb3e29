#include "methods/lab.h"

#include <numeric>

#include "support.h"

namespace pate {
namespace {

// Six queries' worth of budget, and so many teachers that the noise never beats them.
struct LabBench {
  test::Pictures seen = test::strokes(240, 1);
  test::Pictures hidden = test::strokes(1500, 2);
  Job job{{.epsilon = 8, .method = Method::kPate, .teachers = 100, .queries = 6},
          Classes::parse("3"),
          PublicRecords::of(seen.images),
          TestRecords{hidden.images, hidden.labels}};
  PrivateRecords records = PrivateRecords::of(hidden.images, hidden.labels);
  Dice dice{3};
  std::shared_ptr<const StudiedJob> studied = std::make_shared<StudiedJob>(job, dice, Context());
  std::vector<std::unique_ptr<Lab>> labs;

  Lab& open(bool votes_seen = false) {
    return *labs.emplace_back(prepare_lab(studied, job.settings, records, votes_seen, Secret())
                                  .execute(Receipt::without_ledger(), {}));
  }
  [[nodiscard]] Query query(int row) const { return query_at(studied->study.space(), row); }
};

TEST_CASE_FIXTURE(LabBench, "lab: a new query costs, and a repeated one does not") {
  Lab& lab = open();
  const double before = lab.epsilon_spent();
  CHECK(lab.ask(query(5)) == 0);
  CHECK(lab.ask(query(9)) == 1);
  const double after = lab.epsilon_spent();
  CHECK(after > before);
  CHECK(lab.ask(query(5)) == 0);
  CHECK(lab.epsilon_spent() == after);
  REQUIRE(lab.turns().size() == 2);
  CHECK(lab.turns()[0].label == seen.labels[5]);
  CHECK(lab.guarantee().epsilon == 8);
}

TEST_CASE_FIXTURE(LabBench, "lab: the teachers stop when the budget is gone") {
  Lab& lab = open();
  for (int row = 0; row < 6; ++row) lab.ask(query(row));
  CHECK_FALSE(lab.can_ask());
  CHECK_THROWS_AS(lab.ask(query(6)), BudgetError);
  lab.ask_the_rest({});
  CHECK(lab.turns().size() == 6);
  CHECK(lab.ask(query(2)) == 2);
  CHECK(lab.epsilon_spent() <= 8);
  CHECK(verify(lab.guarantee()).holds);
}

TEST_CASE_FIXTURE(LabBench, "lab: the planner spends the rest, and the student learns") {
  job.settings.queries = 20;
  Lab& lab = open();
  lab.ask(query(0));
  lab.ask_the_rest({});
  CHECK(lab.turns().size() == 20);
  const Outcome outcome = lab.train_student({});
  CHECK(outcome.findings.score.value().accuracy > 0.9);
  CHECK(outcome.release.labels.size() == 240);
  CHECK(verify(outcome.release.guarantee).holds);
}

TEST_CASE_FIXTURE(LabBench, "lab: a new answer after the curtain voids the guarantee") {
  Lab& lab = open();
  CHECK_REFUSED(lab.look_behind_the_curtain(0), "the turn");
  lab.ask(query(0));
  const Exchange exchange = lab.look_behind_the_curtain(0);
  CHECK(std::accumulate(exchange.counts.begin(), exchange.counts.end(), std::int64_t{0}) <= 100);
  CHECK(exchange.counts[seen.labels[0]] > 50);
  lab.ask(query(0));
  CHECK(lab.guarantee().is_private());

  SUBCASE("by hand") { lab.ask(query(1)); }
  SUBCASE("by the planner") { lab.ask_the_rest({}); }
  CHECK_FALSE(lab.train_student({}).release.guarantee.is_private());
}

TEST_CASE_FIXTURE(LabBench, "lab: votes seen in an earlier run taint a person's queries, not the planner's") {
  Lab& planned = open(true);
  planned.ask_the_rest({});
  CHECK(planned.guarantee().is_private());

  Lab& by_hand = open(true);
  by_hand.ask(query(0));
  CHECK_FALSE(by_hand.guarantee().is_private());
}

TEST_CASE_FIXTURE(LabBench, "lab: only PATE can be asked") {
  job.settings = {.method = Method::kGradient};
  CHECK_REFUSED(open(), "PATE only");
}

}  // namespace
}  // namespace pate
