#pragma once

// Chosen on held-out training rows. `make bench ONLY=tables` and the Fashion-MNIST rows of `ONLY=images`
// measure them together.
namespace pate::gradient_tuning {

// The features: principal axes of the public rows, mostly whitened, and a constant that serves as an
// intercept.
inline constexpr int kImageAxes = 448;
inline constexpr int kTableAxes = 255;
inline constexpr float kWhitening = 0.7F;
inline constexpr float kIntercept = 0.25F;
inline constexpr float kInterceptWithoutPool = 0.5F;

inline constexpr double kSteps = 120;
inline constexpr double kLeastPasses = 6;
inline constexpr double kUnitsInBatch =
    80'000;  // more would cost time and lower no noise that matters (`ONLY=scale`)

inline constexpr float kMomentum = 0.9F;
inline constexpr float kClippedError = 0.5F;      // the length at which a row's error is clipped
inline constexpr double kFarthestReach = 20'000;  // the sum of the rates, however slight the noise
inline constexpr int kUnaveragedPercent = 70;     // the model is the mean of the steps after these

// With fewer units a class than this many deviations of one count's noise, the model is poor.
inline constexpr double kLeastUnitsPerDeviation = 25;

// Below this many it is seldom better than the majority class, and a run stops.
inline constexpr double kSwampedUnitsPerDeviation = 15;

}  // namespace pate::gradient_tuning
