#include "pipeline/teachers.h"

#include <atomic>
#include <mutex>

#include "learning/descent.h"
#include "pipeline/classic.h"

namespace pate {
namespace {

// All that one teacher may see.
struct Schooling {
  Matrix rows;
  std::vector<int> labels;
  std::uint64_t seed;
};

template <typename Teach>
void for_each_share(const PrivateRecords& records, const Features& features, int count, const Secret& secret,
                    const Context& context, const Teach& teach) {
  context.progress("teach", 0);
  const std::vector<Share> shares = partition(records.units, count, secret);
  std::atomic<int> done = 0;
  context.for_each(count, [&](int teacher) {
    if (const Share& share = shares[teacher]; !share.empty()) {
      Schooling schooling{
          features.of(records.records, share), {}, Random(secret, Purpose::kTeacher, teacher).next()};
      for (const int row : share) schooling.labels.push_back(records.labels[row]);
      teach(teacher, schooling);
    }
    context.progress("teach", static_cast<double>(++done) / count);
  });
}

// With a record or two a class, the class means are all that there is to learn.
Mlp train_image_teacher(const Schooling& schooling, int classes) {
  Mlp mlp(std::vector{static_cast<int>(schooling.rows.cols()), classes});
  start_at_class_means(mlp, schooling.rows, schooling.labels, 12);
  const int epochs = std::min(20, row_count(schooling.rows) / classes);
  if (epochs > 1) {
    train(mlp, {&schooling.rows, 1}, one_hot(schooling.labels, classes),
          {.epochs = epochs, .batch = 256, .rate = 0.1F, .seed = schooling.seed});
  }
  return mlp;
}

// A model of few rows leans toward its commonest class, and a vote of many such models leans further. So the
// classes that are rare in this share weigh a little more.
Mlp train_table_teacher(const Schooling& schooling, int classes) {
  Matrix targets = one_hot(schooling.labels, classes);
  const RowVector weights = targets.colwise().sum().array().max(1).pow(-0.25F);
  targets *= weights.asDiagonal();
  targets /= targets.rowwise().sum().mean();
  Mlp mlp(std::vector{static_cast<int>(schooling.rows.cols()), classes});
  descend(mlp, schooling.rows, targets, 2000);
  return mlp;
}

}  // namespace

Teachers::Teachers(const PrivateRecords& records, const Features& features, int classes, int count,
                   const Secret& secret, const Context& context)
    : classes_(classes), teachers_(count) {
  for_each_share(records, features, count, secret, context, [&](int teacher, const Schooling& schooling) {
    teachers_[teacher] =
        (features.for_images() ? train_image_teacher : train_table_teacher)(schooling, classes);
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

Votes classic_votes(const PrivateRecords& records, const Features& features, const Matrix& queries,
                    int classes, int count, const Secret& secret, const Context& context) {
  const std::vector<int> order = order_for_tiles(queries, context);
  Tiles tiles;
  tiles.assign(select_rows(queries, order));
  Votes votes(tiles.rows(), classes);
  std::mutex ballot_box;
  for_each_share(records, features, count, secret, context, [&](int, const Schooling& schooling) {
    const auto reordered =
        train_classic_teacher(schooling.rows, schooling.labels, classes, schooling.seed).classify(tiles);
    std::vector<int> choices(order.size());
    for (std::size_t place = 0; place < order.size(); ++place) choices[order[place]] = reordered[place];
    const std::scoped_lock lock(ballot_box);
    votes.cast(choices);
  });
  return votes;
}

}  // namespace pate
