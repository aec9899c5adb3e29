#pragma once

#include "data/private_records.h"
#include "learning/mlp.h"
#include "model/features.h"
#include "privacy/votes.h"

namespace pate {

// Softmax regressions, each of which has seen one share and nothing else that is private.
class Teachers {
 public:
  Teachers(const PrivateRecords& records, const Features& features, int classes, int count,
           const Secret& secret, const Context& context);

  // `points` are in the features that the teachers were given.
  [[nodiscard]] Votes vote(const Matrix& points, const Context& context) const;

 private:
  int classes_;
  std::vector<std::optional<Mlp>> teachers_;  // one with an empty share abstains
};

// One site's votes on every public row, for a run to add up. They are private.
Votes vote_on_pool(const PrivateRecords& records, const PublicRecords& pool, int classes, int teachers,
                   const Secret& secret, const Context& context);

}  // namespace pate
