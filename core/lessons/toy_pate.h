#pragma once

#include <vector>

#include "privacy/random.h"

// The page's lesson on PATE: two classes of made-up points in the square from -1 to 1.
namespace pate::lessons {

struct Dot {
  float x;
  float y;
  int label;
};

// The line a·x + b·y + c = 0, where a model changes its mind.
struct Border {
  float a;
  float b;
  float c;
};

struct ToyPate {
  static constexpr int kRecords = 1000;
  static constexpr int kQueries = 24;

  std::vector<Dot> records{};
  std::vector<int> first_share{};  // the records of the first teacher that has any
  std::vector<Border> teachers{};
  std::vector<Dot> answers{};
  std::vector<int> overturned{};  // the answers in which the noise beat the plurality
  Border student{};
  double sigma = 0;
  double accuracy = 0;  // the student's, on fresh points
};

ToyPate run_toy_pate(int teachers, double epsilon, const Secret& secret);

}  // namespace pate::lessons
