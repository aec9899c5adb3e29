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
  const auto first = [](const Secret& secret, Purpose purpose, int index) {
    return Random(secret, purpose, index).next();
  };
  CHECK(first(Secret(1), Purpose::kNoise, 0) == first(Secret(1), Purpose::kNoise, 0));
  CHECK(first(Secret(1), Purpose::kNoise, 0) != first(Secret(1), Purpose::kNoise, 1));
  CHECK(first(Secret(1), Purpose::kNoise, 0) != first(Secret(1), Purpose::kShare, 0));
  CHECK(first(Secret(), Purpose::kNoise, 0) != first(Secret(), Purpose::kNoise, 0));
}

TEST_CASE("noise is the continuous distribution, rounded" * doctest::test_suite("many runs")) {
  for (const Noise noise : {Noise::kGaussian, Noise::kLaplace}) {
    // At 0.6 a discrete Gaussian would put 0.665 on zero, against the rounded normal's 0.595.
    for (const double scale : {0.6, 4.0, 285.3, 9.87654321e11}) CHECK(follows_curve(noise, scale, scale));
    CHECK_FALSE(follows_curve(noise, 103, 100));
  }
}

TEST_CASE("huge noise has random low bits, which a floating-point sampler's would not") {
  constexpr int kDraws = 20'000;
  Random random(Secret(), Purpose::kNoise);
  int odd = 0;
  for (int draw = 0; draw < kDraws; ++draw)
    odd += static_cast<int>(sample_noise(Noise::kLaplace, 1e15, random) & 1);
  CHECK(is_plausible(odd, kDraws, 0.5));
}

TEST_CASE("a scale that is not a positive number is refused") {
  Random random(Secret(), Purpose::kNoise);
  for (const double bad : kBadNumbers)
    CHECK_THROWS_AS(sample_noise(Noise::kGaussian, bad, random), InputError);
}

// Catches a bias of 1.7 points toward any class.
TEST_CASE("ties break evenly") {
  constexpr int kDraws = 30'000;
  Random random(Secret(), Purpose::kNoise);
  std::array<int, 5> wins{};
  for (int draw = 0; draw < kDraws; ++draw)
    ++wins.at(random_argmax(std::array<std::int64_t, 5>{2, 7, 2, 7, 7}, random));
  CHECK(wins[0] + wins[2] == 0);
  for (const int place : {1, 3, 4}) CHECK(is_plausible(wins.at(place), kDraws, 1.0 / 3));
}

TEST_CASE("a unit's share is uniform, whole, and does not depend on the other units") {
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
