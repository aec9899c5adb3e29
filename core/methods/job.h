#pragma once

#include "data/public_records.h"
#include "data/target.h"
#include "methods/settings.h"

namespace pate {

// The public side of a run.
struct Job {
  Settings settings;
  Target target;
  PublicRecords pool;
  std::optional<TestRecords> test{};

  [[nodiscard]] const Classes& classes() const { return target.classes(); }
};

}  // namespace pate
