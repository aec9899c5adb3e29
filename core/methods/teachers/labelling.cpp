#include "methods/teachers/labelling.h"

#include <cmath>

#include "base/errors.h"
#include "base/limits.h"
#include "methods/teachers/tuning.h"

namespace pate {

namespace {

// How many answers the budget buys before the noise swamps the votes.
int useful_queries(const Settings& settings, int teachers, int rows, const Context& context) {
  const double sigma_for_one =
      Budget::gaussian(settings.epsilon, settings.delta).sigma_for(kVoteSensitivityL2, 1);
  const double useful = std::pow(teachers / teachers_tuning::kLabellingMargin / sigma_for_one, 2);
  if (useful < 1) context.warn(say("one_answer_swamped", "Even one answer will be mostly noise."));
  if (settings.queries > 0) return settings.queries;
  const int queries = static_cast<int>(std::clamp<double>(useful, 1, rows));
  if (queries < rows) {
    context.warn(say("some_rows_unanswered",
                     "At ε = {}, these teachers can answer {:,} of the {:,} rows before the noise swamps "
                     "their votes. A larger ε or more teachers would answer more; setting {@queries} to {2} "
                     "answers all, with more noise.",
                     settings.epsilon, queries, rows));
  }
  return queries;
}

void stop_if_swamped(const Settings& settings, int teachers, const Reservation& reservation) {
  const double noise = Budget::gaussian(settings.epsilon, settings.delta)
                           .sigma_for(kVoteSensitivityL2, std::max(settings.queries, 1));
  if (!settings.stops_if_swamped || noise <= teachers) return;
  stop_swamped(say("labels_swamped",
                   "at ε = {}, noise of ±{:.3} on each count would swamp the votes of {:#teacher}. A larger "
                   "{@epsilon} or fewer {@queries} would help.",
                   settings.epsilon, noise, teachers),
               reservation);
}

Mechanism choose_noise(const Settings& settings, const VoteSum& votes, const Reservation& reservation,
                       Curator& curator, const Context& context) {
  if (reservation.mechanism) return *reservation.mechanism;
  const int teachers = count_teachers(votes.votes(), votes.teachers(settings.teachers), reservation, curator);
  if (reservation.count) stop_if_swamped(settings, teachers, reservation);
  return gaussian_for(curator.budget(), settings.mechanism.value_or(Mechanism()),
                      useful_queries(settings, teachers, votes.votes().queries(), context), teachers,
                      votes.votes().classes());
}

}  // namespace

Reservation reserve_labelling(Settings settings, const VoteSum& votes, const Context& context) {
  const int rows = votes.votes().queries();
  const Mechanism wanted = settings.mechanism.value_or(Mechanism());
  const std::optional<int> teachers = votes.teachers(settings.teachers);
  const bool is_laplace = wanted.noise() == Noise::kLaplace;
  // Laplace noise is fixed beforehand, so it cannot wait for a noisy count.
  if (wanted.scale == 0 && is_laplace && teachers)
    settings.queries = useful_queries(settings, *teachers, rows, context);
  settings.teachers = std::min(teachers.value_or(0), limits::kTeachers);
  Reservation reservation =
      reserve(settings, votes.votes().classes(), rows, wanted.scale == 0 && !is_laplace && !teachers);
  if (reservation.mechanism && reservation.budget.affordable(reservation.mechanism->charges()) == 0)
    throw BudgetError(
        say("budget_below_one_answer", "the budget does not pay for one answer with this noise"));
  if (teachers) stop_if_swamped(settings, *teachers, reservation);
  return reservation;
}

Labelling label_votes(const Settings& settings, const VoteSum& votes, const Reservation& reservation,
                      Curator& curator, const Context& context) {
  const Mechanism mechanism = choose_noise(settings, votes, reservation, curator, context);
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
