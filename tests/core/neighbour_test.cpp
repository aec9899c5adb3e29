// Runs the pipeline twice, the second time with one hostile unit added. Every other unit keeps its
// randomness, and the first run's noisy answers are replayed. Each mechanism's input must then differ by no
// more than the sensitivity charged, and the release must be identical: nothing private gets round the
// mechanisms.
#include "api/release_files.h"
#include "api/votes.h"
#include "data/privacy_file.h"
#include "methods/gradient/features.h"
#include "methods/gradient/gradient.h"
#include "statistics/query.h"
#include "support.h"

namespace pate::test {
namespace {

constexpr UnitId kHostileUnit = 1'000'000;

struct Use {
  Charge charge;
  std::vector<std::int64_t> exact;
  std::vector<std::int64_t> noisy;
};

double distance_between(std::span<const std::int64_t> a, std::span<const std::int64_t> b, Noise noise) {
  REQUIRE(a.size() == b.size());
  double sum = 0;
  for (std::size_t at = 0; at < a.size(); ++at)
    sum += std::pow(std::abs(a[at] - b[at]), noise == Noise::kGaussian ? 2 : 1);
  return noise == Noise::kGaussian ? std::sqrt(sum) : sum;
}

// Gives the files of the release.
using Runner = std::function<Files(Curator::Tap)>;

class FirstRun {
 public:
  explicit FirstRun(const Runner& runner) {
    files_ =
        runner([&](const Charge& charge, std::span<const std::int64_t> exact, std::span<std::int64_t> noisy) {
          uses_.push_back({charge, {exact.begin(), exact.end()}, {noisy.begin(), noisy.end()}});
        });
  }

  // Returns how many inputs, other than the count, the hostile unit moved at all.
  [[nodiscard]] int compare_with(const Runner& runner) const {
    std::size_t next = 0;
    int moved = 0;
    const Files second =
        runner([&](const Charge& charge, std::span<const std::int64_t> exact, std::span<std::int64_t> noisy) {
          const Use& first = uses_.at(next++);
          REQUIRE(charge.scale == first.charge.scale);
          const double distance = distance_between(exact, first.exact, charge.noise);
          REQUIRE(distance <= charge.sensitivity);
          moved += distance > 0 && exact.size() > 1 ? 1 : 0;
          std::copy(first.noisy.begin(), first.noisy.end(), noisy.begin());
        });
    CHECK(next == uses_.size());
    CHECK((second == files_));
    return moved;
  }

 private:
  std::vector<Use> uses_;
  Files files_;
};

Runner runner_of(const Job& job, const PrivateRecords& records) {
  return [&](Curator::Tap tap) { return files_of(run(job, records, Secret(1), {}, std::move(tap)).release); };
}

PrivateRecords with_hostile_image(PrivateRecords records, int place, std::span<const std::uint8_t> image,
                                  int label) {
  auto& pixels = std::get<Images>(records.records).pixels;
  pixels.insert(pixels.begin() + place * std::ssize(image), image.begin(), image.end());
  records.labels.insert(records.labels.begin() + place, label);
  records.units.insert(records.units.begin() + place, kHostileUnit);
  return records;
}

TEST_CASE("neighbours: one hostile image" * doctest::test_suite("many runs")) {
  const Pictures pool = strokes(240, 20);
  const Pictures own = strokes(150, 21);
  const PrivateRecords records = PrivateRecords::of(own.images, own.labels);
  const std::vector<std::uint8_t> glare(256, 255);
  const auto mislabelled = [&](int place) {
    return with_hostile_image(records, place, pool.images.image(0), (pool.labels[0] + 1) % 3);
  };
  const std::array neighbours{mislabelled(0), with_hostile_image(records, 75, glare, 2), mislabelled(150)};

  for (const Settings& settings : std::vector<Settings>{
           {.epsilon = 8, .method = Method::kPate},
           {.epsilon = 8, .mechanism = Mechanism{Mechanism::Kind::kLaplace}, .teachers = 150},
           {.epsilon = 8, .mechanism = Mechanism{Mechanism::Kind::kConfident}, .teachers = 150},
           {.method = Method::kGradient},
           {.classic = true, .teachers = 6, .queries = 40},
       }) {
    const Job job{settings, Classes::parse("3"), PublicRecords::of(pool.images)};
    const FirstRun first(runner_of(job, records));
    int moved = 0;
    for (const PrivateRecords& neighbour : neighbours) moved += first.compare_with(runner_of(job, neighbour));
    if (settings.teachers > 0 || settings.method == Method::kGradient) CHECK(moved > 0);
  }
}

// The hostile rows go through the CSV reader, so a reader that learned from them would be caught too.
void check_hostile_rows(const Job& job, const Reading& reading, const std::vector<std::string>& hostile) {
  const std::vector<std::string> rows = register_rows(300, 23);
  const PrivateRecords records = private_from(kTableHeader + join(rows, ""), job, reading);
  const FirstRun first(runner_of(job, records));
  int moved = 0;
  for (const int place : {0, 150, 300}) {
    std::vector<std::string> more = rows;
    more.insert(more.begin() + place, hostile.begin(), hostile.end());
    PrivateRecords neighbour = private_from(kTableHeader + join(more, ""), job, reading);
    CHECK(count_units(neighbour.units) == count_units(records.units) + 1);
    neighbour.units = records.units;
    neighbour.units.insert(neighbour.units.begin() + place, hostile.size(), kHostileUnit);
    moved += first.compare_with(runner_of(job, neighbour));
  }
  CHECK(moved > 0);
}

TEST_CASE("neighbours: one hostile row, or one person with many, oddly written") {
  const std::vector<std::string> odd{"x,1e300,\"1.234,5\",\"new;\tward\",25/12/9999,ILL\n",
                                     "x,-1e300,\"0,5\",,12/25/24, well \n", "x,,,a,,ill\n"};
  std::vector<std::string> prolific;
  for (int row = 0; row < 120; ++row) prolific.push_back(row < 3 ? odd[row] : "x,20,9,A,2024-01-10,ill\n");
  // Whole doses and ISO dates, so that the public file settles neither spelling.
  std::string pool = kTableHeader;
  for (int row = 0; row < 120; ++row)
    pool += concat('q', row, ',', 20 + row / 2, ',', row % 9, ',', "ABC"[row % 3], ",2024-0", 1 + row % 7,
                   "-15,\n");

  for (const Settings& settings :
       {Settings{.epsilon = 8, .teachers = 100}, Settings{.method = Method::kGradient}}) {
    Reading reading{.label = "outcome"};
    const Job job{settings, Classes::parse("well,ill"), public_from(pool, reading)};
    check_hostile_rows(job, reading, {odd[0]});
    reading.group_by = "person";
    check_hostile_rows(job, reading, prolific);
  }
  Reader schema = Reader::of("schema", R"({"age": {"range": [0, 100]}, "ward": {"categories": ["A", "B"]}})");
  check_hostile_rows({{}, Classes::parse("well,ill"), read_public_schema(schema, {})}, {.label = "outcome"},
                     {odd[1]});
}

TEST_CASE("neighbours: one hostile record at a site that sends votes") {
  const Pictures own = strokes(200, 24);
  const Job job{{.epsilon = 4}, Classes::parse("3"), PublicRecords::of(strokes(240, 25).images)};
  const auto through_votes = [&](const PrivateRecords& site) {
    return [&](Curator::Tap tap) {
      VoteSum sum;
      for (const int shard : {0, 1}) {
        PrivateRecords part = site;
        const Provenance provenance{
            "record", job.pool.fingerprint(kVotesFormat), site.fingerprint(), {shard, 2}};
        part.keep(provenance.shard);
        const std::string file = write_votes(vote_on_pool(part, job.pool, 3, 100, Secret(shard), {}), 100,
                                             job.classes(), provenance);
        Reader reader = Reader::of("votes", file);
        sum.add(read_votes(reader, job.classes(), std::nullopt));
      }
      return files_of(run(job, sum, Secret(2), {}, std::move(tap)).release);
    };
  };
  const PrivateRecords records = PrivateRecords::of(own.images, own.labels);
  const PrivateRecords neighbour =
      with_hostile_image(records, 0, std::get<Images>(job.pool.records).image(0), 2);
  CHECK(FirstRun(through_votes(records)).compare_with(through_votes(neighbour)) > 0);
}

// The teacher changes every vote, and casts one where it had abstained, which moves the largest sum of a row.
TEST_CASE("neighbours: one teacher's votes change, and are labelled") {
  const auto labelling = [](const std::string& first_rows, std::map<std::string_view, std::string> given) {
    given.insert({{"votes", first_rows + join(std::vector<std::string>(40, "150,40,10\n"), "")},
                  {"layout", "counts"},
                  {"classes", "a,b,c"},
                  {"epsilon", "4"},
                  {"seed", "1"}});
    return [request = request_for(jobs::kLabel, given)](Curator::Tap tap) {
      const auto [classes, labelled] =
          prepare_label(request, {}).execute(Receipt::without_ledger(), {}, std::move(tap));
      return Files{{"labels.csv", labels_csv(labelled.labels, classes)},
                   {"privacy.json", write_guarantee(labelled.guarantee)}};
    };
  };
  for (const std::map<std::string_view, std::string>& given :
       std::vector<std::map<std::string_view, std::string>>{{},
                                                            {{"mechanism", "laplace"}},
                                                            {{"mechanism", "confident"}},
                                                            {{"mechanism", "gaussian"}, {"sigma", "9"}},
                                                            {{"teachers", "201"}}}) {
    const FirstRun first(labelling("190,10,0\n100,100,0\n9,191,0\n", given));
    CHECK(first.compare_with(labelling("190,10,1\n99,101,0\n10,190,0\n", given)) > 0);
  }
}

TEST_CASE("neighbours: one hostile image in the lab, asked by hand and by the planner") {
  const Pictures pool = strokes(240, 28);
  const Pictures own = strokes(150, 29);
  Dice dice(1);
  const auto studied = std::make_shared<const StudiedJob>(
      Job{{.method = Method::kPate}, Classes::parse("3"), PublicRecords::of(pool.images)}, dice, Context());
  const auto in_lab = [&](const PrivateRecords& records) {
    return [&](Curator::Tap tap) {
      const auto lab = prepare_lab(studied, {.epsilon = 8, .teachers = 150}, records, false, Secret(4))
                           .execute(Receipt::without_ledger(), {}, std::move(tap));
      for (const int row : {0, 7, 0}) lab->ask(query_at(lab->space(), row));
      lab->ask(query_like(lab->space(), strokes(1, 30).images, 0));
      lab->ask_the_rest({});
      Files files = files_of(lab->train_student({}).release);
      for (const Interview::Turn& turn : lab->turns())
        files["turns"] += concat(turn.row, ':', turn.label.value(), ' ');
      return files;
    };
  };
  const PrivateRecords records = PrivateRecords::of(own.images, own.labels);
  const PrivateRecords neighbour =
      with_hostile_image(records, 0, pool.images.image(0), (pool.labels[0] + 1) % 3);
  CHECK(FirstRun(in_lab(records)).compare_with(in_lab(neighbour)) > 0);
}

TEST_CASE("neighbours: one person more does not change how the others' ties are broken") {
  const auto exact_counts = [](int first_person) {
    std::string csv = "id,result\n";
    for (int person = first_person; person < 200; ++person) csv += concat(person, ",pos\n", person, ",neg\n");
    Reader reader = Reader::of("private", csv);
    const Statistic statistic({.kind = Question::Kind::kHistogram,
                               .column = "result",
                               .classes = Classes::parse("pos,neg"),
                               .reading = {.group_by = "id"}},
                              reader, {});
    std::vector<std::int64_t> counts;
    Curator curator(statistic.budget(), Receipt::without_ledger(), Secret(1),
                    [&](const Charge&, auto exact, auto) { counts.assign(exact.begin(), exact.end()); });
    static_cast<void>(statistic.answer(curator));
    return counts;
  };
  for (int first = 0; first < 20; ++first) {
    const auto more = exact_counts(first);
    const auto fewer = exact_counts(first + 1);
    CHECK(std::abs(more.at(0) - fewer.at(0)) + std::abs(more.at(1) - fewer.at(1)) == 1);
  }
}

TEST_CASE("neighbours: a pass in batches reaches a unit in one batch only") {
  const Reading reading{.label = "outcome"};
  const Job job{{}, Classes::parse("well,ill"), public_from(register_csv(100, 26), reading)};
  const PrivateRecords records = private_from(register_csv(200, 27), job, reading);
  PrivateRecords fewer = records;
  fewer.keep(indices(199, 1));
  Dice dice(1);
  const Features features = features_for_gradients(PublicSample(job.pool, dice, {}), dice, {});
  const GradientPlan plan{.units = 200, .passes = 3, .batches = 4, .sigma = 1e7};
  const auto in_batches = [&](const PrivateRecords& data) {
    return [&](Curator::Tap tap) {
      Curator curator = curator_of(Budget::gaussian(1, 1e-5), Secret(3), std::move(tap));
      Student student = train_by_gradient(data, features, job.classes(), plan, curator, Secret(3), {});
      return files_of(conclude(job, {plan}, std::move(student), curator, unit::kRecord, {}).release);
    };
  };
  CHECK(FirstRun(in_batches(fewer)).compare_with(in_batches(records)) == plan.passes);
}

}  // namespace
}  // namespace pate::test
