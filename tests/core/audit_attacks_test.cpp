#include <doctest/doctest.h>

#include <cmath>

#include "audit/climb.h"
#include "audit/inversion.h"
#include "audit/membership.h"
#include "base/errors.h"

namespace pate {
namespace {

// Doodles, labelled by which half holds more ink.
PrivateRecords labelled_doodles(int count, std::uint64_t seed) {
  Dice dice(seed);
  std::vector<Picture> pictures;
  std::vector<int> labels;
  while (std::ssize(pictures) < count) {
    const Picture& picture = pictures.emplace_back(doodle(dice));
    int lean = 0;
    for (std::size_t at = 0; at < picture.size(); ++at)
      lean += at < picture.size() / 2 ? picture[at] : -picture[at];
    labels.push_back(lean > 0 ? 0 : 1);
  }
  return PrivateRecords::of(images_of(pictures), labels);
}

Job doodle_job(double epsilon, int public_rows) {
  return {{.epsilon = epsilon},
          Classes({"top", "bottom"}),
          PublicRecords::of(std::get<Images>(labelled_doodles(public_rows, 1).records))};
}

TEST_CASE("audit: an ROC curve counts ties as halves") {
  const Roc roc = roc_of(std::vector<float>{4, 3, 2, 2}, std::vector<float>{3.5, 2, 1, 0});
  CHECK(area_under(roc) == doctest::Approx((4 + 3 + 2.5 + 2.5) / 16));
  CHECK(true_positives_at(roc, 0) == 0.25);
  CHECK(true_positives_at(roc, 0.25) == 0.5);
  CHECK(true_positives_at(roc, 0.375) == 0.75);
  CHECK(true_positives_at(roc, 1) == 1);
  // Members beat 1, 3/4, 5/8 and 5/8 of the others, who lose to 1/4, 3/4, 1 and 1 of the members.
  CHECK(area_margin(roc, 4, 4) == doctest::Approx(1.96 * std::sqrt((0.09375 + 0.375) / 3 / 4)));
  CHECK(area_under(roc_of(std::vector<float>{1, 1}, std::vector<float>{1})) == 0.5);

  CHECK_THROWS_AS(roc_of({}, std::vector<float>{1}), InputError);
  CHECK_THROWS_AS(roc_of(std::vector<float>{NAN}, std::vector<float>{1}), InputError);
  CHECK_THROWS_AS(true_positives_at(roc, NAN), InputError);
}

TEST_CASE("audit: the best ROC curve is the one that ε and δ allow") {
  CHECK(area_under(best_roc_under({std::log(3.0), 0})) == doctest::Approx(0.75));
  const Roc roc = best_roc_under({1, 0.01});
  CHECK(true_positives_at(roc, 0.1) == doctest::Approx(std::exp(1) * 0.1 + 0.01));
  CHECK(true_positives_at(roc, 0.8) == doctest::Approx(1 - (1 - 0.8 - 0.01) / std::exp(1)));
  CHECK(area_under(best_roc_under({1e3, 1e-5})) == doctest::Approx(1));
  CHECK_THROWS_AS(best_roc_under({NAN, 0}), InputError);
  CHECK_THROWS_AS(best_roc_under({1, NAN}), InputError);
}

TEST_CASE("audit: correlation ignores brightness, and is 0 for a blank picture") {
  Picture left{};
  Picture dim_left{};
  Picture right{};
  Picture top{};
  for (std::size_t at = 0; at < left.size(); ++at) {
    left[at] = at % kCanvasSide < kCanvasSide / 2 ? 255 : 0;
    dim_left[at] = 10 + left[at] / 4;
    right[at] = 255 - left[at];
    top[at] = at < top.size() / 2 ? 255 : 0;
  }
  CHECK(correlation(left, dim_left) == doctest::Approx(1));
  CHECK(correlation(left, right) == doctest::Approx(-1));
  CHECK(correlation(left, top) == doctest::Approx(0));
  CHECK(correlation(left, Picture{}) == 0);
}

TEST_CASE("audit: climbing finds the picture that a judge likes best") {
  Dice dice(2);
  const Picture wanted = doodle(dice);
  const auto judge = [&](std::span<const Picture> pictures) {
    std::vector<float> scores;
    for (const Picture& picture : pictures)
      scores.push_back(static_cast<float>(correlation(picture, wanted)));
    return scores;
  };
  CHECK(correlation(climb(judge, {}), wanted) > 0.9);
}

// At ε = 0.5 a private model puts a random secret first about once in 60 runs at most. A model that leaks as
// the control does is first every time.
TEST_CASE("audit: inversion redraws the secret from models without noise, and from no other" *
          doctest::test_suite("many runs")) {
  const Job job = doodle_job(0.5, 300);
  const PrivateRecords records = labelled_doodles(300, 4);
  Dice dice(3);
  int reported = 0;
  const auto findings =
      audit_inversion(job, records, doodle(dice), {}, [&](const InversionFinding&) { ++reported; });
  REQUIRE(findings.size() == 4);
  CHECK(reported == 4);
  for (std::size_t model = 0; model < findings.size(); ++model) {
    InversionFinding finding = findings[model];
    CAPTURE(name_of(finding.subject));
    if (!is_private(finding.subject)) {
      CHECK(finding.correlation > (finding.subject == Subject::kPlain ? 0.6 : 0.5));
      CHECK(std::max(finding.rank, finding.lineup_rank) < 5);
      continue;
    }
    dice = fresh_dice();
    for (int run = 1; run < 4 && finding.lineup_rank == 1; ++run)
      finding = audit_inversion(job, records, doodle(dice), {})[model];
    CHECK(finding.lineup_rank > 1);
  }
}

// An AUC of 0.7 would be caught.
TEST_CASE("audit: membership shows in an overfitted model, and stays within the bound in private ones" *
          doctest::test_suite("many runs")) {
  PrivateRecords records = labelled_doodles(900, 5);
  Dice dice(6);
  for (int& label : records.labels) label = dice.below(2);  // nothing to learn but the records themselves
  const Membership attack = audit_membership(doodle_job(0.1, 60), records, 300, {});
  CHECK(attack.members + attack.others < records.count());
  REQUIRE(attack.findings.size() == 3);
  for (const MembershipFinding& finding : attack.findings) {
    CAPTURE(name_of(finding.subject));
    const double least_auc = finding.auc - 2.5 * finding.auc_margin;
    if (is_private(finding.subject)) {
      CHECK(least_auc < area_under(attack.bound));
    } else {
      CHECK(finding.auc > 0.6);
    }
  }
}

TEST_CASE("audit: the attacks refuse what they cannot use") {
  Dice dice(7);
  const Job job = doodle_job(1, 5);
  const PrivateRecords records = labelled_doodles(150, 8);
  for (const int members : {-1, 49, 51})
    CHECK_THROWS_AS(audit_membership(job, records, members, {}), InputError);
  CHECK_THROWS_AS(audit_membership(doodle_job(NAN, 5), records, 50, {}), InputError);
  CHECK_THROWS_AS(audit_inversion(doodle_job(NAN, 5), records, doodle(dice), {}), InputError);
  CHECK_THROWS_AS(audit_inversion(job, records, Picture{}, {}), InputError);

  Table cells(1);
  while (cells.count() < 150) cells.append(std::array{Cell::number(0)});
  const auto table = PrivateRecords::of(cells, std::vector<int>(150));
  CHECK_THROWS_AS(audit_membership(job, table, 50, {}), InputError);
  CHECK_THROWS_AS(audit_inversion(job, table, doodle(dice), {}), InputError);
}

}  // namespace
}  // namespace pate
