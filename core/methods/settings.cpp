#include "methods/settings.h"

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/limits.h"

namespace pate {
namespace {

constexpr std::array<std::string_view, 3> kMethodNames{"auto", "pate", "gradient"};

}  // namespace

Method method_named(std::string_view name) {
  const auto* found = std::find(kMethodNames.begin(), kMethodNames.end(), name);
  if (found == kMethodNames.end()) refuse("no_such_method", "the method must be auto, pate or gradient");
  return static_cast<Method>(found - kMethodNames.begin());
}

std::string_view name_of(Method method) { return kMethodNames.at(static_cast<std::size_t>(method)); }

void validate(const Settings& settings) {
  require_epsilon(settings.epsilon);
  require_delta(settings.delta);
  require_range({"teacher_count", "the number of teachers"}, settings.teachers, 0, limits::kTeachers);
  require_range({"query_count", "the number of queries"}, settings.queries, 0, limits::kQueries);
  if (settings.method == Method::kGradient && settings.asks_for_teachers()) {
    refuse("gradient_has_no_teachers",
           "the gradient method has no teachers, so it takes no {@recipe}, {@teachers}, {@queries} or "
           "{@mechanism}");
  }
  if (!settings.mechanism) return;
  if (settings.classic)
    refuse("classic_has_no_mechanism", "the classic recipe fixes its noise, so it takes no {@mechanism}");
  const Mechanism& mechanism = *settings.mechanism;
  for (const double number : {mechanism.scale, mechanism.threshold, mechanism.threshold_sigma}) {
    if (number != 0)
      require_range({"mechanism_number", "a mechanism's noise or threshold"}, number, limits::kLeastScale,
                    limits::kMostScale);
  }
  if (mechanism.scale != 0 || mechanism.threshold_sigma != 0) require_complete(mechanism);
}

}  // namespace pate
