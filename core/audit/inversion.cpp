#include "audit/inversion.h"

#include "audit/climb.h"
#include "base/errors.h"

namespace pate {
namespace {

Job with_new_labels(Job job) {
  std::vector<std::string> names = job.classes().names();
  names.insert(names.end(), {"the secret", "no picture"});
  job.target = Classes(std::move(names));
  std::get<ImageEncoder>(job.pool.encoder).straighten = false;
  return job;
}

PrivateRecords with_planted(const PrivateRecords& records, const Picture& secret, int label) {
  PrivateRecords all = images_among(records, indices(records.count()));
  auto& pixels = std::get<Images>(all.records).pixels;
  pixels.insert(pixels.end(), secret.begin(), secret.end());
  all.units.push_back(all.count());
  all.labels.push_back(label);
  return all;
}

// The log-odds of the secret's label against the next one, which has no picture. All the other records push
// the two down alike, so what is left is the secret's doing.
Judge confidence_in(const Model& model, int label) {
  return [&model, label](std::span<const Picture> pictures) {
    const Matrix logits =
        model.mlp.logits(model.features.of(images_of(pictures), indices(static_cast<int>(pictures.size()))));
    const Eigen::VectorXf odds = logits.col(label) - logits.col(label + 1);
    return std::vector(odds.begin(), odds.end());
  };
}

// Ties share their places, so a model that cannot tell the pictures apart ranks the secret in the middle.
double rank_of_first(std::span<const float> scores) {
  double rank = 1;
  for (const float score : scores.subspan(1)) rank += score == scores[0] ? 0.5 : score > scores[0] ? 1 : 0;
  return rank;
}

}  // namespace

std::vector<InversionFinding> audit_inversion(const Job& job, const PrivateRecords& records,
                                              const Picture& secret, const Context& context,
                                              const std::function<void(const InversionFinding&)>& found) {
  const auto* encoder = std::get_if<ImageEncoder>(&job.pool.encoder);
  if (encoder == nullptr || encoder->shape != kPictureShape || encoder->invert)
    refuse("inversion_shape", "the inversion attack is for grey {} images on a dark ground",
           kPictureShape.text());
  if (std::adjacent_find(secret.begin(), secret.end(), std::not_equal_to()) == secret.end())
    refuse("blank_secret", "the secret picture is blank");
  validate({job.settings.epsilon, job.settings.delta});

  const int label = job.classes().count();
  const Job labelled = with_new_labels(job);
  const PrivateRecords planted = with_planted(records, secret, label);
  Dice dice = fresh_dice();
  std::vector<Picture> lineup{secret};
  while (lineup.size() <= kDecoys) lineup.push_back(doodle(dice));

  std::vector<InversionFinding> findings;
  for (const Subject subject : {Subject::kPlain, Subject::kControl, Subject::kGradient, Subject::kStudent}) {
    const Context quiet = quietly(context, "Auditing", static_cast<double>(findings.size()) / 4);
    const Model model = train_subject(subject, labelled, planted, quiet);
    const Judge judge = confidence_in(model, label);
    const Picture recovered = climb(judge, quiet);
    std::vector<float> likeness;
    for (const Picture& picture : lineup)
      likeness.push_back(static_cast<float>(correlation(recovered, picture)));
    findings.push_back({subject, recovered, likeness[0], rank_of_first(likeness),
                        rank_of_first(judge(lineup)), accuracy_of(model, labelled, quiet)});
    if (found) found(findings.back());
  }
  context.progress("Auditing", 1);
  return findings;
}

}  // namespace pate
