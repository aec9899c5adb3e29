#pragma once

#include "pipeline/reservation.h"

namespace pate {

// All that the planner may know. Each is public or a noisy answer.
struct Facts {
  double units = 0;  // noisy
  int classes = 0;
  int pool_rows = 0;
  bool images = false;
  bool clusters_cleanly = false;
};

enum class Strategy : std::uint8_t {
  kClusters,  // one query for each cluster of the public pool
  kRounds,    // in rounds, about the rows that the student so far is least sure of
  kEveryRow,  // the classic recipe
};

struct Plan {
  Method method = Method::kPate;
  std::string reason{};  // why this method, if the planner chose it
  double units = 0;      // the noisy count, or 0 if none was taken

  Strategy strategy = Strategy::kClusters;
  int teachers = 0;
  int queries = 0;
  Mechanism mechanism{};

  // The gradient method: passes over the records, each in this many disjoint batches.
  int passes = 0;
  int batches = 0;
  double sigma = 0;

  std::vector<std::string> warnings{};
};

// `budget` is what is left after the count. `fixed` is the reservation's mechanism.
Plan make_plan(const Options& options, const Facts& facts, const Budget& budget,
               const std::optional<Mechanism>& fixed);

// The plan for a declared size, with nothing spent.
Plan dry_run(const Options& options, const Facts& facts);

std::string describe(const Plan& plan);

}  // namespace pate
