#include "api/statistics.h"
#include "formats/array_rows.h"
#include "support.h"

namespace pate::test {
namespace {

Request count_request() {
  return request_for(jobs::kCount,
                     {{"group_by", "person"}, {"file", register_csv(50, 1)}, {"epsilon", "0.5"}});
}

TEST_CASE("a prepared job knows its cost and its warnings, and draws no noise until it has a receipt") {
  const Request request = request_for(jobs::kRun, {{"private", register_csv(900, 1) + "x,30,1,A,,dead\n"},
                                                   {"public", register_csv(100, 2)},
                                                   {"label", "outcome"},
                                                   {"classes", "well,ill"},
                                                   {"other_labels", "drop"},
                                                   {"group_by", "person"},
                                                   {"epsilon", "8"}});
  Prepared<Run> prepared = prepare_run(request, {});
  CHECK(prepared.bill().cost.epsilon == 8);
  CHECK(prepared.bill().unit == LedgerUnit("person", "person"));
  REQUIRE(prepared.warnings().size() == 2);
  CHECK(prepared.warnings().front().id == "public_has_labels");
  CHECK(prepared.warnings().back().id == "rows_dropped");

  Ledger ledger;
  Receipt receipt = ledger.charge(prepared.bill().entry("now"));
  CHECK(std::move(prepared).execute(std::move(receipt), {}).outcome.release.guarantee.epsilon ==
        ledger.spent("person").epsilon);
}

TEST_CASE("a receipt pays once, and for no more than it was charged") {
  Ledger ledger;
  CHECK_THROWS_AS(prepare_query(count_request(), {}).execute(ledger.charge({"", "", "record", {0.4, 0}}), {}),
                  BudgetError);
  std::array receipts{ledger.charge({"", "", "record", {0.5, 0}})};
  const auto use = [&] {
    return prepare_query(count_request(), {}).execute(std::move(receipts.front()), {});
  };
  CHECK(use().guarantee.epsilon == 0.5);
  CHECK_THROWS_AS(use(), BudgetError);
}

TEST_CASE("a request reads numbers strictly, and refuses options that do not go together") {
  for (const char* bad : {"0,5", "1_0", "1'0", "0x1", "1 0", "1e", "", "five"})
    CHECK_REFUSED(request_for(jobs::kCount, {{"group_by", "person"}, {"epsilon", bad}}), "is not a number");
  CHECK(request_for(jobs::kRun, {{"teachers", "010"}}).whole("teachers") == 10);
  CHECK(request_for(jobs::kRun, {{"method", "PATE"}}).text("method") == "pate");
  CHECK(request_for(jobs::kMechanisms, {}).number("delta") == 1e-3);
  CHECK_REFUSED(request_for(jobs::kRun, {{"sigma", "3"}}).require_whole(), "goes with mechanism=gaussian");
  CHECK_REFUSED(request_for(jobs::kRun, {{"public", ""}, {"schema", ""}}).require_whole(),
                "cannot be given with");
  CHECK_REFUSED(request_for(jobs::kMean, {}).require_whole(), "is required");
  CHECK_REFUSED(Request(jobs::kRun, Host::kScript).set("seed", "1"), "takes no seed");
}

TEST_CASE("no job takes two options of one name") {
  for (Jobs job = 1; job <= jobs::kLab; job *= 2) {
    for (const Host host : {Host::kCommand, Host::kScript}) {
      std::map<std::string_view, int> rows;
      for (const Option* option : Request(job, host).options()) CHECK(++rows[option->name] == 1);
    }
  }
}

TEST_CASE("a message's slots take its arguments, and the host's spelling of options") {
  const Message message =
      say("example", "{:#row} of {:,} in {:q}; {:.2}, {:%}. {}: {@method=pate}, {:@}, {1}", 1, 2500,
          std::vector<std::string>{"a", "{b}"}, 0.126, 0.5, say("inner", "{:#query|queries}", 2), "seed");
  const Wording wording = [](std::string_view option, std::string_view value) {
    return concat('<', option, value, '>');
  };
  CHECK(in_english(message, wording) ==
        "1 row of 2,500 in \"a\", \"{b}\"; 0.13, 50%. 2 queries: <methodpate>, <seed>, 2500");
}

TEST_CASE("private rows load with no public file, each cell typed by its own look") {
  Reader reader = Reader::of("private", "who,a,b,cost\nP,1.5,2024-03-15,7\nP,Some  Word,NA,\nQ,1e300,,-2\n");
  const PrivateRecords read =
      read_private(reader, nullptr, nullptr, Target::number(), {.label = "cost", .group_by = "who"});
  const auto& table = std::get<Table>(read.records);
  REQUIRE(table.count() == 2);
  CHECK(read.values == std::vector<double>{7, -2});
  CHECK(std::ranges::equal(table.row(0), std::array{Cell::number(1.5), Cell::date(19797)}));
  CHECK(table.row(1)[0].value() == 1e300);
  CHECK(table.row(1)[1].kind() == Cell::Kind::kMissing);

  Reader words = Reader::of("private", "a,label\nSome  Word,yes\n");
  const PrivateRecords worded = read_private(words, nullptr, nullptr, Classes::parse("no,yes"), {});
  CHECK(worded.words.at(std::get<Table>(worded.records).row(0)[0].key()) == "some word");
}

TEST_CASE("private rows load from a source that is not CSV") {
  const Array array{{2, 2}, Array::Type::kUnsigned, 1, 0, {40, 1, 50, 0}};
  ArrayRows rows(array);
  const PrivateRecords read = read_private(rows, nullptr, Classes::parse("2"), {.label = "1"});
  CHECK(read.labels == std::vector{1, 0});
  CHECK(std::get<Table>(read.records).row(1)[0] == Cell::number(50));
}

Model through_a_file(const Model& model) {
  const std::string bytes = write_model(model);
  Reader reader = Reader::of("model", bytes);
  return read_model(reader);
}

TEST_CASE("a model of a number keeps the weights of its features, whatever the tuning is today") {
  const TableEncoder encoder({{.name = "x", .high = 10}}, {.score = 2, .score_limit = 1.5F});
  Model model{Target::number(), {encoder}, Mlp(std::vector{encoder.width(), 1})};
  model.mlp.layers[0].parameters()(0, 0) = 3;
  Table rows(1);
  for (const double x : {7.5, 10.0}) rows.append(std::array{Cell::number(x)});
  CHECK(through_a_file(model).predict(rows).values == std::vector<float>{6, 9});
}

TEST_CASE("an image model keeps the constants of its encoder") {
  const Images images = strokes(5, 1).images;
  const ImageEncoder retuned{.shape = images.shape,
                             .straighten = true,
                             .tuning = {.most_slant = 0.01F,
                                        .cells = 5,
                                        .directions = 8,
                                        .window_deviation = 3,
                                        .window_radius = 7,
                                        .least_cosine = 0.7F,
                                        .stroke_brightness = 0.2F}};
  const Model model{Classes::parse("3"), {retuned}, Mlp(std::vector{retuned.width(), 4, 3}, 1)};
  CHECK(retuned.width() == padded(5 * 5 * 9));
  CHECK(through_a_file(model).predict(images).confidences == model.predict(images).confidences);
}

TEST_CASE("a budget gives named shares of what is left, and remembers the order of its payments") {
  Budget budget = Budget::gaussian(1, 1e-5);
  const Charge first = budget.allot({"first", 0.25}, 1);
  budget.spend(first);
  const Charge rest = budget.allot({"rest"}, 1, 3);
  for (int use = 0; use < 3; ++use) budget.spend(rest);
  CHECK(rest.scale == near(first.scale, 1e-6));
  CHECK(budget.charges().back().purpose == "rest");
  CHECK(budget.payments() == 4);
  CHECK(budget.epsilon_after(0) == 0);
  CHECK(budget.epsilon_after(1) == near(gaussian_epsilon(gaussian_mu(1, 1e-5) / 2, 1e-5), 1e-5));
  CHECK(budget.epsilon_after(4) == near(1, 1e-5));
}

}  // namespace
}  // namespace pate::test
