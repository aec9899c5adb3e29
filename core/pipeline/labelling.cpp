#include "pipeline/labelling.h"

#include <cmath>

#include "base/errors.h"
#include "privacy/curator.h"

namespace pate {

Reservation reserve_labelling(Options options, const VoteSum& votes, const Context& context) {
  const int rows = votes.votes().queries();
  const int classes = votes.votes().classes();
  Reservation reservation = reserve(options, classes, rows, false);
  if (!options.mechanism || options.mechanism->scale == 0) {
    constexpr double kTeachersPerDeviation = 5;
    const int teachers = votes.teachers(options.teachers);
    const double sigma_for_one =
        Budget::gaussian(options.epsilon, options.delta).sigma_for(kVoteSensitivityL2, 1);
    const double useful = std::pow(teachers / kTeachersPerDeviation / sigma_for_one, 2);
    if (options.queries == 0) {
      options.queries = static_cast<int>(std::clamp<double>(useful, 1, rows));
      if (options.queries < rows) {
        context.warn(concat("At ε = ", options.epsilon, ", ", counted(teachers, "teacher"), " can answer ",
                            with_commas(options.queries), " of the ", with_commas(rows),
                            " rows before the noise swamps their votes. A larger ε or more teachers would "
                            "answer more; --queries ",
                            rows, " answers all, with more noise."));
      }
    }
    if (useful < 1) context.warn("Even one answer will be mostly noise.");
    reservation = reserve(options, classes, rows, false);
    if (!reservation.mechanism) {
      reservation.mechanism = gaussian_for(reservation.budget, options.mechanism.value_or(Mechanism()),
                                           options.queries, teachers, classes);
    }
  }
  if (reservation.budget.affordable(reservation.mechanism.value().charges()) == 0) {
    throw BudgetError("the budget does not pay for one answer with this noise");
  }
  return reservation;
}

Labelling label_votes(const VoteSum& votes, const Reservation& reservation, const Secret& secret) {
  Curator curator(reservation.budget, secret);
  const Mechanism& mechanism = reservation.mechanism.value();
  Labelling result{std::vector<int>(votes.votes().queries(), Labelling::kUnanswered), 0, {}};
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
