#include "learning/kmeans.h"

#include <numeric>

#include "learning/kernels.h"

namespace pate {
namespace {

// Greedy k-means++: of several points drawn by their distance from the centres so far, takes the one that
// brings all points nearest.
Matrix spread_out_centres(const Matrix& points, int count, Dice& dice) {
  constexpr int kCandidates = 6;
  const Matrix columns = padded_transpose(points);
  Eigen::ArrayXf distances = Eigen::ArrayXf::Constant(points.rows(), 2);
  Matrix similarities(kCandidates, columns.cols());
  std::vector<int> chosen;
  std::vector<float> running(points.rows());
  while (std::ssize(chosen) < count) {
    std::partial_sum(distances.begin(), distances.end(), running.begin());
    std::vector<int> candidates(kCandidates);
    for (int& candidate : candidates) {
      const auto place =
          std::lower_bound(running.begin(), running.end() - 1, dice.uniform() * running.back());
      candidate = static_cast<int>(place - running.begin());
    }
    multiply(select_rows(points, candidates), columns, similarities);
    const auto distances_with = [&](int candidate) {
      return distances.min(
          (1 - similarities.row(candidate).head(points.rows()).transpose().array()).max(0.0F));
    };
    std::vector<float> totals;
    for (int candidate = 0; candidate < kCandidates; ++candidate)
      totals.push_back(distances_with(candidate).sum());
    const auto best = static_cast<int>(std::min_element(totals.begin(), totals.end()) - totals.begin());
    distances = distances_with(best);
    chosen.push_back(candidates[best]);
  }
  return select_rows(points, chosen);
}

Clusters assign_to_nearest(const Matrix& points, const Matrix& centres, const Context& context) {
  Clusters clusters{nearest_of(points, centres, context)};
  std::vector<int> renumbered(centres.rows(), -1);
  for (int& cluster : clusters.member_of) {
    if (renumbered[cluster] < 0) renumbered[cluster] = clusters.count++;
    cluster = renumbered[cluster];
  }
  return clusters;
}

}  // namespace

std::vector<int> nearest_of(const Matrix& points, const Matrix& centres, const Context& context) {
  const Matrix columns = padded_transpose(centres);
  std::vector<int> nearest(points.rows());
  context.for_blocks(row_count(points), 192, [&](int first, int size) {
    Matrix similarities(size, columns.cols());
    multiply(points.middleRows(first, size), columns, similarities);
    const std::vector<int> block = row_argmax(similarities, row_count(centres));
    std::copy(block.begin(), block.end(), nearest.begin() + first);
  });
  return nearest;
}

Matrix centres_of(const Clusters& clusters, const Matrix& rows) {
  Matrix centres = Matrix::Zero(clusters.count, rows.cols());
  for (int row = 0; row < rows.rows(); ++row) centres.row(clusters.member_of[row]) += rows.row(row);
  normalize_rows(centres);
  return centres;
}

Clusters k_means(const Matrix& points, int count, Dice& dice, const Context& context) {
  if (count >= points.rows()) return {indices(row_count(points)), row_count(points)};
  Clusters clusters = assign_to_nearest(points, spread_out_centres(points, count, dice), context);
  for (int round = 0; round < 12; ++round) {
    clusters = assign_to_nearest(points, centres_of(clusters, points), context);
  }
  return clusters;
}

}  // namespace pate
