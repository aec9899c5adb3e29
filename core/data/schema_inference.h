#pragma once

#include "base/message.h"
#include "base/schema.h"
#include "data/file_spelling.h"
#include "formats/array.h"

// These look across rows, so they are never given a private file.
namespace pate {

struct InferredSchema {
  Schema schema;
  std::vector<Message> left_out;  // each a column's name and the reason
};

// Columns are named in folded form and sorted, so that their order and letter case in the file do not matter.
InferredSchema infer_schema(std::string_view csv_text, const Reading& reading, const FileSpelling& spelling);
InferredSchema infer_schema(const Array& array, const Reading& reading = {});

}  // namespace pate
