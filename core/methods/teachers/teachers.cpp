#include "methods/teachers/teachers.h"

#include <mutex>

#include "learning/descent.h"
#include "learning/trainer.h"
#include "methods/shares.h"
#include "methods/study.h"
#include "methods/teachers/tuning.h"

namespace pate {
namespace {

// With a record or two a class, the class means are all that there is to learn.
Mlp train_image_teacher(const TrainingSet& own, int classes) {
  Mlp mlp(std::vector{static_cast<int>(own.rows.cols()), classes});
  start_at_class_means(mlp, own.rows, own.labels, teachers_tuning::kMeansSharpness);
  const int epochs = std::min(teachers_tuning::kMostImageEpochs, row_count(own.rows) / classes);
  if (epochs > 1) {
    train(mlp, {&own.rows, 1}, one_hot(own.labels, classes),
          {.epochs = epochs, .batch = 256, .rate = teachers_tuning::kImageRate, .seed = own.seed});
  }
  return mlp;
}

// A model of few rows leans toward its commonest class, and a vote of many such models leans further. So the
// classes that are rare in this share weigh a little more.
Mlp train_table_teacher(const TrainingSet& own, int classes) {
  Matrix targets = one_hot(own.labels, classes);
  const RowVector weights = targets.colwise().sum().array().max(1).pow(-teachers_tuning::kRareClassBoost);
  targets *= weights.asDiagonal();
  targets /= targets.rowwise().sum().mean();
  Mlp mlp(std::vector{static_cast<int>(own.rows.cols()), classes});
  descend(mlp, own.rows, targets, teachers_tuning::kTableReach);
  return mlp;
}

}  // namespace

Teachers::Teachers(const PrivateRecords& records, const Features& features, int classes, int count,
                   const Secret& secret, const Context& context)
    : classes_(classes), teachers_(count) {
  for_each_share(records, features, count, secret, context, [&](int teacher, const TrainingSet& own) {
    teachers_[teacher] = (features.for_images() ? train_image_teacher : train_table_teacher)(own, classes);
  });
}

Votes Teachers::vote(const Matrix& points, const Context& context) const {
  Votes votes(row_count(points), classes_);
  std::mutex ballot_box;
  context.for_blocks(static_cast<int>(teachers_.size()), 64, [&](int first, int size) {
    Votes cast(row_count(points), classes_);
    for (const auto& teacher : std::span(teachers_).subspan(first, size)) {
      if (teacher) cast.cast(teacher->classify(points));
    }
    const std::scoped_lock lock(ballot_box);
    votes.add(cast);
  });
  return votes;
}

Votes vote_on_pool(const PrivateRecords& records, const PublicRecords& pool, int classes, int teachers,
                   const Secret& secret, const Context& context) {
  context.progress("study", 0);
  Dice dice = public_dice(secret);
  const Features features = QuerySpace(PublicSample(pool, dice, context), dice, context).features();
  const Teachers taught(records, features, classes, teachers, secret, context);
  context.progress("vote", 0);
  return taught.vote(features.of(pool.records, indices(pool.count()), context), context);
}

}  // namespace pate
