// The algorithms are von Neumann's (1951) for the exponential and Karney's (2016) for the normal.
#include "privacy/samplers.h"

#include <cmath>
#include <vector>

#include "base/errors.h"
#include "base/limits.h"

namespace pate {
namespace {

using Wide = unsigned __int128;

// A uniform real number in [0, 1), whose base-2^64 digits are drawn only when something depends on them.
class Uniform {
 public:
  explicit Uniform(Bits& random) : random_(&random), first_(random.next()) {}

  bool is_below_half() const { return first_ >> 63 == 0; }

  bool is_below(Uniform& other) {
    for (std::size_t place = 0;; ++place) {
      const std::uint64_t own = digit(place);
      if (const std::uint64_t others = other.digit(place); own != others) return own < others;
    }
  }

  // The whole part of factor × (the digits from `place` on).
  std::uint64_t floor_times(std::uint64_t factor, std::size_t place = 0) {
    Wide product = Wide{factor} * digit(place);
    // The later digits add less than `factor`, so they matter only if that could carry.
    if (static_cast<std::uint64_t>(product) > ~factor) product += floor_times(factor, place + 1);
    return static_cast<std::uint64_t>(product >> 64);
  }

 private:
  std::uint64_t digit(std::size_t place) {
    if (place == 0) return first_;
    while (later_.size() < place) later_.push_back(random_->next());
    return later_[place - 1];
  }

  Bits* random_;
  std::uint64_t first_;
  std::vector<std::uint64_t> later_;
};

struct Magnitude {
  std::uint64_t whole;
  Uniform fraction;
};

// True with probability exp(-x·p), where `first_is_below` compares with x and `coin` is true with probability
// p: a run x > u1 > u2 > ..., with a won toss at each step, reaches length n with probability (x·p)^n / n!.
template <typename Compare, typename Coin>
bool run_is_even(Bits& random, const Compare& first_is_below, const Coin& coin) {
  Uniform last(random);
  if (!first_is_below(last) || !coin()) return true;
  for (bool even = false;; even = !even) {
    Uniform next(random);
    if (!next.is_below(last) || !coin()) return even;
    last = std::move(next);
  }
}

// True with probability exp(-1/2).
bool root_e_coin(Bits& random) {
  return run_is_even(
      random, [](const Uniform& u) { return u.is_below_half(); }, [] { return true; });
}

Magnitude exponential(Bits& random) {
  for (std::uint64_t whole = 0;; ++whole) {
    Uniform x(random);
    const auto below_x = [&x](Uniform& u) { return u.is_below(x); };
    if (run_is_even(random, below_x, [] { return true; })) return {whole, std::move(x)};
  }
}

// Proposes k + x with weight exp(-k/2), and keeps it with probability exp(-k(k-1)/2) · exp(-x(2k+x)/2).
// The product is exp(-(k+x)²/2).
Magnitude half_normal(Bits& random) {
  while (true) {
    std::uint64_t k = 0;
    while (root_e_coin(random)) ++k;
    bool kept = true;
    for (std::uint64_t trial = k; kept && trial < k * k; ++trial) kept = root_e_coin(random);
    if (!kept) continue;

    Uniform x(random);
    const auto below_x = [&x](Uniform& u) { return u.is_below(x); };
    const auto coin = [&] {  // true with probability (2k + x) / (2k + 2)
      const std::uint64_t slot = random.below(2 * k + 2);
      return slot == 2 * k ? Uniform(random).is_below(x) : slot < 2 * k;
    };
    for (std::uint64_t trial = 0; kept && trial <= k; ++trial) kept = run_is_even(random, below_x, coin);
    if (kept) return {k, std::move(x)};
  }
}

}  // namespace

std::int64_t sample_noise(Noise noise, double scale, Bits& random) {
  require_range({"noise_scale", "the scale of the noise"}, scale, limits::kLeastScale, limits::kMostScale);
  int exponent = 0;
  const auto numerator = static_cast<std::uint64_t>(std::ldexp(std::frexp(scale, &exponent), 53));
  const int shift = 53 - exponent;  // scale = numerator / 2^shift, and the limits keep shift in 3..62

  Magnitude size = noise == Noise::kGaussian ? half_normal(random) : exponential(random);
  const Wide scaled = Wide{numerator} * size.whole + size.fraction.floor_times(numerator);
  const auto rounded = static_cast<std::int64_t>((scaled + (Wide{1} << (shift - 1))) >> shift);
  return random.below(2) == 0 ? rounded : -rounded;
}

}  // namespace pate
