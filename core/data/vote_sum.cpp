#include "data/vote_sum.h"

#include "base/errors.h"
#include "base/limits.h"
#include "privacy/guarantee.h"

namespace pate {
namespace {

void require_disjoint(const Provenance& a, const Provenance& b) {
  if (a.format != b.format) {
    refuse("votes_formats",
           "they were made by different releases of pate, so their records cannot be compared. Teach the "
           "older one again");
  }
  if (a.pool != b.pool) refuse("votes_pools", "they hold votes on different public pools");
  if (a.unit != b.unit)
    refuse("votes_units", "one protects records and the other people; use the same {@group_by} for both");
  if (a.source == b.source &&
      (a.group_by != b.group_by || a.shard.count != b.shard.count || a.shard.index == b.shard.index)) {
    refuse("same_records", "they were made from the same records, which would then vote twice");
  }
}

}  // namespace

void VoteSum::add(VotesFile file) {
  Part part{file.name, file.provenance, fingerprint(bytes_of(file.votes.raw()))};
  for (const Part& earlier : parts_) {
    naming(say("both", "{} and {}", earlier.name, part.name), [&] {
      if (part.provenance && earlier.provenance) {
        require_disjoint(*part.provenance, *earlier.provenance);
      } else if (part.fingerprint == earlier.fingerprint) {
        refuse("same_votes", "they hold the same votes, which would then count twice");
      }
    });
  }
  parts_.push_back(std::move(part));
  teachers_ = teachers_ && file.teachers ? std::optional(*teachers_ + *file.teachers) : std::nullopt;
  require_range({"teacher_count", "the number of teachers"}, teachers_.value_or(0), 0, limits::kRecords);
  if (total_) {
    naming(file.name, [&] { total_->add(file.votes); });
  } else {
    total_ = std::move(file.votes);
  }
}

// One record changes one teacher, so the teacher is the unit that holds for any mix of files.
std::string_view VoteSum::unit() const {
  std::string_view found = unit::kTeacher;
  for (const Part& part : parts_) {
    if (!part.provenance) return unit::kTeacher;
    found = part.provenance->unit;
  }
  return found;
}

std::vector<std::string> VoteSum::record_paths() const {
  std::vector<std::string> paths;
  for (const Part& part : parts_) paths.push_back(part.provenance ? part.provenance->path : "");
  return paths;
}

void VoteSum::require_pool(const PublicRecords& pool) const {
  const int rows = pool.count();
  for (const Part& part : parts_) {
    if (part.provenance && part.provenance->pool != pool.fingerprint(part.provenance->format)) {
      refuse("other_pool",
             "{}: its votes are on another public pool than {@public}, or one read with another {@label}, "
             "{@ignore} or {@group_by}",
             part.name);
    }
  }
  if (votes().queries() == rows) return;
  refuse("other_pool_size", "the votes are on {:#query|queries}, but the public pool has {:#row}",
         votes().queries(), rows);
}

}  // namespace pate
