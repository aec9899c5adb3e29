#pragma once

#include <optional>
#include <vector>

#include "privacy/random.h"

// The page's lessons on noisy counts. All their data is made up; the noise is the product's own.
namespace pate::lessons {

struct Patient {
  int age;
  bool ill;
};

// How many patients are ill, and how many of those are not the oldest.
struct Subtraction {
  static constexpr int kClinics = 4000;

  std::vector<Patient> patients;  // by rising age; the last is the only one of that age, and is ill
  double all = 0;
  double younger = 0;
  bool guessed_ill = false;
  double guess_rate = 0;  // over kClinics, in half of which the oldest is ill
  double best_guess_rate = 1;
};

// The two counts share `epsilon`. With none they are exact.
Subtraction subtract_counts(std::optional<double> epsilon, const Secret& secret);

struct LaplaceNoise {
  static constexpr int kReach = 30;
  static constexpr int kDraws = 5000;

  double scale = 0;
  double error_95 = 0;
  double mean_error = 0;          // of the draws
  std::vector<double> errors{};   // -kReach to kReach
  std::vector<double> chances{};  // of each error
  std::vector<double> shares{};   // of the draws that had it
};

LaplaceNoise draw_laplace(double epsilon, double sensitivity, const Secret& secret);

struct Contest {
  static constexpr int kRounds = 2000;

  std::vector<double> counts;  // the first is the largest
  std::vector<double> win_rates;
  double wrong_rate = 0;
};

// Report-noisy-max on five counts, of which the largest is `lead` ahead of the next.
Contest contest_noisy_max(double epsilon, int lead, const Secret& secret);

}  // namespace pate::lessons
