// The chapters' experiments on made-up data.
#include "lessons/coins.h"
#include "lessons/counts.h"
#include "lessons/meaning.h"
#include "lessons/toy_pate.h"
#include "wasm/js.h"

namespace pate::js {
namespace {

val subtract_counts(const Request& request) {
  const auto epsilon = request.has("epsilon") ? std::optional(request.number("epsilon")) : std::nullopt;
  const auto found = lessons::subtract_counts(epsilon, Secret());
  const auto patient_out = [](lessons::Patient patient) {
    return object({{"age", patient.age}, {"ill", patient.ill}});
  };
  return object({{"clinics", lessons::Subtraction::kClinics},
                 {"patients", list(found.patients, patient_out)},
                 {"all", found.all},
                 {"younger", found.younger},
                 {"guessedIll", found.guessed_ill},
                 {"guessRate", found.guess_rate},
                 {"bestGuessRate", found.best_guess_rate}});
}

val toss_coins(const Request& request) {
  const auto toss = lessons::toss_coins(request.flag("truth"), Secret());
  return object(
      {{"firstHeads", toss.first_heads}, {"secondHeads", toss.second_heads}, {"saidYes", toss.said_yes}});
}

val survey_crowd(const Request& request) {
  const auto survey = lessons::survey_crowd(request.whole("people"), request.number("share"),
                                            request.number("epsilon"), Secret());
  const auto interval_out = [](const Interval& share) {
    return object({{"estimate", share.estimate}, {"low", share.low}, {"high", share.high}});
  };
  return object({{"keepProbability", survey.keep_probability},
                 {"saidYes", survey.said_yes},
                 {"sizes", survey.sizes},
                 {"shares", list(survey.shares, interval_out)}});
}

val compare_neighbours(const Request& request) {
  const auto curves = lessons::compare_neighbours(request.number("epsilon"), request.number("delta"),
                                                  request.number("prior"));
  return object({{"count", lessons::Neighbours::kCount},
                 {"scale", curves.scale},
                 {"ratio", curves.ratio},
                 {"lowestBelief", curves.lowest_belief},
                 {"highestBelief", curves.highest_belief},
                 {"outputs", curves.outputs},
                 {"without", curves.without},
                 {"with", curves.with},
                 {"bandLow", curves.band_low},
                 {"bandHigh", curves.band_high}});
}

val draw_laplace(const Request& request) {
  const auto noise =
      lessons::draw_laplace(request.number("epsilon"), request.number("sensitivity"), Secret());
  return object({{"draws", lessons::LaplaceNoise::kDraws},
                 {"scale", noise.scale},
                 {"error95", noise.error_95},
                 {"meanError", noise.mean_error},
                 {"errors", noise.errors},
                 {"chances", noise.chances},
                 {"shares", noise.shares}});
}

val contest_noisy_max(const Request& request) {
  const auto contest = lessons::contest_noisy_max(request.number("epsilon"), request.whole("lead"), Secret());
  return object({{"rounds", lessons::Contest::kRounds},
                 {"counts", contest.counts},
                 {"winRates", contest.win_rates},
                 {"wrongRate", contest.wrong_rate}});
}

val run_toy_pate(const Request& request) {
  const auto toy = lessons::run_toy_pate(request.whole("teachers"), request.number("epsilon"), Secret());
  const auto dot_out = [](lessons::Dot dot) {
    return object({{"x", dot.x}, {"y", dot.y}, {"label", dot.label}});
  };
  const auto border_out = [](lessons::Border line) {
    return object({{"a", line.a}, {"b", line.b}, {"c", line.c}});
  };
  return object({{"records", list(toy.records, dot_out)},
                 {"firstShare", toy.first_share},
                 {"teachers", list(toy.teachers, border_out)},
                 {"answers", list(toy.answers, dot_out)},
                 {"overturned", toy.overturned},
                 {"student", border_out(toy.student)},
                 {"sigma", toy.sigma},
                 {"accuracy", toy.accuracy}});
}

val cost_labels(const Request& request) {
  const auto costs =
      lessons::cost_labels(request.number("agreement"), request.number("scale"), request.whole("queries"));
  return object({{"teachers", lessons::LabelCosts::kTeachers},
                 {"delta", lessons::LabelCosts::kDelta},
                 {"nickname", costs.nickname},
                 {"oneLabel", costs.one_label},
                 {"queries", costs.queries},
                 {"summed", costs.summed},
                 {"guarantee", costs.guarantee},
                 {"dataIndependent", costs.data_independent},
                 {"dataDependent", costs.data_dependent}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(lessons) {
  bind<subtract_counts>("subtractCounts");
  bind<toss_coins>("tossCoins");
  bind<survey_crowd>("surveyCrowd");
  bind<compare_neighbours>("compareNeighbours");
  bind<draw_laplace>("drawLaplace");
  bind<contest_noisy_max>("contestNoisyMax");
  bind<run_toy_pate>("runToyPate");
  bind<cost_labels>("costLabels");
}

}  // namespace pate::js
