#include "pipeline/pool.h"

#include "learning/kernels.h"
#include "learning/kmeans.h"

namespace pate {
namespace {

Matrix project(const Projection& projection, const Matrix& rows, const Context& context) {
  Matrix projected(rows.rows(), projection.basis.cols());
  context.for_blocks(row_count(rows), 192, [&](int first, int size) {
    projected.middleRows(first, size) = projection.apply(rows.middleRows(first, size));
  });
  return projected;
}

int most_like(const Matrix& rows, const RowVector& point) {
  int row = 0;
  (rows * point.transpose()).maxCoeff(&row);
  return row;
}

// If the graph has about `kinds` well-separated parts, its smoothest functions are nearly constant on each.
// This is how far rows lie from that, as one minus the cosine to their cluster's centre.
float looseness(const Matrix& smoothest, int kinds, Dice& dice, const Context& context) {
  Matrix places = Matrix::Zero(smoothest.rows(), padded(kinds));
  places.leftCols(kinds) = smoothest.leftCols(kinds);
  normalize_rows(places);
  const Clusters clusters = k_means(places, kinds + kinds / 5, dice, context);
  const Matrix centres = select_rows(centres_of(clusters, places), clusters.member_of);
  return 1 - places.cwiseProduct(centres).rowwise().sum().mean();
}

}  // namespace

Pool::Pool(const PublicRecords& records, int classes, bool map, Dice& dice, const Context& context)
    : records_(&records), rows_(indices(records.count())), teacher_features_{records.encoder} {
  if (rows_.empty()) return;
  context.progress("study", 0);
  if (size() > kMostStudied) {
    dice.shuffle(rows_);
    rows_.resize(kMostStudied);
    std::sort(rows_.begin(), rows_.end());
  }
  const bool images = teacher_features_.for_images();
  encoded_ = teacher_features_.of(records.records, rows_, context);
  axes_ = PrincipalAxes::of(encoded_, 128, dice, context);
  teacher_features_.projection = images ? axes_.projection(64, 0.45F) : axes_.projection(127, 0.25F, 0.5F);
  points_ = project(*teacher_features_.projection, encoded_, context);
  context.progress("study", 0.4);
  if (map && images) draw_map(classes, dice, context);
  context.progress("study", 1);
}

void Pool::draw_map(int classes, Dice& dice, const Context& context) {
  constexpr int kMostClassesMapped = 128;
  const int kinds = std::max(classes, 10);
  if (classes > kMostClassesMapped || size() < 20 * kinds) return;
  graph_.emplace(points_, 8, context);
  context.progress("study", 0.8);
  map_ = graph_->smoothest(2 * kinds, dice, context).vectors;
  clusters_cleanly_ = looseness(map_, kinds, dice, context) < 0.018F;
  normalize_rows(map_);
}

Features Pool::student_features() const {
  if (!teacher_features_.for_images()) return teacher_features_;
  return {records_->encoder, axes_.projection(128, 0.25F)};
}

Matrix Pool::student_inputs(const Context& context) const {
  return project(student_features().projection.value(), encoded_, context);
}

Features Pool::gradient_features(Dice& dice, const Context& context) const {
  if (rows_.empty()) {
    const auto& table = std::get<TableEncoder>(records_->encoder);
    return {table, centring(table.middle(), static_cast<float>(table.schema.size()), 0.5F)};
  }
  const bool images = teacher_features_.for_images();
  const int count = images ? 448 : 255;
  const PrincipalAxes axes = PrincipalAxes::of(encoded_, count, dice, context);
  return {records_->encoder, axes.projection(count - 1, 0.7F, 0.25F)};
}

Query Pool::query_at(int row) const {
  return {row, points_.row(row), graph_ ? RowVector(map_.row(row)) : RowVector()};
}

Query Pool::query_like(const Records& records, int row) const {
  const RowVector point = teacher_features_.of(records, {&row, 1});
  Query query = query_at(most_like(points_, point));
  query.point = point;
  return query;
}

std::vector<Query> Pool::cluster_queries(int count, Dice& dice, const Context& context) const {
  const Matrix& places = clusters_cleanly_ ? map_ : points_;
  const Clusters clusters = k_means(places, count, dice, context);
  const Matrix points = centres_of(clusters, points_);
  const Matrix middles = graph_ ? centres_of(clusters, map_) : Matrix(clusters.count, 0);

  std::vector<Query> queries(clusters.count);
  std::vector<float> likeness(clusters.count, -2);
  std::vector<int> sizes(clusters.count);
  for (int row = 0; row < size(); ++row) {
    const int cluster = clusters.member_of[row];
    ++sizes[cluster];
    if (const float like = points_.row(row).dot(points.row(cluster)); like > likeness[cluster]) {
      likeness[cluster] = like;
      queries[cluster] = {row, points.row(cluster), middles.row(cluster)};
    }
  }
  const auto size_of = [&](const Query& query) { return sizes[clusters.member_of[query.row]]; };
  std::stable_sort(queries.begin(), queries.end(),
                   [&](const Query& a, const Query& b) { return size_of(a) > size_of(b); });
  return queries;
}

}  // namespace pate
