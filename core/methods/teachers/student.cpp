#include "methods/teachers/student.h"

#include "learning/descent.h"
#include "learning/kernels.h"
#include "learning/kmeans.h"
#include "methods/teachers/tuning.h"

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
Mlp fit_to_lessons(const QuerySpace& space, std::span<const Lesson> lessons, int classes,
                   std::vector<float>* losses = nullptr) {
  const Matrix points = stacked(lessons, &Query::point, space.points().cols());
  float evidence = 0;
  for (const Lesson& lesson : lessons)
    evidence += 1 / (lesson.noise * lesson.noise + teachers_tuning::kOwnVariance);
  Mlp mlp(std::vector{static_cast<int>(points.cols()), classes});
  std::vector<float> curve = descend(mlp, points, shares_of(lessons, classes),
                                     teachers_tuning::kReachPerEvidence * std::sqrt(evidence));
  if (losses != nullptr) *losses = std::move(curve);
  return mlp;
}

// Lessons that lie close in the embedding pool their evidence, the more so the noisier they are. That
// outvotes an answer which the noise turned.
std::vector<int> reconciled_labels(std::span<const Lesson> lessons, const Matrix& places, int classes) {
  const Matrix shares = shares_of(lessons, classes);
  Matrix pooled = shares;
  for (int lesson = 0; lesson < pooled.rows(); ++lesson) {
    const float trust = std::min<float>(teachers_tuning::kTrustPerNoise * lessons[lesson].noise, 1);
    const Eigen::VectorXf nearness =
        (teachers_tuning::kNearnessSharpness * ((places * places.row(lesson).transpose()).array() - 1)).exp();
    pooled.row(lesson) = (1 - trust) * shares.row(lesson) + trust * nearness.transpose() * shares;
  }
  return row_argmax(pooled, classes);
}

// Each row takes the label of the nearest lesson in the embedding. The graph then settles the borders.
Matrix spread_over(const SpectralEmbedding& embedding, std::span<const Lesson> lessons, int classes,
                   const Context& context) {
  const Matrix places = stacked(lessons, &Query::place, embedding.places.cols());
  const std::vector<int> lesson_labels = reconciled_labels(lessons, places, classes);
  std::vector<int> labels = nearest_of(embedding.places, places, context);
  for (int& label : labels) label = lesson_labels[label];
  Matrix scores = embedding.graph.diffuse(one_hot(labels, classes), teachers_tuning::kDiffusionSteps,
                                          teachers_tuning::kDiffusionAnchor, context);
  scores = scores.array().square();
  for (auto row : scores.rowwise()) row /= row.sum() + 1e-20F;
  return scores;
}

}  // namespace

Recipe image_student_recipe() {
  using namespace teachers_tuning;
  Recipe recipe = linear_recipe();
  recipe.hidden = {kHiddenWidth};
  recipe.training.rate = kStudentRate;
  recipe.training.dropout = kDropout;
  recipe.jittered_copies = kJitteredCopies;
  recipe.label_smoothing = kLabelSmoothing;
  return recipe;
}

Student learn(const QuerySpace& space, std::span<const Lesson> lessons, const Classes& classes, Dice& dice,
              const Context& context) {
  context.progress("learn", 0);
  if (!space.features().for_images() || lessons.empty()) {
    std::vector<float> losses;
    Mlp mlp = fit_to_lessons(space, lessons, classes.count(), &losses);
    return {{classes, space.features(), std::move(mlp)}, std::move(losses)};
  }
  Matrix targets = space.clusters_cleanly()
                       ? spread_over(*space.embedding(), lessons, classes.count(), context)
                       : one_hot(fit_to_lessons(space, lessons, classes.count()).classify(space.points()),
                                 classes.count());
  const PublicSample& sample = space.sample();
  const auto [count, whitening, intercept] = teachers_tuning::kImageStudentAxes;
  const Projection projection = space.axes().projection(count, whitening, intercept);
  Examples examples{sample.pool->records, sample.rows, projection.apply(sample.encoded, context),
                    std::move(targets)};
  return fit(image_student_recipe(), {sample.pool->encoder, projection}, classes, std::move(examples), dice,
             context);
}

std::vector<Query> least_sure(const QuerySpace& space, std::span<const Lesson> lessons, int classes,
                              int count, const std::vector<bool>& asked, Dice& dice) {
  Matrix chances = fit_to_lessons(space, lessons, classes).probabilities(space.points());
  std::vector<std::pair<float, int>> margins;
  for (int row = 0; row < space.size(); ++row) {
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
  for (const int row : rows) queries.push_back(query_at(space, row));
  return queries;
}

}  // namespace pate
