#include "audit/subject.h"

#include "audit/faults.h"
#include "base/errors.h"
#include "learning/trainer.h"

namespace pate {
namespace {

Model train_plain(const Job& job, const PrivateRecords& records, const Context& context) {
  constexpr int kRowsSeen = 60'000;
  const auto& suited = std::get<ImageEncoder>(job.pool.encoder);
  const Features pixels{ImageEncoder{.shape = suited.shape, .invert = suited.invert, .histograms = false}};
  Model model{job.classes(), pixels, Mlp(std::vector{pixels.width(), job.classes().count()})};
  const Matrix inputs = pixels.of(records.records, indices(records.count()), context);
  const Training training{.epochs = std::clamp(kRowsSeen / std::max(records.count(), 1), 6, 100),
                          .batch = 64,
                          .rate = 0.02F,
                          .anneal = true,
                          .seed = fresh_dice().next()};
  train(model.mlp, {&inputs, 1}, one_hot(records.labels, job.classes().count()), training, context);
  return model;
}

}  // namespace

std::string_view name_of(Subject subject) {
  constexpr std::array<std::string_view, 4> kNames{"plain", "control", "gradient", "student"};
  return kNames.at(static_cast<std::size_t>(subject));
}

PrivateRecords images_among(const PrivateRecords& records, std::span<const int> rows) {
  const auto* images = std::get_if<Images>(&records.records);
  if (images == nullptr) refuse("attacks_need_images", "the attacks are for images");
  std::vector<int> labels;
  for (const int row : rows) labels.push_back(records.labels.at(row));
  return PrivateRecords::of(images->select(rows), std::move(labels));
}

Model train_subject(Subject subject, const Job& job, const PrivateRecords& records, const Context& context) {
  if (subject == Subject::kPlain) return train_plain(job, records, context);
  const Settings settings{job.settings.epsilon, job.settings.delta,
                          subject == Subject::kStudent ? Method::kPate : Method::kGradient};
  const Fault fault = subject == Subject::kControl ? Fault::kNoNoise : Fault::kNone;
  return prepare_run({settings, job.target, job.pool}, records, Secret(), context)
      .execute(Receipt::without_ledger(), context, tap_that_plants(fault))
      .outcome.release.model;
}

std::optional<double> accuracy_of(const Model& model, const Job& job, const Context& context) {
  if (!job.test) return {};
  return score(model, *job.test, context).accuracy;
}

Dice fresh_dice() { return public_dice(Secret()); }

Context quietly(const Context& context, std::string_view stage, double fraction) {
  return {context.for_each, context.threads,
          [&context, name = std::string(stage), fraction](std::string_view, double) {
            context.progress(name, fraction);
          }};
}

}  // namespace pate
