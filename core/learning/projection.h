#pragma once

#include "base/context.h"
#include "learning/dice.h"
#include "learning/matrix.h"

namespace pate {

// An affine map, after which each row is scaled to length 1.
struct Projection {
  Matrix basis;  // inputs by padded outputs
  RowVector offset;

  [[nodiscard]] Matrix apply(const ConstView& rows) const;
  [[nodiscard]] Matrix apply(const Matrix& rows, const Context& context) const;
};

// The principal axes of some rows, longest first.
struct PrincipalAxes {
  RowVector mean;
  RowVector variances;
  Matrix axes;  // one a column

  static PrincipalAxes of(const Matrix& rows, int count, Dice& dice, const Context& context);

  // Centres, and divides each of the first `count` axes by its deviation to the power `whitening`. A
  // `constant` is one more output, relative to a typical row's length. It serves as an intercept, and keeps
  // the distance from the centre from being lost when rows are scaled to length 1.
  [[nodiscard]] Projection projection(int count, float whitening, float constant = 0) const;
};

// Only centres, and adds a constant: for when there are no rows to find axes in.
Projection centring(const RowVector& centre, float typical_squared_length, float constant);

}  // namespace pate
