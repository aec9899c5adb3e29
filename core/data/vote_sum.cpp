#include "data/vote_sum.h"

#include "base/errors.h"
#include "base/limits.h"
#include "privacy/guarantee.h"

namespace pate {
namespace {

void require_disjoint(const Provenance& a, const Provenance& b, const Allowed& allowed) {
  if (a.format != b.format) {
    refuse("votes_formats",
           "they were made by different releases of pate, so their records cannot be compared. Teach the "
           "older one again");
  }
  if (a.pool != b.pool) refuse("votes_pools", "they hold votes on different public pools");
  if (a.unit != b.unit)
    refuse("votes_units", "one protects records and the other people; use the same {@group_by} for both");
  const bool are_other_shards =
      a.group_by == b.group_by && a.shard.count == b.shard.count && a.shard.index != b.shard.index;
  // A record's shard goes by its values, which may differ between two versions of a file.
  if (are_other_shards && (a.source == b.source || a.unit == unit::kPerson)) return;
  if (a.source == b.source)
    refuse("same_records", "they were made from the same records, which would then vote twice");
  if (allowed.overlap) return;
  if (share_records(a.sketch, b.sketch) || share_records(a.as_read, b.as_read))
    refuse("shared_records",
           "some records stand behind both, and would vote twice. Teach on files with none in common or, if "
           "their rows only look alike, say {@allow=overlap}");
  if (const std::int64_t shared = count_in_both(a.people, b.people); shared > 0)
    refuse("people_vote_twice",
           "both have {:#person|people} of the same id, who would vote twice. Keep each person at one site "
           "or, if the sites give different people the same ids, say {@allow=overlap}",
           shared);
}

// Other teachers give much the same votes on some queries, so only the whole can tell.
Sketch sketch_of_votes(std::uint64_t whole) {
  return {.rows = 1, .whole = whole, .threshold = whole, .sample = {{whole, 1}}};
}

}  // namespace

void VoteSum::add(VotesFile file, const Allowed& allowed) {
  const bool has_sketch = file.provenance && file.provenance->format > 1;
  const std::uint64_t whole = fingerprint(bytes_of(file.votes.raw()));
  Part part{file.name, file.provenance, has_sketch ? file.provenance->sketch : sketch_of_votes(whole), whole};
  for (const Part& earlier : parts_) {
    naming(say("both", "{} and {}", earlier.name, part.name), [&] {
      if (part.provenance && earlier.provenance) {
        require_disjoint(*part.provenance, *earlier.provenance, allowed);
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

bool VoteSum::is_of_format_1() const {
  return std::ranges::any_of(
      parts_, [](const Part& part) { return part.provenance && part.provenance->format == 1; });
}

void VoteSum::migrate(const PublicRecords& then, const PublicRecords& now) {
  require_pool_of_parts(then);
  const std::vector<int> rows = now.filled_rows();
  if (std::ssize(rows) != votes().queries()) return;
  std::vector<std::int32_t> counts(static_cast<std::size_t>(now.count()) * votes().classes());
  for (int query = 0; query < votes().queries(); ++query)
    std::ranges::copy(votes().raw(query), counts.begin() + std::ptrdiff_t{rows[query]} * votes().classes());
  total_ = Votes(std::move(counts), votes().classes());
  for (Part& part : parts_) {
    if (part.provenance)
      std::tie(part.provenance->format, part.provenance->pool) =
          std::pair(kVotesFormat, now.fingerprint(kVotesFormat));
  }
}

void VoteSum::require_made_with(const std::string& group_by, int teachers) const {
  if (!group_by.empty() && std::ranges::none_of(parts_, [&](const Part& part) {
        return part.provenance && part.provenance->group_by == fold(group_by);
      }))
    refuse("votes_not_grouped",
           "the votes were not taught with {@group_by} on {:q}, so they do not protect its people. Teach "
           "again with it",
           group_by);
  if (teachers > 0 && teachers != teachers_.value_or(teachers))
    refuse("other_teacher_count",
           "{@teachers} is {:,}, but the votes come from {:#teacher}. A table of predictions has one row for "
           "each teacher",
           teachers, *teachers_);
}

void VoteSum::require_pool_of_parts(const PublicRecords& pool) const {
  for (const Part& part : parts_) {
    if (part.provenance && part.provenance->pool != pool.fingerprint(part.provenance->format)) {
      refuse("other_pool",
             "{}: its votes are on another public pool than {@public}, or one read with another {@label}, "
             "{@ignore} or {@group_by}",
             part.name);
    }
  }
}

void VoteSum::require_pool(const PublicRecords& pool) const {
  require_pool_of_parts(pool);
  const int rows = pool.count();
  if (votes().queries() == rows) return;
  refuse("other_pool_size", "the votes are on {:#query|queries}, but the public pool has {:#row}",
         votes().queries(), rows);
}

}  // namespace pate
