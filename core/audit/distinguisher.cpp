#include "audit/distinguisher.h"

#include <array>
#include <atomic>
#include <cmath>

#include "base/errors.h"
#include "base/limits.h"
#include "privacy/numerics.h"
#include "privacy/randomized_response.h"

namespace pate {
namespace {

constexpr int kTrialsAtOnce = 2000;
constexpr int kMostScoutingTrials = 1'000'000;

// "The output is at least `cut`", or its opposite.
struct Event {
  double cut = 0;
  bool above = true;
  int likelier_input = 0;

  [[nodiscard]] bool holds(double output) const { return (output >= cut) == above; }
};

std::vector<double> sorted_outputs(const Experiment& experiment, int input, int trials,
                                   const Context& context) {
  std::vector<double> outputs(trials);
  context.for_blocks(trials, kTrialsAtOnce, [&](int first, int size) {
    experiment.sample(input, std::span(outputs).subspan(first, size));
  });
  std::sort(outputs.begin(), outputs.end());
  return outputs;
}

// A quick, cautious guess at the e^ε that an event will prove. The root of a count has deviation 1/2.
double promise(double likelier_hits, double rarer_hits, double excused_hits) {
  constexpr double kCaution = 1.5;
  const double fewest = std::max(std::sqrt(likelier_hits) - kCaution, 0.0);
  const double most = std::sqrt(rarer_hits + 1) + kCaution;
  return (fewest * fewest - excused_hits) / (most * most);
}

Event most_telling_event(const Experiment& experiment, int trials, const Context& context) {
  const std::array outputs{sorted_outputs(experiment, 0, trials, context),
                           sorted_outputs(experiment, 1, trials, context)};
  Event best;
  double best_promise = -kInfinity;
  for (std::array<int, 2> below{}; below[0] < trials || below[1] < trials;) {
    const auto next = [&](int input) {
      return below[input] < trials ? outputs[input][below[input]] : kInfinity;
    };
    const double cut = std::min(next(0), next(1));
    for (const bool above : {false, true}) {
      const auto hits = [&](int input) { return above ? trials - below[input] : below[input]; };
      for (const int input : {0, 1}) {
        const double promised = promise(hits(input), hits(1 - input), experiment.claim.delta * trials);
        if (promised <= best_promise) continue;
        best_promise = promised;
        best = {cut, above, input};
      }
    }
    for (const int input : {0, 1}) {
      while (below[input] < trials && !(outputs[input][below[input]] > cut)) ++below[input];
    }
  }
  return best;
}

}  // namespace

double epsilon_lower_bound(const Experiment& experiment, int trials, double alpha, const Context& context) {
  require_range({"trial_count", "the number of trials"}, trials, limits::kFewestTrials, limits::kMostTrials);
  require_range({"alpha", "alpha"}, alpha, 1e-12, 0.5);
  context.progress(experiment.name, 0);
  const Event event = most_telling_event(experiment, std::min(trials / 2, kMostScoutingTrials), context);

  std::atomic<int> done = 0;
  const auto chance_on = [&](int input) {
    std::atomic<std::int64_t> hits = 0;
    context.for_blocks(trials, kTrialsAtOnce, [&](int, int size) {
      std::vector<double> outputs(size);
      experiment.sample(input, outputs);
      hits +=
          std::count_if(outputs.begin(), outputs.end(), [&](double output) { return event.holds(output); });
      context.progress(experiment.name, (done += size) / (2.0 * trials));
    });
    return binomial_interval(hits, trials, alpha);
  };
  // One end of each interval is used, and each end is wrong with probability at most alpha / 2.
  const double likelier = chance_on(event.likelier_input).low - experiment.claim.delta;
  const double rarer = chance_on(1 - event.likelier_input).high;
  return likelier > rarer ? std::log(likelier / rarer) : 0;
}

}  // namespace pate
