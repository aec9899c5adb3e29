#pragma once

#include "data/private_records.h"
#include "data/public_records.h"
#include "data/target.h"

// Reading the files that have labels: private and test. Each row is read by itself, the header, the public
// file and the user's word. `labels` is for a separate file of labels, and may be null.
namespace pate {

// With no `pool`, a table's columns are all those of its header that may be features, each cell typed by its
// own look, and an array of three or more dimensions holds images.
PrivateRecords read_private(Reader& reader, Reader* labels, const PublicRecords* pool, const Target& target,
                            const Reading& reading);

// The same from any source of rows, which holds the labels too.
PrivateRecords read_private(RowSource& rows, const PublicRecords* pool, const Target& target,
                            const Reading& reading);

TestRecords read_test(Reader& reader, Reader* labels, const PublicRecords& pool, const Classes& classes,
                      Reading reading);

}  // namespace pate
