// The chapters' experiments on made-up data.
#include "lessons/coins.h"
#include "lessons/counts.h"
#include "lessons/meaning.h"
#include "lessons/toy_pate.h"
#include "wasm/js.h"

namespace pate::js {
namespace {

val subtract_counts(const Fields& fields) {
  const auto epsilon = fields.has("epsilon") ? std::optional(fields.number("epsilon")) : std::nullopt;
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

val toss_coins(const Fields& fields) {
  const auto toss = lessons::toss_coins(fields.flag("truth"), Secret());
  return object(
      {{"firstHeads", toss.first_heads}, {"secondHeads", toss.second_heads}, {"saidYes", toss.said_yes}});
}

val survey_crowd(const Fields& fields) {
  const auto survey = lessons::survey_crowd(fields.whole("people"), fields.number("share"),
                                            fields.number("epsilon"), Secret());
  const auto interval_out = [](const Interval& share) {
    return object({{"estimate", share.estimate}, {"low", share.low}, {"high", share.high}});
  };
  return object({{"keepProbability", survey.keep_probability},
                 {"saidYes", survey.said_yes},
                 {"sizes", survey.sizes},
                 {"shares", list(survey.shares, interval_out)}});
}

val compare_neighbours(const Fields& fields) {
  const auto curves =
      lessons::compare_neighbours(fields.number("epsilon"), fields.number("delta"), fields.number("prior"));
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

val draw_laplace(const Fields& fields) {
  const auto noise = lessons::draw_laplace(fields.number("epsilon"), fields.number("sensitivity"), Secret());
  return object({{"draws", lessons::LaplaceNoise::kDraws},
                 {"scale", noise.scale},
                 {"error95", noise.error_95},
                 {"meanError", noise.mean_error},
                 {"errors", noise.errors},
                 {"chances", noise.chances},
                 {"shares", noise.shares}});
}

val contest_noisy_max(const Fields& fields) {
  const auto contest = lessons::contest_noisy_max(fields.number("epsilon"), fields.whole("lead"), Secret());
  return object({{"rounds", lessons::Contest::kRounds},
                 {"counts", contest.counts},
                 {"winRates", contest.win_rates},
                 {"wrongRate", contest.wrong_rate}});
}

val run_toy_pate(const Fields& fields) {
  const auto toy = lessons::run_toy_pate(fields.whole("teachers"), fields.number("epsilon"), Secret());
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

val cost_labels(const Fields& fields) {
  const auto costs =
      lessons::cost_labels(fields.number("agreement"), fields.number("scale"), fields.whole("queries"));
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

// This module is kept small, without the table of options. Its few are spelt as the core spells them.
std::string as_field(std::string_view name, std::string_view) { return std::string(name); }

EMSCRIPTEN_BINDINGS(lessons) {
  bind<subtract_counts>("subtractCounts", {"epsilon"});
  bind<toss_coins>("tossCoins", {"truth"});
  bind<survey_crowd>("surveyCrowd", {"people", "share", "epsilon"});
  bind<compare_neighbours>("compareNeighbours", {"epsilon", "delta", "prior"});
  bind<draw_laplace>("drawLaplace", {"epsilon", "sensitivity"});
  bind<contest_noisy_max>("contestNoisyMax", {"epsilon", "lead"});
  bind<run_toy_pate>("runToyPate", {"teachers", "epsilon"});
  bind<cost_labels>("costLabels", {"agreement", "scale", "queries"});
}

}  // namespace pate::js
