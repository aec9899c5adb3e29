#include "model/features.h"

namespace pate {

int Features::width() const {
  if (projection) return static_cast<int>(projection->basis.cols());
  return std::visit([](const auto& chosen) { return chosen.width(); }, encoder);
}

Matrix Features::of(const Records& records, std::span<const int> rows, const Context& context,
                    std::optional<std::uint64_t> jitter_seed) const {
  Matrix features(rows.size(), width());
  context.for_blocks(row_count(features), 96, [&](int first, int size) {
    const auto block = rows.subspan(first, size);
    const Matrix encoded =
        for_images() ? std::get<ImageEncoder>(encoder).encode(std::get<Images>(records), block, jitter_seed)
                     : std::get<TableEncoder>(encoder).encode(std::get<Table>(records), block);
    features.middleRows(first, size) = projection ? projection->apply(encoded) : encoded;
  });
  return features;
}

}  // namespace pate
