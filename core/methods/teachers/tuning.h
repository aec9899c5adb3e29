#pragma once

// Chosen on held-out training rows. `make bench ONLY=images` measures those for images together, and the
// `pate` rows of `ONLY=tables` those for tables.
namespace pate::teachers_tuning {

// Features: principal axes of the public rows, each divided by a power of its deviation.
struct Axes {
  int count;
  float whitening;
  float intercept = 0;
};
inline constexpr int kAxesFound = 128;
inline constexpr Axes kImageTeacherAxes{64, 0.45F};
inline constexpr Axes kImageStudentAxes{128, 0.25F};
inline constexpr Axes kTableAxes{127, 0.25F, 0.5F};

// The spectral embedding of a pool of images.
inline constexpr int kNeighbours = 8;
inline constexpr int kLeastKinds = 10;  // even two classes come in several shapes
inline constexpr int kDimensionsPerKind = 2;
inline constexpr int kLeastRowsPerKind = 20;
inline constexpr int kMostClassesEmbedded = 128;

// A pool clusters cleanly if its looseness is below this, and only then does `auto` choose teachers. It lies
// between MNIST, where they beat gradients, and Fashion-MNIST, where they lose. `ONLY=images` prints both.
inline constexpr float kCleanLooseness = 0.018F;

// `auto` also wants this many units a class for each deviation of one count's noise.
inline constexpr double kLeastUnitsPerDeviation = 20;

// The trade that a strategy makes between many weak teachers and few strong ones.
struct Appetite {
  double fewest_records;  // for one teacher and kind
  double most_records;
  double fewest_queries;  // for one kind with clusters, and for one class in rounds
  double most_queries;
  double least_margin;  // teachers for each deviation of the noise
  double wanted_margin;
};
inline constexpr Appetite kClusterAppetite{1.3, 10, 1.2, 10, 5, 16};
inline constexpr Appetite kRoundsAppetite{2.5, 40, 10, 300, 0.6, 2.2};
inline constexpr int kMostTeachers = 10'000;
inline constexpr int kMostQueries = 5000;
inline constexpr double kSwampedMargin = 4;    // with fewer teachers for each deviation, the student is poor
inline constexpr double kLabellingMargin = 5;  // the same for labels that no student smooths
inline constexpr int kRounds = 8;
inline constexpr int kSpareRounds = 3;  // refusals and repeated rows leave some budget over

// Teachers.
inline constexpr float kMeansSharpness = 12;
inline constexpr int kMostImageEpochs = 20;
inline constexpr float kImageRate = 0.1F;
inline constexpr float kRareClassBoost = 0.25F;  // a class weighs its count to minus this power
inline constexpr float kTableReach = 2000;

// The student.
inline constexpr float kReachPerEvidence = 15;
inline constexpr float kOwnVariance = 0.02F;  // of an answer's shares, even with no noise
inline constexpr float kTrustPerNoise = 6;    // how soon a noisy answer leans on those near it
inline constexpr float kNearnessSharpness = 5;
inline constexpr int kDiffusionSteps = 10;
inline constexpr float kDiffusionAnchor = 0.05F;
inline constexpr int kHiddenWidth = 256;
inline constexpr int kJitteredCopies = 5;
inline constexpr float kStudentRate = 0.03F;
inline constexpr float kDropout = 0.2F;
inline constexpr float kLabelSmoothing = 0.1F;

}  // namespace pate::teachers_tuning
