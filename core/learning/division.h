#pragma once

#include "learning/mlp.h"

namespace pate {

// How threads share the training of one network. The first layer is cut by its outputs, and part 0 also has
// all the later layers. Each piece lies in memory of its own: were they side by side, one core's prefetching
// would keep taking the other's weights, and two cores would be slower than one.
class Division {
 public:
  Division(Mlp& mlp, int batch, int threads);

  [[nodiscard]] int parts() const { return static_cast<int>(starts_.size()); }
  [[nodiscard]] int first_output(int part) const { return starts_[part]; }
  [[nodiscard]] int part_with(int output) const;

  // One part's outputs of the first layer.
  Layer& piece(int part) { return pieces_.empty() ? *whole_ : pieces_[part]; }

  // Copies the pieces back into the network.
  void join();

  // How many rows of a batch one task takes through the later layers.
  [[nodiscard]] int rows_at_once() const { return rows_at_once_; }

 private:
  Layer* whole_;
  std::vector<int> starts_{0};
  std::vector<Layer> pieces_;
  int rows_at_once_;
};

}  // namespace pate
