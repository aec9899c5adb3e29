#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace pate {

// Quick randomness for weights, batches and jitter (SplitMix64). Never for noise.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
  }

  int below(std::size_t bound) { return static_cast<int>((next() >> 32) * bound >> 32); }
  float uniform() { return static_cast<float>(next() >> 40) * 0x1p-24F; }

  // Close to a standard normal.
  float bell() { return (uniform() + uniform() + uniform() - 1.5F) * 2; }

  // The standard library's shuffle differs between libraries.
  void shuffle(std::span<int> values) {
    for (std::size_t size = values.size(); size > 1; --size) std::swap(values[size - 1], values[below(size)]);
  }

  // Uniform on [0, 1), from a counter alone, so that a loop over it vectorises and can be split over threads.
  static float at(std::uint32_t counter) {
    counter = (counter ^ counter >> 16) * 0x7feb352d;
    counter = (counter ^ counter >> 15) * 0x846ca68b;
    return static_cast<float>(static_cast<std::int32_t>(counter >> 8)) * 0x1p-24F;
  }

 private:
  std::uint64_t state_;
};

}  // namespace pate
