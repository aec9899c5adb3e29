#pragma once

#include "formats/classes.h"
#include "formats/votes_file.h"
#include "pipeline/public_records.h"
#include "privacy/partition.h"

namespace pate {

// The labelled records that the guarantee protects. The student's code never includes this header.
struct PrivateRecords {
  Records records;
  std::vector<int> labels;
  std::vector<UnitId> units;                 // for each row
  std::vector<std::uint64_t> person_keys{};  // for each row, a fingerprint of its person's name
  bool by_person = false;
  int dropped_rows = 0;  // for a label outside the classes

  // Each row a unit of its own.
  static PrivateRecords of(Records records, std::vector<int> labels);

  [[nodiscard]] int count() const { return static_cast<int>(labels.size()); }
  [[nodiscard]] std::string_view unit() const;

  // The same for the same records in any order.
  [[nodiscard]] std::string fingerprint() const;

  // Keeps the units of one shard. A unit's shard follows from its own content, so separate processes agree.
  void keep(Shard shard);
  void keep(std::span<const int> rows);
};

// Reads each row by itself, the header, the public file and the flags. `labels` is for a separate file of
// labels, and may be null.
PrivateRecords read_private(Reader& reader, Reader* labels, const PublicRecords& pool, const Classes& classes,
                            const Reading& reading);
TestRecords read_test(Reader& reader, Reader* labels, const PublicRecords& pool, const Classes& classes,
                      Reading reading);

// Warns of a column that is mostly lost, such as M and F where the public file has male and female.
void check_columns_match(const PrivateRecords& secret_records, const PublicRecords& pool,
                         const Context& context);

// Public rows get no protection: warns when many are private rows too, and refuses when they are the same.
void check_overlap(const PrivateRecords& secret_records, const PublicRecords& pool, const Context& context);

}  // namespace pate
