#include "methods/teachers/embedding.h"

#include "learning/kernels.h"
#include "learning/kmeans.h"
#include "methods/teachers/tuning.h"

namespace pate {
namespace {

float looseness_of(const Matrix& smoothest, int kinds, Dice& dice, const Context& context) {
  Matrix places = Matrix::Zero(smoothest.rows(), padded(kinds));
  places.leftCols(kinds) = smoothest.leftCols(kinds);
  normalize_rows(places);
  const int spare = kinds / 5;  // some kinds split in two
  const Clusters clusters = k_means(places, kinds + spare, dice, context);
  const Matrix centres = select_rows(centres_of(clusters, places), clusters.member_of);
  return 1 - places.cwiseProduct(centres).rowwise().sum().mean();
}

}  // namespace

SpectralEmbedding::SpectralEmbedding(const Matrix& points, int kinds, Dice& dice, const Context& context)
    : graph(points, teachers_tuning::kNeighbours, context),
      places(graph.smoothest(teachers_tuning::kDimensionsPerKind * kinds, dice, context).vectors),
      looseness(looseness_of(places, kinds, dice, context)) {
  normalize_rows(places);
}

}  // namespace pate
