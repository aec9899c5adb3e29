#pragma once

#include "data/records.h"
#include "data/sketch.h"
#include "data/table_builder.h"
#include "privacy/partition.h"

namespace pate {

// Part `index` (from 0) of `count` disjoint parts of one source.
struct Shard {
  int index = 0;
  int count = 1;
};

// The labelled records that the guarantee protects. The student's code never includes this header.
struct PrivateRecords {
  Records records;
  std::vector<int> labels{};                 // for each row, if the target is classes
  std::vector<UnitId> units{};               // for each row
  std::vector<double> values{};              // for each row, if the target is a number
  std::vector<std::uint64_t> person_keys{};  // for each row, a fingerprint of its person's name
  Words words{};
  bool by_person = false;
  int dropped_rows = 0;  // for a label outside the classes
  int unlabelled_rows = 0;
  std::vector<std::string> names{};  // of all the file's columns, folded
  Sketch sketch{};

  // Each row a unit of its own.
  static PrivateRecords of(Records records, std::vector<int> labels);

  [[nodiscard]] int count() const { return static_cast<int>(units.size()); }
  [[nodiscard]] std::string_view unit() const;

  // The same for the same records in any order.
  [[nodiscard]] std::string fingerprint() const;

  // Of the rows as they were read, whatever other columns their file had.
  [[nodiscard]] Sketch sketch_as_read() const;

  // Keeps the units of one shard. A unit's shard follows from its own content, so separate processes agree.
  void keep(Shard shard);
  void keep(std::span<const int> rows);
};

}  // namespace pate
