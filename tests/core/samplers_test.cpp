#include <map>

#include "privacy/numerics.h"
#include "privacy/partition.h"
#include "support.h"

namespace pate::test {
namespace {

double exact_cdf(Noise noise, double x) {
  if (noise == Noise::kGaussian) return std::exp(log_normal_cdf(x));
  return x < 0 ? std::exp(x) / 2 : 1 - std::exp(-x) / 2;
}

// Compares the share of draws at or below 15 points, out to 3.5 scales each way, with the continuous curve.
// With 300,000 draws, an error of 0.6 points in any share is caught; so is a scale that is 3% out.
bool follows_curve(Noise noise, double sampled_scale, double claimed_scale) {
  constexpr int kDraws = 300'000;
  Random random(Secret(), Purpose::kNoise);
  std::vector<std::int64_t> draws(kDraws);
  for (std::int64_t& draw : draws) draw = sample_noise(noise, sampled_scale, random);
  for (int halves = -7; halves <= 7; ++halves) {
    const double edge = std::floor(halves * claimed_scale / 2);
    const auto hits = std::count_if(draws.begin(), draws.end(),
                                    [&](std::int64_t draw) { return static_cast<double>(draw) <= edge; });
    if (!is_plausible(static_cast<double>(hits), kDraws, exact_cdf(noise, (edge + 0.5) / claimed_scale)))
      return false;
  }
  return true;
}

TEST_CASE("ChaCha20 gives the block of RFC 8439, section 2.3.2") {
  const auto block = chacha20_block(
      {0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c, 0x13121110, 0x17161514, 0x1b1a1918, 0x1f1e1d1c},
      {1, 0x09000000, 0x4a000000, 0});
  CHECK(block == std::array<std::uint32_t, 16>{0xe4e7f110, 0x15593bd1, 0x1fdd0f50, 0xc47120a3, 0xc7f4d1c7,
                                               0x0368c033, 0x9aaa2204, 0x4e6cd4c3, 0x466482d2, 0x09aa9f07,
                                               0x05d7c214, 0xa2028bd9, 0xd19c12b5, 0xb94e16de, 0xe883d0cb,
                                               0x4e3c50a2});
}

TEST_CASE("streams repeat under a seed, and differ by key, purpose and index") {
  const RealNoise real;  // a false alarm has a chance of 2^-62
  const auto first = [](const Secret& secret, Purpose purpose, int index) {
    return Random(secret, purpose, index).next();
  };
  CHECK(first(Secret(1), Purpose::kNoise, 0) == first(Secret(1), Purpose::kNoise, 0));
  CHECK(first(Secret(1), Purpose::kNoise, 0) != first(Secret(1), Purpose::kNoise, 1));
  CHECK(first(Secret(1), Purpose::kNoise, 0) != first(Secret(1), Purpose::kShare, 0));
  CHECK(first(Secret(), Purpose::kNoise, 0) != first(Secret(), Purpose::kNoise, 0));
}

TEST_CASE("noise is the continuous distribution, rounded" * doctest::test_suite("many runs")) {
  const RealNoise real;  // a false alarm has a chance of under 4e-7, over its 120 comparisons
  for (const Noise noise : {Noise::kGaussian, Noise::kLaplace}) {
    // At 0.6 a discrete Gaussian would put 0.665 on zero, against the rounded normal's 0.595.
    for (const double scale : {0.6, 4.0, 285.3, 9.87654321e11}) CHECK(follows_curve(noise, scale, scale));
    CHECK_FALSE(follows_curve(noise, 103, 100));
  }
}

using Script = std::vector<std::uint64_t>;
constexpr std::uint64_t kHighest = ~std::uint64_t{0};
constexpr std::uint64_t kQuarter = std::uint64_t{1} << 62;
constexpr std::uint64_t kPositive = 0;
constexpr std::uint64_t kNegative = 1;

// The noise that these bits give. All of them must be used.
std::int64_t scripted_noise(Noise noise, double scale, const std::vector<Script>& parts) {
  struct Scripted : Bits {
    Script words;
    std::size_t used = 0;
    std::uint64_t next() override { return words.at(used++); }
  } bits;
  for (const Script& part : parts) bits.words.insert(bits.words.end(), part.begin(), part.end());
  const std::int64_t drawn = sample_noise(noise, scale, bits);
  CHECK(bits.used == bits.words.size());
  return drawn;
}

// A Laplace draw offers a fraction x, and keeps it if the next uniform is above it.
TEST_CASE(
    "noise depends on bits that no double holds: the 64th of its fraction, and a carry from later ones") {
  constexpr std::int64_t kBelow = 700'000'000'000'000;
  constexpr unsigned __int128 kScale = 1'000'000'000'000'000;
  // The first 64 bits of the fraction whose noise is exactly kBelow + 1/2.
  constexpr auto kEdge =
      static_cast<std::uint64_t>((static_cast<unsigned __int128>(2 * kBelow + 1) << 63) / kScale);
  const auto noise_of = [](const Script& bits) { return scripted_noise(Noise::kLaplace, 1e15, {bits}); };
  CHECK(noise_of({kEdge - 1, kHighest, kPositive}) == kBelow);
  CHECK(noise_of({kEdge + 1, kHighest, kNegative}) == -kBelow - 1);
  CHECK(noise_of({kEdge, kHighest, 0, kPositive}) == kBelow);
  CHECK(noise_of({kEdge, kHighest, kHighest - (1 << 20), kPositive}) == kBelow + 1);
}

TEST_CASE("two uniforms that tie are told apart by as many later digits as it takes") {
  const Script tied{kQuarter, kQuarter, 7, 7};
  CHECK(scripted_noise(Noise::kLaplace, 1024, {tied, {9, 5, kPositive}}) == 256);
  // Here the uniform is the lower, so the fraction is refused and the whole part goes up by one.
  CHECK(scripted_noise(Noise::kLaplace, 1024, {tied, {5, 9, kHighest}, {kQuarter, kHighest, kPositive}}) ==
        1280);
}

// A sampler that takes the logarithm of a double stops at 37 scales, or at under 9 deviations.
TEST_CASE("the tails do not end") {
  std::vector<Script> refused(900, {kQuarter, 1, kHighest});
  refused.push_back({kQuarter, kHighest, kPositive});
  CHECK(scripted_noise(Noise::kLaplace, 1024, refused) == 900 * 1024 + 256);

  // Forty won tosses and a lost one offer 40; 40 × 39 more keep it; and 41 keep the fraction.
  CHECK(scripted_noise(Noise::kGaussian, 1024,
                       {Script(40, kHighest),
                        {1, kHighest},
                        Script(40 * 39, kHighest),
                        {kQuarter},
                        Script(41, kHighest),
                        {kNegative}}) == -(40 * 1024 + 256));
}

TEST_CASE("a scale that is not a positive number is refused") {
  Random random(Secret(), Purpose::kNoise);
  for (const double bad : kBadNumbers)
    CHECK_THROWS_AS(sample_noise(Noise::kGaussian, bad, random), InputError);
}

// Catches a bias of 1.7 points toward any class.
TEST_CASE("ties break evenly") {
  const RealNoise real;  // a false alarm has a chance of 6e-9
  constexpr int kDraws = 30'000;
  Random random(Secret(), Purpose::kNoise);
  std::array<int, 5> wins{};
  for (int draw = 0; draw < kDraws; ++draw)
    ++wins.at(random_argmax(std::array<std::int64_t, 5>{2, 7, 2, 7, 7}, random));
  CHECK(wins[0] + wins[2] == 0);
  for (const int place : {1, 3, 4}) CHECK(is_plausible(wins.at(place), kDraws, 1.0 / 3));
}

TEST_CASE("a unit's share is uniform, whole, and does not depend on the other units") {
  const RealNoise real;  // a false alarm has a chance of 3e-9
  std::vector<UnitId> units(30'000);
  for (std::size_t row = 0; row < units.size(); ++row) units[row] = row % 10'000;
  const auto share_of_unit = [secret = Secret()](std::span<const UnitId> rows) {
    std::map<UnitId, int> found;
    const std::vector<Share> shares = partition(rows, 7, secret);
    for (int share = 0; share < 7; ++share) {
      for (const int row : shares[share]) REQUIRE(found.try_emplace(rows[row], share).first->second == share);
    }
    return found;
  };
  const auto before = share_of_unit(units);
  CHECK(before.size() == 10'000);
  CHECK(count_units(units) == 10'000);
  const auto in_last =
      std::count_if(before.begin(), before.end(), [](const auto& entry) { return entry.second == 6; });
  CHECK(is_plausible(static_cast<double>(in_last), 10'000, 1.0 / 7));

  std::erase(units, 0);
  auto expected = before;
  expected.erase(0);
  CHECK(share_of_unit(units) == expected);
}

}  // namespace
}  // namespace pate::test
