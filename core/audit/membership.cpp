#include "audit/membership.h"

#include "base/errors.h"
#include "base/limits.h"

namespace pate {
namespace {

// The log-odds that the model gives to each record's own label. Unlike a probability, it does not saturate.
Eigen::VectorXf sureness(const Model& model, const PrivateRecords& records, const Context& context) {
  Matrix logits = model.mlp.logits(model.features.of(records.records, indices(records.count()), context));
  Eigen::VectorXf odds(records.count());
  for (int row = 0; row < records.count(); ++row) {
    auto scores = logits.row(row).head(model.classes().count()).array();
    const float own = std::exchange(scores[records.labels[row]], std::numeric_limits<float>::lowest());
    const float rival = scores.maxCoeff();
    odds[row] = own - rival - std::log((scores - rival).exp().sum());
  }
  return odds;
}

// Some images are easy for every model. This is what is left of `sure` after a straight-line fit to `usual`.
Eigen::VectorXf surprise(const Eigen::VectorXf& sure, const Eigen::VectorXf& usual) {
  const Eigen::VectorXf ease = (usual.array() - usual.mean()).matrix().normalized();
  return sure - sure.dot(ease) * ease;
}

// Each record is sent by a throw of its own, so the three parts come from one distribution, and knowing where
// the rest went tells nothing of where one went.
std::array<std::vector<int>, 3> split_three_ways(int records, int each) {
  Dice dice = fresh_dice();
  std::vector<int> rows = indices(records);
  dice.shuffle(rows);
  std::array<std::vector<int>, 3> parts;
  for (const int row : std::span(rows).first(parts.size() * each))
    parts[dice.below(parts.size())].push_back(row);
  return parts;
}

}  // namespace

Membership audit_membership(const Job& job, const PrivateRecords& records, int members,
                            const Context& context) {
  const int most_members = records.count() / 3;
  if (most_members < limits::kFewestMembers)
    refuse("too_few_images", "the attack needs at least {} labelled images", 3 * limits::kFewestMembers);
  require_range({"member_count", "the number of members"}, members, limits::kFewestMembers, most_members);
  auto [inside, outside, attackers] = split_three_ways(records.count(), members);
  Membership result{static_cast<int>(inside.size()),
                    static_cast<int>(outside.size()),
                    best_roc_under({job.settings.epsilon, job.settings.delta}),
                    {}};
  outside.insert(outside.begin(), inside.begin(), inside.end());
  const PrivateRecords suspects = images_among(records, outside);

  for (const Subject subject : {Subject::kPlain, Subject::kGradient, Subject::kStudent}) {
    const Context quiet = quietly(context, "Auditing", static_cast<double>(result.findings.size()) / 3);
    const Model attacked = train_subject(subject, job, images_among(records, inside), quiet);
    const Model reference = train_subject(subject, job, images_among(records, attackers), quiet);
    const Eigen::VectorXf scores =
        surprise(sureness(attacked, suspects, quiet), sureness(reference, suspects, quiet));
    const std::span all(scores.data(), scores.size());
    const Roc roc = roc_of(all.first(result.members), all.last(result.others));
    result.findings.push_back({subject, roc, area_under(roc), area_margin(roc, result.members, result.others),
                               true_positives_at(roc, kFewFalsePositives),
                               accuracy_of(attacked, job, quiet)});
  }
  context.progress("Auditing", 1);
  return result;
}

}  // namespace pate
