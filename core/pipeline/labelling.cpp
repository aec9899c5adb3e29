#include "pipeline/labelling.h"

#include <cmath>

#include "base/errors.h"
#include "privacy/curator.h"

namespace pate {

namespace {

// How many answers the budget buys before the noise swamps the votes.
int useful_queries(const Options& options, int teachers, int rows, const Context& context) {
  constexpr double kTeachersPerDeviation = 5;
  const double sigma_for_one =
      Budget::gaussian(options.epsilon, options.delta).sigma_for(kVoteSensitivityL2, 1);
  const double useful = std::pow(teachers / kTeachersPerDeviation / sigma_for_one, 2);
  if (useful < 1) context.warn("Even one answer will be mostly noise.");
  if (options.queries > 0) return options.queries;
  const int queries = static_cast<int>(std::clamp<double>(useful, 1, rows));
  if (queries < rows) {
    context.warn(concat("At ε = ", options.epsilon, ", these teachers can answer ", with_commas(queries),
                        " of the ", with_commas(rows),
                        " rows before the noise swamps their votes. A larger ε or more teachers would answer "
                        "more; --queries ",
                        rows, " answers all, with more noise."));
  }
  return queries;
}

Reservation reserve_for_votes(Options options, const VoteSum& votes, const Context& context) {
  const int rows = votes.votes().queries();
  const Mechanism wanted = options.mechanism.value_or(Mechanism());
  const std::optional<int> teachers = votes.teachers(options.teachers);
  const bool is_laplace = wanted.noise() == Noise::kLaplace;
  // Laplace noise is fixed beforehand, so it cannot wait for a noisy count.
  if (wanted.scale == 0 && is_laplace && teachers)
    options.queries = useful_queries(options, *teachers, rows, context);
  Reservation reservation =
      reserve(options, votes.votes().classes(), rows, wanted.scale == 0 && !is_laplace && !teachers);
  if (reservation.mechanism && reservation.budget.affordable(reservation.mechanism->charges()) == 0)
    throw BudgetError("the budget does not pay for one answer with this noise");
  return reservation;
}

Mechanism choose_noise(const Options& options, const VoteSum& votes, const Reservation& reservation,
                       Curator& curator, const Context& context) {
  if (reservation.mechanism) return *reservation.mechanism;
  const int teachers = count_teachers(votes.votes(), votes.teachers(options.teachers), reservation, curator);
  return gaussian_for(curator.budget(), options.mechanism.value_or(Mechanism()),
                      useful_queries(options, teachers, votes.votes().queries(), context), teachers,
                      votes.votes().classes());
}

}  // namespace

Reservation reserve_labelling(const Options& options, const VoteSum& votes) {
  return reserve_for_votes(options, votes, {});
}

Labelling label_votes(const Options& options, const VoteSum& votes, const Secret& secret,
                      const Context& context) {
  const Reservation reservation = reserve_for_votes(options, votes, context);
  Curator curator(reservation.budget, secret);
  const Mechanism mechanism = choose_noise(options, votes, reservation, curator, context);
  Labelling result{std::vector<int>(votes.votes().queries(), Labelling::kUnanswered), 0, mechanism};
  for (int row = 0; row < votes.votes().queries() && curator.can_ask(mechanism); ++row) {
    if (const auto label = curator.ask(votes.votes(), row, row, mechanism).label) {
      result.labels[row] = *label;
      ++result.answered;
    }
  }
  result.guarantee = curator.guarantee(votes.unit(), "pate");
  return result;
}

}  // namespace pate
