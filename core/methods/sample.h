#pragma once

#include "model/features.h"

namespace pate {

// The public rows that a method studies, encoded. Studying them costs no privacy.
struct PublicSample {
  // Comparing all pairs is quadratic, so a larger pool is sampled.
  static constexpr int kMostRows = 20'000;

  // `records` must outlive the sample.
  PublicSample(const PublicRecords& records, Dice& dice, const Context& context);

  [[nodiscard]] int size() const { return static_cast<int>(rows.size()); }

  const PublicRecords* pool;
  std::vector<int> rows;  // of the pool, rising
  Matrix encoded;         // one row for each of those
};

}  // namespace pate
