#pragma once

#include "learning/graph.h"
#include "pipeline/public_records.h"

namespace pate {

// Something to ask the teachers.
struct Query {
  int row;          // the pool row that it is, or is most like
  RowVector point;  // in the teachers' features
  RowVector place;  // in the pool's map, if it has one
};

// What the public rows tell by themselves, at no cost in privacy.
class Pool {
 public:
  // Comparing all pairs is quadratic, so a larger pool is studied through a sample of this many rows.
  static constexpr int kMostStudied = 20'000;

  // `map` also builds the neighbour graph of a pool of images. `records` must outlive the pool.
  Pool(const PublicRecords& records, int classes, bool map, Dice& dice, const Context& context);

  [[nodiscard]] const PublicRecords& records() const { return *records_; }
  [[nodiscard]] int size() const { return static_cast<int>(rows_.size()); }

  // The studied rows. The matrices below, and Query::row, count along this list.
  [[nodiscard]] std::span<const int> rows() const { return rows_; }

  [[nodiscard]] const Features& teacher_features() const { return teacher_features_; }
  [[nodiscard]] const Matrix& points() const { return points_; }
  [[nodiscard]] Features student_features() const;
  [[nodiscard]] Matrix student_inputs(const Context& context) const;
  [[nodiscard]] Features gradient_features(Dice& dice, const Context& context) const;

  // Rows that the graph joins well lie close together in the map.
  [[nodiscard]] bool clusters_cleanly() const { return clusters_cleanly_; }
  [[nodiscard]] const NeighbourGraph& graph() const { return graph_.value(); }
  [[nodiscard]] const Matrix& map() const { return map_; }

  [[nodiscard]] Query query_at(int row) const;
  [[nodiscard]] Query query_like(const Records& records, int row) const;

  // The centres of at most `count` clusters, the largest first.
  [[nodiscard]] std::vector<Query> cluster_queries(int count, Dice& dice, const Context& context) const;

 private:
  void draw_map(int classes, Dice& dice, const Context& context);

  const PublicRecords* records_;
  std::vector<int> rows_;
  Matrix encoded_;
  PrincipalAxes axes_;
  Features teacher_features_;
  Matrix points_;
  std::optional<NeighbourGraph> graph_;
  Matrix map_;
  bool clusters_cleanly_ = false;
};

}  // namespace pate
