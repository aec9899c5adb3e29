#pragma once

#include "data/public_records.h"
#include "learning/projection.h"

namespace pate {

// How a record becomes a model's input. It is made from public data, and applied to each record on its own.
struct Features {
  Encoder encoder;
  std::optional<Projection> projection{};

  [[nodiscard]] int width() const;
  [[nodiscard]] bool for_images() const { return std::holds_alternative<ImageEncoder>(encoder); }

  [[nodiscard]] Matrix of(const Records& records, std::span<const int> rows, const Context& context = {},
                          std::optional<std::uint64_t> jitter_seed = std::nullopt) const;
};

}  // namespace pate
