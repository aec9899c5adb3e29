#include "audit/membership.h"

#include "base/errors.h"

namespace pate {
namespace {

// The log-odds that the model gives to each record's own label. Unlike a probability, it does not saturate.
std::vector<float> sureness(const Model& model, const PrivateRecords& records, const Context& context) {
  Matrix logits = model.mlp.logits(model.features.of(records.records, indices(records.count()), context));
  std::vector<float> odds(records.count());
  for (int row = 0; row < records.count(); ++row) {
    auto scores = logits.row(row).head(model.classes.count()).array();
    const float own = std::exchange(scores[records.labels[row]], std::numeric_limits<float>::lowest());
    const float rival = scores.maxCoeff();
    odds[row] = own - rival - std::log((scores - rival).exp().sum());
  }
  return odds;
}

// Each record is sent by a throw of its own, so the three parts come from one distribution, and knowing where
// the rest went tells nothing of where one went.
std::array<PrivateRecords, 3> split_three_ways(const PrivateRecords& records, int each) {
  Dice dice = fresh_dice();
  std::vector<int> rows = indices(records.count());
  dice.shuffle(rows);
  std::array<std::vector<int>, 3> parts;
  for (const int row : std::span(rows).first(parts.size() * each))
    parts[dice.below(parts.size())].push_back(row);
  return {images_among(records, parts[0]), images_among(records, parts[1]), images_among(records, parts[2])};
}

}  // namespace

Membership audit_membership(const Job& job, const PrivateRecords& records, int members,
                            const Context& context) {
  const int most_members = records.count() / 3;
  if (most_members < Membership::kFewestMembers)
    refuse("the attack needs at least ", 3 * Membership::kFewestMembers, " labelled images");
  require_range("the number of members", members, Membership::kFewestMembers, most_members);
  const std::array parts = split_three_ways(records, members);
  const PrivateRecords& inside = parts[0];
  const PrivateRecords& outside = parts[1];
  const PrivateRecords& attackers = parts[2];

  Membership result{
      inside.count(), outside.count(), best_roc_under({job.options.epsilon, job.options.delta}), {}};
  for (const Subject subject : {Subject::kPlain, Subject::kGradient, Subject::kStudent}) {
    const Context quiet = quietly(context, "Auditing", static_cast<double>(result.findings.size()) / 3);
    const Model attacked = train_subject(subject, job, inside, quiet);
    const Model reference = train_subject(subject, job, attackers, quiet);
    const auto suspicion = [&](const PrivateRecords& suspects) {
      std::vector<float> scores = sureness(attacked, suspects, quiet);
      const std::vector<float> usual = sureness(reference, suspects, quiet);
      std::transform(scores.begin(), scores.end(), usual.begin(), scores.begin(), std::minus());
      return scores;
    };
    const Roc roc = roc_of(suspicion(inside), suspicion(outside));
    result.findings.push_back({subject, roc, area_under(roc), area_margin(roc, result.members, result.others),
                               true_positives_at(roc, kFewFalsePositives),
                               accuracy_of(attacked, job, quiet)});
  }
  context.progress("Auditing", 1);
  return result;
}

}  // namespace pate
