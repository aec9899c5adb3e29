#pragma once

#include <variant>

#include "base/images.h"
#include "base/table.h"

namespace pate {

using Records = std::variant<Images, Table>;

inline int count_of(const Records& records) {
  return std::visit([](const auto& rows) { return rows.count(); }, records);
}

inline Records select(const Records& records, std::span<const int> rows) {
  return std::visit([&](const auto& all) { return Records(all.select(rows)); }, records);
}

inline std::uint64_t fingerprint_of(const Records& records, int row) {
  const auto* images = std::get_if<Images>(&records);
  return fingerprint(images != nullptr ? bytes_of(images->image(row))
                                       : bytes_of(std::get<Table>(records).row(row)));
}

// Labelled records that only measure a model. They shape nothing in a release.
struct TestRecords {
  Records records;
  std::vector<int> labels;
  int rows_left_out = 0;  // for want of a label among the classes
};

}  // namespace pate
