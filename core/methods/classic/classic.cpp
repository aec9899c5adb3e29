#include "methods/classic/classic.h"

#include <mutex>

#include "methods/shares.h"

namespace pate {
namespace {

constexpr float kClassicTeacherRate = 3e-3F;
constexpr float kClassicStudentRate = 1e-3F;

Recipe classic_recipe(float rate) {
  return {.hidden = {256, 128, 64}, .training = {.epochs = 10, .batch = 32, .rate = rate, .dropout = 0.2F}};
}

Mlp train_classic_teacher(const TrainingSet& own, int classes) {
  Recipe recipe = classic_recipe(kClassicTeacherRate);
  recipe.training.seed = own.seed;
  Mlp mlp = recipe.network(static_cast<int>(own.rows.cols()), classes, Dice(own.seed).next());
  train(mlp, {&own.rows, 1}, one_hot(own.labels, classes), recipe.training);
  return mlp;
}

// These teachers are large, so each is trained, votes on `queries` and is dropped.
Votes classic_votes(const PrivateRecords& records, const Features& features, const Matrix& queries,
                    int classes, int count, const Secret& secret, const Context& context) {
  const std::vector<int> order = order_for_tiles(queries, context);
  Tiles tiles;
  tiles.assign(select_rows(queries, order));
  Votes votes(tiles.rows(), classes);
  std::mutex ballot_box;
  for_each_share(records, features, count, secret, context, [&](int, const TrainingSet& own) {
    const std::vector<int> reordered = train_classic_teacher(own, classes).classify(tiles);
    std::vector<int> choices(order.size());
    for (std::size_t place = 0; place < order.size(); ++place) choices[order[place]] = reordered[place];
    const std::scoped_lock lock(ballot_box);
    votes.cast(choices);
  });
  return votes;
}

}  // namespace

Recipe classic_student_recipe() { return classic_recipe(kClassicStudentRate); }

std::pair<Student, std::vector<int>> train_classic(const Job& job, const ClassicPlan& plan,
                                                   const PrivateRecords& records, Curator& curator,
                                                   const Secret& secret, Dice& dice, const Context& context) {
  context.progress("teach", 0);
  ImageEncoder pixels = std::get<ImageEncoder>(job.pool.encoder);
  pixels.histograms = false;
  const Features features{pixels};
  const std::vector<int> rows = indices(plan.queries);
  Matrix inputs = features.of(job.pool.records, rows, context);
  const int classes = job.classes().count();
  const Votes votes = classic_votes(records, features, inputs, classes, plan.teachers, secret, context);

  context.progress("ask", 0);
  std::vector<int> labels;
  for (const int row : rows) labels.push_back(curator.ask(votes, row, row, plan.mechanism).label.value());
  Examples examples{job.pool.records, rows, std::move(inputs), one_hot(labels, classes)};
  return {fit(classic_student_recipe(), features, job.classes(), std::move(examples), dice, context), labels};
}

}  // namespace pate
