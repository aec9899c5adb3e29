#pragma once

#include "learning/graph.h"

namespace pate {

// Places points by the smoothest functions on their neighbour graph, so that those which it joins well lie
// close together.
struct SpectralEmbedding {
  // The points have length 1, and are thought to be of about `kinds` kinds.
  SpectralEmbedding(const Matrix& points, int kinds, Dice& dice, const Context& context);

  NeighbourGraph graph;
  Matrix places;  // of length 1

  // If the graph has about `kinds` well-separated parts, its smoothest functions are nearly constant on each.
  // This is how far points lie from that: one minus the mean cosine to their cluster's centre.
  float looseness;
};

}  // namespace pate
