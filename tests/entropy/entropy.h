#pragma once

// Linked into a test, or preloaded into the command, entropy.cpp stands in for the operating system's
// getentropy(). Noise then repeats, so a test of what a model learns cannot fail by chance.
namespace pate::test {

void restart_entropy();

// While one lives, keys are random again. A test that makes one states its chance of a false alarm.
struct RealNoise {
  RealNoise();
  ~RealNoise();
};

}  // namespace pate::test
