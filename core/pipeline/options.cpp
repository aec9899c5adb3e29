#include "pipeline/options.h"

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/limits.h"

namespace pate {
namespace {

constexpr std::array<std::string_view, 3> kMethodNames{"auto", "pate", "gradient"};

}  // namespace

Method method_named(std::string_view name) {
  const auto* found = std::find(kMethodNames.begin(), kMethodNames.end(), fold(name));
  if (found == kMethodNames.end()) refuse("the method must be auto, pate or gradient");
  return static_cast<Method>(found - kMethodNames.begin());
}

std::string_view name_of(Method method) { return kMethodNames.at(static_cast<std::size_t>(method)); }

void validate(const Options& options) {
  require_epsilon(options.epsilon);
  require_delta(options.delta);
  require_range("the number of teachers", options.teachers, 0, limits::kTeachers);
  require_range("the number of queries", options.queries, 0, limits::kQueries);
  if (options.method == Method::kGradient && options.asks_for_teachers()) {
    refuse(
        "the gradient method has no teachers, so it takes no --recipe, --teachers, --queries or --mechanism");
  }
  if (!options.mechanism) return;
  if (options.classic) refuse("the classic recipe fixes its noise, so it takes no --mechanism");
  const Mechanism& mechanism = *options.mechanism;
  for (const double number : {mechanism.scale, mechanism.threshold, mechanism.threshold_sigma}) {
    if (number != 0)
      require_range("a mechanism's noise or threshold", number, limits::kLeastScale, limits::kMostScale);
  }
  if (mechanism.scale != 0 || mechanism.threshold_sigma != 0) require_complete(mechanism);
}

}  // namespace pate
