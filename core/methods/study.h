#pragma once

#include "methods/facts.h"
#include "methods/job.h"
#include "methods/teachers/query_space.h"
#include "privacy/random.h"

namespace pate {

// For all that depends on public data alone.
inline Dice public_dice(const Secret& secret, int index = 0) {
  return Dice(Random(secret, Purpose::kPublic, index).next());
}

// What a run learns from the public rows, for the methods that it may go on to use. It needs no private row,
// so it is done before the charge.
class Study {
 public:
  // `job` must outlive the study.
  Study(const Job& job, Dice& dice, const Context& context);

  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;

  [[nodiscard]] Facts facts(double units) const;
  [[nodiscard]] const PublicSample& sample() const { return sample_; }
  [[nodiscard]] const QuerySpace& space() const { return space_.value(); }
  [[nodiscard]] std::optional<float> looseness() const;
  [[nodiscard]] Features gradient_features(Dice& dice, const Context& context) const;

 private:
  int classes_;
  PublicSample sample_;
  std::optional<QuerySpace> space_;
  std::optional<Features> gradient_features_;
};

}  // namespace pate
