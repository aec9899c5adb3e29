#include "learning/descent.h"

#include "learning/backprop.h"

namespace pate {

std::vector<float> descend(Mlp& mlp, const Matrix& rows, const Matrix& targets, float reach) {
  constexpr float kMomentum = 0.9F;
  constexpr float kLongestStride = 40;  // with rows of length 1, a longer one could overshoot
  if (rows.rows() == 0) return {};
  const int steps = std::max(20, static_cast<int>(std::ceil(reach / kLongestStride)));
  const float rate = (1 - kMomentum) * reach / static_cast<float>(steps);

  Backprop backprop(mlp, row_count(rows), 0, false);
  const std::vector<int> batch = indices(row_count(rows));
  View parameters = mlp.layers.front().parameters();
  Matrix velocity = Matrix::Zero(parameters.rows(), parameters.cols());
  Matrix gradient = velocity;
  std::vector<float> losses;
  const Context alone;
  for (int step = 0; step < steps; ++step) {
    backprop.run(rows, targets, batch, 0, alone);
    backprop.gradient(0, 0, 0, gradient);
    velocity = kMomentum * velocity - rate * gradient;
    parameters += velocity;
    losses.push_back(backprop.loss() / static_cast<float>(rows.rows()));
  }
  return losses;
}

}  // namespace pate
