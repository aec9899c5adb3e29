#pragma once

#include "learning/mlp.h"
#include "pipeline/private_records.h"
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

// The classic recipe's teachers are large, so each is trained, votes on `queries` and is dropped.
Votes classic_votes(const PrivateRecords& records, const Features& features, const Matrix& queries,
                    int classes, int count, const Secret& secret, const Context& context);

}  // namespace pate
