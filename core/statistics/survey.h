#pragma once

#include "base/context.h"
#include "data/classes.h"
#include "data/reading.h"
#include "data/sketch.h"
#include "privacy/curator.h"

namespace pate {

// One column of answers. Each must be one of the classes, since leaving a row out would show what it held.
struct Answers {
  std::vector<int> labels;
  std::optional<double> randomized_at;  // the ε that the file states, if it is one that we wrote
  Sketch sketch;
};

Answers read_answers(Reader& reader, const std::string& column, const Classes& classes,
                     const Reading& reading = {});

// CSV with the randomized answers, in the same order, and their ε beside each. A column survives sorting,
// joining and spreadsheets, as a line above the header would not.
std::string randomize_answers(std::span<const int> answers, const std::string& column, const Classes& classes,
                              Curator& curator);

// Refuses answers whose shares randomizing at this ε would not give.
std::vector<Interval> estimate_shares(std::span<const int> randomized, const Classes& classes, double epsilon,
                                      bool is_assumed);

}  // namespace pate
