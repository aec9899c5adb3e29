#pragma once

#include <optional>
#include <string_view>

#include "privacy/mechanism.h"

namespace pate {

enum class Method : std::uint8_t { kAuto, kPate, kGradient };

Method method_named(std::string_view name);
std::string_view name_of(Method method);

// What the user asks for. The planner chooses whatever is left at zero or empty.
struct Settings {
  double epsilon = 1;
  double delta = kUsualDelta;
  Method method = Method::kAuto;
  bool classic = false;  // the classic recipe, which fixes its noise and so ignores `epsilon`
  std::optional<Mechanism> mechanism{};
  int teachers = 0;
  int queries = 0;
  bool baseline = false;
  bool stops_if_swamped = false;  // only where the planner sets the noise

  [[nodiscard]] bool asks_for_teachers() const {
    return method == Method::kPate || classic || mechanism || teachers > 0 || queries > 0;
  }
};

// Refuses values out of range, and settings that contradict each other.
void validate(const Settings& settings);

}  // namespace pate
