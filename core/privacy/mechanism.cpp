#include "privacy/mechanism.h"

#include <algorithm>
#include <array>

#include "base/errors.h"
#include "base/limits.h"

namespace pate {
namespace {

constexpr std::array<std::string_view, 3> kMechanismNames{"gaussian", "laplace", "confident"};

}  // namespace

double Mechanism::standard_deviation() const {
  return kind == Kind::kLaplace ? std::numbers::sqrt2 * scale : scale;
}

Charge Mechanism::answer_charge(std::int64_t count) const {
  return {std::string(purpose::kVotes), noise(), scale,
          kind == Kind::kLaplace ? kVoteSensitivityL1 : kVoteSensitivityL2, count};
}

// One teacher moves the top count by at most one.
Charge Mechanism::threshold_charge(std::int64_t count) const {
  return {std::string(purpose::kThreshold), Noise::kGaussian, threshold_sigma, 1, count};
}

std::vector<Charge> Mechanism::charges(std::int64_t count) const {
  if (kind == Kind::kConfident) return {threshold_charge(count), answer_charge(count)};
  return {answer_charge(count)};
}

Mechanism::Kind mechanism_named(std::string_view name) {
  const auto* found = std::find(kMechanismNames.begin(), kMechanismNames.end(), name);
  if (found == kMechanismNames.end())
    refuse("no_such_mechanism", "the mechanism must be gaussian, laplace or confident");
  return static_cast<Mechanism::Kind>(found - kMechanismNames.begin());
}

std::string_view name_of(Mechanism::Kind kind) { return kMechanismNames.at(static_cast<std::size_t>(kind)); }

Message describe(const Mechanism& mechanism) {
  if (mechanism.kind == Mechanism::Kind::kLaplace)
    return say("laplace_noise", "Laplace noise of scale {:.4}", mechanism.scale);
  if (mechanism.kind == Mechanism::Kind::kGaussian)
    return say("gaussian_noise", "Gaussian noise of σ = {:.4}", mechanism.scale);
  return say(
      "confident_noise",
      "Gaussian noise of σ = {:.4}, answering when the top count reaches {:.4} (checked with σ = {:.4})",
      mechanism.scale, mechanism.threshold, mechanism.threshold_sigma);
}

void require_complete(const Mechanism& mechanism) {
  constexpr std::array<std::string_view, 3> kScaleOptions{"sigma", "scale", "sigma2"};
  const auto require_scale = [&](std::string_view option, double scale) {
    if (scale == 0)
      refuse("option_needs", "{:@} needs {:@}", concat("mechanism=", name_of(mechanism.kind)), option);
    require_range(say("option", "{:@}", option), scale, limits::kLeastScale, limits::kMostScale);
  };
  require_scale(kScaleOptions.at(static_cast<std::size_t>(mechanism.kind)), mechanism.scale);
  if (mechanism.kind != Mechanism::Kind::kConfident) return;
  require_scale("sigma1", mechanism.threshold_sigma);
  require_scale("threshold", mechanism.threshold);
}

int random_argmax(std::span<const std::int64_t> values, Random& random) {
  int best = 0;
  int tied = 1;
  for (int index = 1; index < std::ssize(values); ++index) {
    if (values[index] > values[best]) tied = 0;
    if (values[index] >= values[best] && random.below(++tied) == 0) best = index;
  }
  return best;
}

}  // namespace pate
