#pragma once

#include <optional>

#include "data/classes.h"
#include "data/people.h"
#include "data/private_records.h"
#include "formats/reader.h"
#include "privacy/votes.h"

namespace pate {

inline constexpr int kVotesFormat = 2;

enum class Layout : std::uint8_t {
  kCounts,       // queries by classes
  kPredictions,  // teachers by queries
};

// Where votes came from. Only our own votes files record it.
struct Provenance {
  std::string unit;
  std::string pool;    // a fingerprint of the public rows
  std::string source;  // a fingerprint of the private records
  Shard shard;
  std::string group_by{};
  std::string path{};         // where the records lay, so that their ledger can be charged
  int format = kVotesFormat;  // each has its own fingerprints and shards
  Sketch sketch{};            // of the whole source; empty in format 1
  Sketch as_read{};           // the same, of the columns that were learnt from
  PersonKeys people{};        // in this shard
};

struct VotesFile {
  std::string name;
  Votes votes;
  std::optional<int> teachers;  // none for a table of counts, whose sums are private
  std::optional<Provenance> provenance;
};

std::string write_votes(const Votes& votes, int teachers, const Classes& classes,
                        const Provenance& provenance);

// Reads our own safetensors, or npy or CSV from other software, which needs a layout.
VotesFile read_votes(Reader& reader, const Classes& classes, std::optional<Layout> layout);

}  // namespace pate
