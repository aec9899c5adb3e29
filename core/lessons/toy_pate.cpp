#include "lessons/toy_pate.h"

#include <numeric>

#include "base/errors.h"
#include "learning/dice.h"
#include "learning/trainer.h"
#include "methods/reservation.h"
#include "privacy/curator.h"

namespace pate::lessons {
namespace {

constexpr int kToyClasses = 2;

std::vector<Dot> made_up_dots(int count, Dice& dice) {
  std::vector<Dot> dots;
  for (int index = 0; index < count; ++index) {
    const int label = index % kToyClasses;
    const float side = label == 0 ? -1 : 1;
    const float x = 0.32F * side + 0.24F * dice.bell();
    dots.push_back({x, 0.24F * side + 0.26F * dice.bell(), label});
  }
  return dots;
}

Matrix places_of(std::span<const Dot> dots) {
  Matrix places = Matrix::Zero(std::ssize(dots), kColumnBlock);
  for (int row = 0; row < places.rows(); ++row) places.row(row).head<2>() << dots[row].x, dots[row].y;
  return places;
}

Mlp fit_line(std::span<const Dot> dots) {
  std::vector<int> labels;
  for (const Dot& dot : dots) labels.push_back(dot.label);
  const Matrix places = places_of(dots);
  Mlp mlp(std::vector{kColumnBlock, kToyClasses});
  train(mlp, {&places, 1}, one_hot(labels, kToyClasses), {.epochs = 30, .batch = 256, .rate = 0.1F});
  return mlp;
}

Border border_of(const Mlp& mlp) {
  const ConstView parameters = mlp.layers.front().parameters();
  const auto lean = [&](int input) { return parameters(input, 1) - parameters(input, 0); };
  return {lean(0), lean(1), lean(mlp.inputs())};
}

double accuracy_on(std::span<const Dot> dots, const Mlp& mlp) {
  const std::vector<int> labels = mlp.classify(places_of(dots));
  int right = 0;
  for (std::size_t row = 0; row < dots.size(); ++row) right += labels[row] == dots[row].label ? 1 : 0;
  return right / static_cast<double>(dots.size());
}

}  // namespace

ToyPate run_toy_pate(int teachers, double epsilon, const Secret& secret) {
  require_range({"teacher_count", "the number of teachers"}, teachers, 1, ToyPate::kRecords);
  Curator curator(Budget::gaussian(epsilon, Settings().delta), Receipt::without_ledger(), secret);
  const Mechanism mechanism = gaussian_for(curator.budget(), {}, ToyPate::kQueries, teachers, kToyClasses);
  Dice dice(1);
  ToyPate toy{.records = made_up_dots(ToyPate::kRecords, dice), .sigma = mechanism.scale};
  toy.answers = made_up_dots(ToyPate::kQueries, dice);

  std::vector<UnitId> units(ToyPate::kRecords);
  std::iota(units.begin(), units.end(), 0);
  Votes votes(ToyPate::kQueries, kToyClasses);
  for (const Share& share : partition(units, teachers, secret)) {
    if (share.empty()) continue;
    if (toy.first_share.empty()) toy.first_share = share;
    std::vector<Dot> seen;
    for (const int row : share) seen.push_back(toy.records[row]);
    const Mlp teacher = fit_line(seen);
    toy.teachers.push_back(border_of(teacher));
    votes.cast(teacher.classify(places_of(toy.answers)));
  }

  for (int query = 0; query < ToyPate::kQueries; ++query) {
    const int label = curator.ask(votes, query, query, mechanism).label.value();
    toy.answers[query].label = label;
    if (votes.raw(query)[label] < votes.raw(query)[1 - label]) toy.overturned.push_back(query);
  }
  const Mlp student = fit_line(toy.answers);
  toy.student = border_of(student);
  toy.accuracy = accuracy_on(made_up_dots(ToyPate::kRecords, dice), student);
  return toy;
}

}  // namespace pate::lessons
