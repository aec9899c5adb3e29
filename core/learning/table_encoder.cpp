#include "learning/table_encoder.h"

#include <algorithm>

namespace pate {
namespace {

int features_of(const Column& column) {
  const auto levels = column.kind == Column::Kind::kCategory ? column.categories.size() : column.knots.size();
  return static_cast<int>(levels) + 1 + (column.has_gaps ? 1 : 0);
}

void encode_number(const Column& column, float cell, float* features) {
  features[0] = TableEncoder::kScoreWeight * std::clamp((cell - column.mean) / column.deviation, -4.0F, 4.0F);
  const std::vector<float>& knots = column.knots;
  if (knots.empty()) return;
  std::size_t below = 0;
  for (std::size_t knot = 1; knot + 1 < knots.size(); ++knot) below += cell >= knots[knot] ? 1 : 0;
  const float share = std::clamp((cell - knots[below]) / (knots[below + 1] - knots[below]), 0.0F, 1.0F);
  features[1 + below] = TableEncoder::kKnotWeight * (1 - share);
  features[2 + below] = TableEncoder::kKnotWeight * share;
}

}  // namespace

int TableEncoder::width() const {
  int total = 0;
  for (const Column& column : schema) total += features_of(column);
  return padded(total);
}

Matrix TableEncoder::encode(const Table& table, std::span<const int> rows) const {
  Matrix encoded = Matrix::Zero(std::ssize(rows), width());
  for (int index = 0; index < encoded.rows(); ++index) {
    float* features = encoded.row(index).data();
    const float* cells = table.row(rows[index]).data();
    for (const Column& column : schema) {
      const float cell = *cells++;
      const bool is_category = column.kind == Column::Kind::kCategory;
      if (!std::isnan(cell)) {
        is_category ? void(features[static_cast<int>(cell)] = 1) : encode_number(column, cell, features);
      } else if (column.has_gaps || is_category) {
        features[features_of(column) - 1] = 1;
      } else {
        encode_number(column, column.mean, features);
      }
      features += features_of(column);
    }
  }
  return encoded;
}

RowVector TableEncoder::middle() const {
  constexpr int kSamples = 840;  // divides evenly among up to eight categories
  Table even{static_cast<int>(schema.size()), {}};
  for (int row = 0; row < kSamples; ++row) {
    const float place = (static_cast<float>(row) + 0.5F) / kSamples;
    for (const Column& column : schema) {
      const auto levels = static_cast<float>(column.categories.size());
      even.cells.push_back(column.kind == Column::Kind::kCategory ? std::floor(place * levels) : place);
    }
  }
  return encode(even, indices(kSamples)).colwise().mean();
}

}  // namespace pate
