#include "methods/teachers/queries.h"

#include "learning/kmeans.h"

namespace pate {

Query query_at(const QuerySpace& space, int row) {
  const SpectralEmbedding* embedding = space.embedding();
  return {row, space.points().row(row),
          embedding != nullptr ? RowVector(embedding->places.row(row)) : RowVector()};
}

Query query_like(const QuerySpace& space, const Records& records, int row) {
  const RowVector point = space.features().of(records, {&row, 1});
  int most_like = 0;
  (space.points() * point.transpose()).maxCoeff(&most_like);
  Query query = query_at(space, most_like);
  query.point = point;
  return query;
}

std::vector<Query> cluster_queries(const QuerySpace& space, int count, Dice& dice, const Context& context) {
  const SpectralEmbedding* embedding = space.embedding();
  const Clusters clusters =
      k_means(space.clusters_cleanly() ? embedding->places : space.points(), count, dice, context);
  const Matrix points = centres_of(clusters, space.points());
  const Matrix places =
      embedding != nullptr ? centres_of(clusters, embedding->places) : Matrix(clusters.count, 0);

  std::vector<Query> queries(clusters.count);
  std::vector<float> likeness(clusters.count, -2);
  std::vector<int> sizes(clusters.count);
  for (int row = 0; row < space.size(); ++row) {
    const int cluster = clusters.member_of[row];
    ++sizes[cluster];
    if (const float like = space.points().row(row).dot(points.row(cluster)); like > likeness[cluster]) {
      likeness[cluster] = like;
      queries[cluster] = {row, points.row(cluster), places.row(cluster)};
    }
  }
  const auto size_of = [&](const Query& query) { return sizes[clusters.member_of[query.row]]; };
  std::stable_sort(queries.begin(), queries.end(),
                   [&](const Query& a, const Query& b) { return size_of(a) > size_of(b); });
  return queries;
}

Matrix points_of(std::span<const Query> queries) {
  Matrix points(queries.size(), queries.empty() ? 0 : queries.front().point.size());
  for (int row = 0; row < points.rows(); ++row) points.row(row) = queries[row].point;
  return points;
}

}  // namespace pate
