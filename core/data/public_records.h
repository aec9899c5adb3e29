#pragma once

#include "base/context.h"
#include "data/file_spelling.h"
#include "data/records.h"
#include "learning/image_encoder.h"
#include "learning/table_encoder.h"

namespace pate {

using Encoder = std::variant<ImageEncoder, TableEncoder>;

// The pool: unlabelled rows that get no protection, and everything that they tell of how to read the other
// files. With a schema in place of a public file there are no rows.
struct PublicRecords {
  Records records;
  Encoder encoder;
  FileSpelling spelling{};
  std::optional<PixelRange> pixel_range{};   // none if the pixels are bytes
  std::vector<std::string> names{};          // of all its columns, folded
  std::vector<std::uint64_t> person_keys{};  // rising
  std::vector<std::uint64_t> openings{};     // of its columns

  [[nodiscard]] int count() const { return count_of(records); }
  [[nodiscard]] bool holds_images() const { return std::holds_alternative<ImageEncoder>(encoder); }

  // All but its empty rows, which only keep their place.
  [[nodiscard]] std::vector<int> filled_rows() const;

  // As a votes file of this format version names the pool that it is for.
  [[nodiscard]] std::string fingerprint(int votes_format) const;

  static PublicRecords of(Images images);
};

// IDX, npy or CSV.
PublicRecords read_public(Reader& reader, const Reading& reading, const Context& context = {});
PublicRecords read_public_schema(Reader& reader, const Reading& reading);

// Rows for a model to label.
Records read_unlabelled(Reader& reader, const Encoder& encoder, const Reading& reading);

}  // namespace pate
