#include "learning/graph.h"

#include "learning/kernels.h"

namespace pate {
namespace {

using Neighbour = SparseRows::Entry;

// Keeps `nearest` the most similar points so far, in falling order.
void keep_nearest(const float* similarities, int first, int count, int self, std::span<Neighbour> nearest) {
  using Run = Eigen::Array<float, 1, 2 * kColumnBlock>;
  for (int start = 0; start < count; start += Run::SizeAtCompileTime) {
    const int end = std::min(count, start + Run::SizeAtCompileTime);
    const bool whole = end - start == Run::SizeAtCompileTime;
    if (whole && Eigen::Map<const Run>(similarities + start).maxCoeff() <= nearest.back().value) continue;
    for (int at = start; at < end; ++at) {
      if (similarities[at] <= nearest.back().value || first + at == self) continue;
      std::size_t place = nearest.size() - 1;
      for (; place > 0 && nearest[place - 1].value < similarities[at]; --place)
        nearest[place] = nearest[place - 1];
      nearest[place] = {first + at, similarities[at]};
    }
  }
}

SparseRows nearest_neighbours(const Matrix& points, int neighbours, const Context& context) {
  constexpr int kColumns = 320;
  const int count = row_count(points);
  std::vector<Matrix> panels;
  for (int first = 0; first < count; first += kColumns) {
    panels.push_back(padded_transpose(points.middleRows(first, std::min(kColumns, count - first))));
  }
  SparseRows found;
  found.entries.assign(static_cast<std::size_t>(count) * neighbours, {0, -2});
  for (int point = 1; point <= count; ++point) found.starts.push_back(point * neighbours);
  context.for_blocks(count, 96, [&](int first, int size) {
    Matrix similarities(size, kColumns);
    for (int panel = 0; panel < std::ssize(panels); ++panel) {
      multiply(points.middleRows(first, size), panels[panel], similarities.leftCols(panels[panel].cols()));
      for (int row = 0; row < size; ++row) {
        keep_nearest(similarities.row(row).data(), panel * kColumns,
                     std::min(kColumns, count - panel * kColumns), first + row,
                     std::span(found.entries).subspan(found.starts[first + row], neighbours));
      }
    }
  });
  return found;
}

}  // namespace

NeighbourGraph::NeighbourGraph(const Matrix& points, int neighbours, const Context& context) {
  const int count = row_count(points);
  neighbours = std::min(neighbours, count - 1);
  SparseRows outward;
  if (neighbours > 0) outward = nearest_neighbours(points, neighbours, context);
  outward.starts.resize(count + 1);

  // Each point measures distance by its own farthest neighbour, so that dense and sparse regions weigh alike.
  for (std::size_t first = 0; first < outward.entries.size(); first += neighbours) {
    const auto edges = std::span(outward.entries).subspan(first, neighbours);
    const float farthest = std::max(1 - edges.back().value, 1e-6F);
    for (Neighbour& edge : edges) edge.value = std::exp(-4 * std::max(1 - edge.value, 0.0F) / farthest);
  }
  SparseRows inward;
  inward.assign_transposed(outward, count);

  std::vector<float> degrees(count);
  for (int point = 0; point < count; ++point) {
    for (const SparseRows* side : {&outward, &inward}) {
      for (const Neighbour& edge : side->row(point)) {
        weights_.entries.push_back(edge);
        degrees[point] += edge.value;
      }
    }
    weights_.end_row();
  }
  for (int point = 0; point < count; ++point) {
    for (int at = weights_.starts[point]; at < weights_.starts[point + 1]; ++at) {
      weights_.entries[at].value /= std::sqrt(degrees[point] * degrees[weights_.entries[at].column]);
    }
  }
}

void NeighbourGraph::step(const Matrix& current, float scale, float shift, float keep, Matrix& other,
                          const Context& context) const {
  context.for_blocks(weights_.rows(), 256, [&](int first, int size) {
    Matrix spread(size, current.cols());
    multiply(weights_, first, current, spread);
    auto rows = other.middleRows(first, size);
    rows = scale * (spread - shift * current.middleRows(first, size)) + keep * rows;
  });
}

// Subspace iteration with a Chebyshev filter, which damps everything from -1 up to the least value found so
// far.
Eigenpairs NeighbourGraph::smoothest(int count, Dice& dice, const Context& context) const {
  const Operator apply = [&](const Matrix& columns) {
    Matrix product = Matrix::Zero(columns.rows(), columns.cols());
    step(columns, 1, 0, 0, product, context);
    return product;
  };
  Eigenpairs pairs = random_subspace(weights_.rows(), padded(count + 8), dice);
  const int width = static_cast<int>(pairs.values.size());
  for (int round = 0; round < 4; ++round) {
    const float cut = std::clamp(pairs.values[width - 1], 0.0F, 0.999F);
    const float radius = (cut + 1) / 2;
    const float middle = cut - radius;
    // As high a degree as floats can bear: the smoothest function grows some hundred times.
    const int degree = std::min(static_cast<int>(7 / std::acosh((1 - middle) / radius)), 40);
    Matrix previous = pairs.vectors;
    Matrix current = previous;
    step(previous, 1 / radius, middle, 0, current, context);
    for (int power = 2; power <= degree; ++power) {
      step(current, 2 / radius, middle, -1, previous, context);
      previous.swap(current);
    }
    pairs = best_within(current, width, apply);
  }
  count = std::min(count, width);
  Matrix vectors = Matrix::Zero(weights_.rows(), padded(count));
  vectors.leftCols(count) = pairs.vectors.leftCols(count);
  return {pairs.values.head(count), vectors};
}

Matrix NeighbourGraph::diffuse(const Matrix& scores, int steps, float anchor, const Context& context) const {
  Matrix current = scores;
  for (int done = 0; done < steps; ++done) {
    Matrix next = scores;
    step(current, 1 - anchor, 0, anchor, next, context);
    current.swap(next);
  }
  return current;
}

}  // namespace pate
