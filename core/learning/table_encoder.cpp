#include "learning/table_encoder.h"

#include <algorithm>

namespace pate {
namespace {

int features_of(const Column& column) {
  const auto levels = column.kind == Column::Kind::kCategory ? column.categories.size() : column.knots.size();
  return static_cast<int>(levels) + 1 + (column.has_missing ? 1 : 0);
}

void encode_number(const Column& column, const TableWeights& weights, float place, float* features) {
  const float score = (place - column.mean) / column.deviation;
  features[0] = weights.score * std::clamp(score, -weights.score_limit, weights.score_limit);
  const std::vector<float>& knots = column.knots;
  if (knots.empty()) return;
  std::size_t below = 0;
  for (std::size_t knot = 1; knot + 1 < knots.size(); ++knot) below += place >= knots[knot] ? 1 : 0;
  const float share = std::clamp((place - knots[below]) / (knots[below + 1] - knots[below]), 0.0F, 1.0F);
  features[1 + below] = weights.knot * (1 - share);
  features[2 + below] = weights.knot * share;
}

}  // namespace

TableEncoder::TableEncoder(Schema schema, TableWeights weights)
    : schema_(std::move(schema)), weights_(weights) {
  for (const Column& column : schema_) {
    auto& places = categories_.emplace_back();
    for (int place = 0; place < std::ssize(column.categories); ++place)
      places.emplace(Cell::key_of(column.categories[place]), place);
  }
}

int TableEncoder::width() const {
  int total = 0;
  for (const Column& column : schema_) total += features_of(column);
  return padded(total);
}

float TableEncoder::place_of(Cell cell, int column) const {
  const Column& known = schema_[column];
  if (known.kind != Column::Kind::kCategory) {
    constexpr double kFarthest = 100;  // only so that a float can hold it
    return static_cast<float>(
        std::clamp((cell.value() - known.low) / (known.high - known.low), -kFarthest, kFarthest));
  }
  if (const auto found = categories_[column].find(cell.key()); found != categories_[column].end())
    return static_cast<float>(found->second);
  return cell.kind() == Cell::Kind::kMissing ? std::numeric_limits<float>::quiet_NaN()
                                             : static_cast<float>(known.categories.size());
}

void TableEncoder::encode_place(const Column& column, float place, float* features) const {
  const bool is_category = column.kind == Column::Kind::kCategory;
  if (std::isnan(place) && (column.has_missing || is_category)) {
    features[features_of(column) - 1] = 1;
  } else if (is_category) {
    features[static_cast<int>(place)] = 1;
  } else {
    encode_number(column, weights_, std::isnan(place) ? column.mean : place, features);
  }
}

Matrix TableEncoder::encode(const Table& table, std::span<const int> rows) const {
  Matrix encoded = Matrix::Zero(std::ssize(rows), width());
  for (int index = 0; index < encoded.rows(); ++index) {
    float* features = encoded.row(index).data();
    const std::span<const Cell> cells = table.row(rows[index]);
    for (int column = 0; column < std::ssize(schema_); ++column) {
      encode_place(schema_[column], place_of(cells[column], column), features);
      features += features_of(schema_[column]);
    }
  }
  return encoded;
}

RowVector TableEncoder::middle() const {
  constexpr int kSamples = 840;  // divides evenly among up to eight categories
  Matrix even = Matrix::Zero(kSamples, width());
  for (int row = 0; row < kSamples; ++row) {
    const float place = (static_cast<float>(row) + 0.5F) / kSamples;
    float* features = even.row(row).data();
    for (const Column& column : schema_) {
      const auto levels = static_cast<float>(column.categories.size());
      encode_place(column, column.kind == Column::Kind::kCategory ? std::floor(place * levels) : place,
                   features);
      features += features_of(column);
    }
  }
  return even.colwise().mean();
}

}  // namespace pate
