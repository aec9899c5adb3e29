#include "audit/faults.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/errors.h"
#include "base/limits.h"

namespace pate {
namespace {

std::int64_t faulty_noise(Fault fault, const Charge& charge, std::int64_t honest_noise, Random& random) {
  if (fault == Fault::kNoNoise) return 0;
  if (fault == Fault::kTruncatedTail) {
    const std::int64_t most = std::llround(2 * charge.scale);
    return std::clamp(honest_noise, -most, most);
  }
  const double scale = charge.scale / (fault == Fault::kHalfNoise ? 2 : charge.sensitivity);
  return sample_noise(charge.noise, std::max(scale, limits::kLeastScale), random);
}

}  // namespace

Fault fault_named(std::string_view name) {
  const auto* found = std::find(kFaultNames.begin(), kFaultNames.end(), name);
  if (found == kFaultNames.end()) refuse("no_such_fault", "there is no fault called {:q}", name);
  return static_cast<Fault>(found - kFaultNames.begin());
}

Curator::Tap tap_that_plants(Fault fault) {
  if (fault == Fault::kNone) return {};
  const auto random = std::make_shared<Random>(Secret(), Purpose::kNoise);
  return [fault, random](const Charge& charge, std::span<const std::int64_t> exact,
                         std::span<std::int64_t> noisy) {
    for (std::size_t at = 0; at < exact.size(); ++at)
      noisy[at] = exact[at] + faulty_noise(fault, charge, noisy[at] - exact[at], *random);
  };
}

}  // namespace pate
