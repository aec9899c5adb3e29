#include "learning/division.h"

#include <algorithm>
#include <cmath>

namespace pate {

Division::Division(Mlp& mlp, int batch, int threads) : whole_(&mlp.layers.front()) {
  constexpr int kStep = 2 * kColumnBlock;
  const int width = padded(mlp.layers[0].outputs());
  const int parts = std::clamp(width / 64, 1, threads);
  double later_weights = 0;
  for (const Layer& layer : std::span(mlp.layers).subspan(1))
    later_weights += 1.0 * layer.inputs() * layer.outputs();

  // Part 0 takes fewer outputs, to make up for its later layers.
  const double head_start = later_weights / mlp.inputs();
  for (int part = 1; part < parts; ++part) {
    const double even = (width + head_start) * part / parts - head_start;
    starts_.push_back(std::max(starts_.back() + kStep, static_cast<int>(std::lround(even / kStep)) * kStep));
  }
  for (int part = 0; parts > 1 && part < parts; ++part) {
    const int size = (part + 1 < parts ? starts_[part + 1] : width) - starts_[part];
    pieces_.emplace_back(mlp.inputs(), size).parameters() =
        whole_->parameters().middleCols(starts_[part], size);
  }

  // Dividing the rows makes every thread read the later weights. That pays if they are fewer than the
  // activations.
  rows_at_once_ = later_weights < 1.0 * batch * width ? padded((batch + parts - 1) / parts) : batch;
}

void Division::join() {
  for (std::size_t part = 0; part < pieces_.size(); ++part)
    whole_->parameters().middleCols(starts_[part], pieces_[part].outputs()) = pieces_[part].parameters();
}

int Division::part_with(int output) const {
  return static_cast<int>(std::ranges::upper_bound(starts_, output) - starts_.begin()) - 1;
}

}  // namespace pate
