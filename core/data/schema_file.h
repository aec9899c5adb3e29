#pragma once

#include "base/schema.h"
#include "formats/reader.h"

namespace pate {

// What a user writes for --schema: {"age": {"range": [17, 90]}, "sex": {"categories": ["f", "m"]}}
Schema read_user_schema(Reader& reader);

// The whole schema, as a model stores it.
std::string write_stored_schema(const Schema& schema);
Schema read_stored_schema(std::string_view text);

}  // namespace pate
