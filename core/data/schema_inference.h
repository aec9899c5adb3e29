#pragma once

#include "base/message.h"
#include "base/schema.h"
#include "formats/array.h"
#include "formats/cells.h"

// These look across rows, so they are never given a private file.
namespace pate {

struct InferredSchema {
  Schema schema;
  std::vector<Message> left_out;  // each a column's name and the reason
};

// The decimal mark and date order that most of the file's cells show. `wanted` finds the header.
Spelling spelling_of(std::string_view csv_text, std::span<const std::string> wanted = {});

// Columns are named in folded form and sorted, so that their order and letter case in the file do not matter.
InferredSchema infer_schema(std::string_view csv_text, std::span<const std::string> excluded,
                            Spelling spelling);
InferredSchema infer_schema(const Array& array, std::span<const std::string> excluded = {});

}  // namespace pate
