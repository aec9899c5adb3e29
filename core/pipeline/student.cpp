#include "pipeline/student.h"

#include "learning/descent.h"
#include "learning/kernels.h"
#include "learning/kmeans.h"
#include "learning/trainer.h"

namespace pate {
namespace {

Matrix shares_of(std::span<const Lesson> lessons, int classes) {
  Matrix shares = Matrix::Zero(std::ssize(lessons), padded(classes));
  for (int row = 0; row < shares.rows(); ++row) shares.row(row).head(classes) = lessons[row].shares;
  return shares;
}

template <typename Member>
Matrix stacked(std::span<const Lesson> lessons, Member member, Eigen::Index width) {
  Matrix rows(lessons.size(), width);
  for (int row = 0; row < rows.rows(); ++row) rows.row(row) = lessons[row].query.*member;
  return rows;
}

// Softmax regression on the answers alone. Fitting the noisy shares, not just their winners, averages the
// noise out; and the less they tell, the sooner it stops.
Mlp fit_to_lessons(const Pool& pool, std::span<const Lesson> lessons, int classes,
                   std::vector<float>* losses = nullptr) {
  const Matrix points = stacked(lessons, &Query::point, pool.points().cols());
  float evidence = 0;
  for (const Lesson& lesson : lessons) evidence += 1 / (lesson.noise * lesson.noise + 0.02F);
  Mlp mlp(std::vector{static_cast<int>(points.cols()), classes});
  std::vector<float> curve = descend(mlp, points, shares_of(lessons, classes), 15 * std::sqrt(evidence));
  if (losses != nullptr) *losses = std::move(curve);
  return mlp;
}

// Lessons that lie close in the map pool their evidence, the more so the noisier they are. That outvotes an
// answer which the noise turned.
std::vector<int> reconciled_labels(std::span<const Lesson> lessons, const Matrix& places, int classes) {
  const Matrix shares = shares_of(lessons, classes);
  Matrix pooled = shares;
  for (int lesson = 0; lesson < pooled.rows(); ++lesson) {
    const float trust = std::min<float>(6 * lessons[lesson].noise, 1);
    const Eigen::VectorXf nearness = (5 * ((places * places.row(lesson).transpose()).array() - 1)).exp();
    pooled.row(lesson) = (1 - trust) * shares.row(lesson) + trust * nearness.transpose() * shares;
  }
  return row_argmax(pooled, classes);
}

// Each row takes the label of the nearest lesson in the map. The graph then settles the borders.
Matrix spread_over_map(const Pool& pool, std::span<const Lesson> lessons, int classes,
                       const Context& context) {
  const Matrix places = stacked(lessons, &Query::place, pool.map().cols());
  const std::vector<int> lesson_labels = reconciled_labels(lessons, places, classes);
  std::vector<int> labels = nearest_of(pool.map(), places, context);
  for (int& label : labels) label = lesson_labels[label];
  Matrix scores = pool.graph().diffuse(one_hot(labels, classes), 10, 0.05F, context);
  scores = scores.array().square();
  for (auto row : scores.rowwise()) row /= row.sum() + 1e-20F;
  return scores;
}

}  // namespace

Student train_student(const Features& features, bool hidden_layer, const Records& records,
                      std::span<const int> rows, Matrix inputs, const Matrix& targets, const Classes& classes,
                      Dice& dice, const Context& context) {
  context.progress("learn", 0);
  std::vector<int> widths{features.width(), classes.count()};
  std::vector<Matrix> views;
  views.push_back(std::move(inputs));
  Training training{.epochs = 12, .batch = 128, .rate = 0.05F, .anneal = true, .seed = dice.next()};
  Matrix smoothed = targets;
  if (hidden_layer) {
    widths.insert(widths.begin() + 1, 256);
    while (views.size() < 6) views.push_back(features.of(records, rows, context, dice.next()));
    training.rate = 0.03F;
    training.dropout = 0.2F;
    const float smoothing = 0.1F;
    smoothed.leftCols(classes.count()) = ((1 - smoothing) * targets.leftCols(classes.count())).colwise() +
                                         targets.rowwise().sum() * (smoothing / classes.count());
  }
  // A small pool still needs its steps.
  training.epochs =
      std::clamp<int>(400 * training.batch / std::max(row_count(targets), 1), training.epochs, 100);

  Student student{{classes, features, Mlp(widths, dice.next())}, {}};
  training.after_epoch = [&](int epoch, float loss) {
    student.losses.push_back(loss);
    context.progress("learn", (epoch + 1.0) / training.epochs);
  };
  train(student.model.mlp, views, smoothed, training, context);
  return student;
}

Student learn(const Pool& pool, std::span<const Lesson> lessons, const Classes& classes, Dice& dice,
              const Context& context) {
  context.progress("learn", 0);
  const Features features = pool.student_features();
  if (!features.for_images() || lessons.empty()) {
    std::vector<float> losses;
    Mlp mlp = fit_to_lessons(pool, lessons, classes.count(), &losses);
    return {{classes, pool.teacher_features(), std::move(mlp)}, std::move(losses)};
  }
  const Matrix targets =
      pool.clusters_cleanly()
          ? spread_over_map(pool, lessons, classes.count(), context)
          : one_hot(fit_to_lessons(pool, lessons, classes.count()).classify(pool.points()), classes.count());
  return train_student(features, true, pool.records().records, pool.rows(), pool.student_inputs(context),
                       targets, classes, dice, context);
}

std::vector<Query> least_sure(const Pool& pool, std::span<const Lesson> lessons, int classes, int count,
                              const std::vector<bool>& asked, Dice& dice) {
  Matrix chances = fit_to_lessons(pool, lessons, classes).probabilities(pool.points());
  std::vector<std::pair<float, int>> margins;
  for (int row = 0; row < pool.size(); ++row) {
    float* first = chances.row(row).data();
    std::partial_sort(first, first + 2, first + classes, std::greater());
    if (!asked[row]) margins.emplace_back(first[0] - first[1], row);
  }
  std::sort(margins.begin(), margins.end());

  // Drawn from a wider band, since the very closest calls tend to be alike.
  std::vector<int> rows;
  for (const auto& [margin, row] : margins) {
    if (std::ssize(rows) < 2 * count) rows.push_back(row);
  }
  dice.shuffle(rows);
  rows.resize(std::min<std::size_t>(rows.size(), count));
  std::vector<Query> queries;
  for (const int row : rows) queries.push_back(pool.query_at(row));
  return queries;
}

}  // namespace pate
