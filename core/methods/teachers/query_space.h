#pragma once

#include "methods/sample.h"
#include "methods/teachers/embedding.h"

namespace pate {

// The sampled public rows as teachers see them. Rows are counted along the sample.
class QuerySpace {
 public:
  // `sample` has rows, and must outlive this.
  QuerySpace(const PublicSample& sample, Dice& dice, const Context& context);

  // Adds a spectral embedding, if the rows are images and there are enough of them.
  void embed(int classes, Dice& dice, const Context& context);

  [[nodiscard]] const PublicSample& sample() const { return *sample_; }
  [[nodiscard]] int size() const { return sample_->size(); }
  [[nodiscard]] const PrincipalAxes& axes() const { return axes_; }
  [[nodiscard]] const Features& features() const { return features_; }
  [[nodiscard]] const Matrix& points() const { return points_; }

  // Null if there is none.
  [[nodiscard]] const SpectralEmbedding* embedding() const { return embedding_ ? &*embedding_ : nullptr; }
  [[nodiscard]] bool clusters_cleanly() const;

 private:
  const PublicSample* sample_;
  PrincipalAxes axes_;
  Features features_;
  Matrix points_;
  std::optional<SpectralEmbedding> embedding_;
};

}  // namespace pate
