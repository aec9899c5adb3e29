#pragma once

#include "methods/facts.h"
#include "methods/reservation.h"

namespace pate {

struct TeachersPlan : Voting {
  enum class Strategy : std::uint8_t {
    kClusters,  // one query for each cluster of the public pool
    kRounds,    // in rounds, about the rows that the student so far is least sure of
  };

  Strategy strategy = Strategy::kClusters;
};

TeachersPlan plan_teachers(const Settings& settings, const Facts& facts, const Budget& budget,
                           const std::optional<Mechanism>& fixed, std::vector<Message>& warnings);

// Whether the student could do little better than guess.
bool is_swamped(const TeachersPlan& plan, const Facts& facts);

Message describe(const TeachersPlan& plan);

}  // namespace pate
