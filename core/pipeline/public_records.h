#pragma once

#include "formats/cells.h"
#include "formats/image_file.h"
#include "pipeline/features.h"

namespace pate {

// What the user says about the files.
struct Reading {
  std::string label = "label";  // the column of labels
  std::vector<std::string> ignore{};
  std::string group_by{};
  bool drop_other_labels = false;
  Spelling spelling{};
  std::optional<PixelRange> pixel_range{};
};

// Unlabelled rows that get no protection, and everything that they tell of how to read the other files.
// With a schema in place of a public file there are no rows.
struct PublicRecords {
  Records records;
  Encoder encoder;
  Spelling spelling{};
  char separator = ',';
  std::optional<PixelRange> pixel_range{};  // none if the pixels are bytes

  [[nodiscard]] int count() const { return count_of(records); }
  [[nodiscard]] std::string fingerprint() const;

  static PublicRecords of(Images images);
};

// IDX, npy or CSV.
PublicRecords read_public(Reader& reader, const Reading& reading, const Context& context = {});
PublicRecords read_public_schema(Reader& reader, const Reading& reading, const Context& context = {});

// Rows for a model to label.
Records read_unlabelled(Reader& reader, const Encoder& encoder, const Reading& reading);

// An array as the records that `encoder` takes.
Records records_from(Array array, const Encoder& encoder, PixelRange range);

}  // namespace pate
