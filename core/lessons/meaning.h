#pragma once

#include <vector>

// The page's lessons on what ε means and how it adds up.
namespace pate::lessons {

// The densities of a noisy count with and without one person: Laplace noise if δ is 0, else Gaussian.
struct Neighbours {
  static constexpr double kCount = 100;  // without the person

  double scale = 0;
  double ratio = 0;  // e^ε
  double lowest_belief = 0;
  double highest_belief = 0;
  std::vector<double> outputs{};
  std::vector<double> without{};
  std::vector<double> with{};
  std::vector<double> band_low{};  // `without`, divided and multiplied by the ratio
  std::vector<double> band_high{};
};

Neighbours compare_neighbours(double epsilon, double delta, double prior);

// The ε of so many labels under Laplace noise, by each way of counting.
struct LabelCosts {
  static constexpr int kTeachers = 250;
  static constexpr double kDelta = 1e-5;

  double nickname = 0;  // one over the scale, which is often called ε
  double one_label = 0;
  std::vector<int> queries{};
  std::vector<double> summed{};
  std::vector<double> guarantee{};
  std::vector<double> data_independent{};
  std::vector<double> data_dependent{};
};

// On every query, the share `agreement` of the teachers votes for one class and the rest for another.
LabelCosts cost_labels(double agreement, double scale, int queries);

}  // namespace pate::lessons
