#pragma once

#include "base/context.h"
#include "learning/subspace.h"

namespace pate {

// Joins each point to its nearest neighbours. Building it compares every pair of points.
class NeighbourGraph {
 public:
  // The points have length 1.
  NeighbourGraph(const Matrix& points, int neighbours, const Context& context);

  // The `count` smoothest functions on the graph. Points that it joins well get similar rows.
  [[nodiscard]] Eigenpairs smoothest(int count, Dice& dice, const Context& context) const;

  // Spreads each point's scores to its neighbours, `steps` times, keeping `anchor` of the first scores.
  [[nodiscard]] Matrix diffuse(const Matrix& scores, int steps, float anchor, const Context& context) const;

 private:
  // scale × (weights × current - shift × current) + keep × other
  void step(const Matrix& current, float scale, float shift, float keep, Matrix& other,
            const Context& context) const;

  SparseRows weights_;  // symmetric, and divided by the root of both ends' degrees
};

}  // namespace pate
