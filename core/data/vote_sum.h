#pragma once

#include "data/public_records.h"
#include "data/votes_file.h"

namespace pate {

// Adds up votes of disjoint teachers on the same queries. Refuses files for different pools, and files made
// from the same records, which would let one record vote twice.
class VoteSum {
 public:
  void add(VotesFile file, const Allowed& allowed = {});

  [[nodiscard]] const Votes& votes() const { return total_.value(); }
  [[nodiscard]] std::string_view unit() const;

  // The number of teachers where it is public: `declared` (not 0), given when teaching, or the shape of a
  // table of predictions. The sums of a table of counts are not, since a teacher may abstain.
  [[nodiscard]] std::optional<int> teachers(int declared = 0) const {
    return declared > 0 ? declared : teachers_;
  }

  struct Part {
    std::string name;
    std::optional<Provenance> provenance;
    Sketch sketch;  // of the records behind it or, if it does not say, of its votes
    std::uint64_t fingerprint;
  };

  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
  [[nodiscard]] bool is_of_format_1() const;

  // Format 1 knew a table by other rules, and passed over its empty rows. `then` is the same file, read so.
  void migrate(const PublicRecords& then, const PublicRecords& now);

  void require_pool(const PublicRecords& pool) const;

  // Refuses a claim about the votes that their files contradict. Empty and 0 claim nothing.
  void require_made_with(const std::string& group_by, int teachers) const;

 private:
  void require_pool_of_parts(const PublicRecords& pool) const;

  std::optional<Votes> total_;
  std::optional<int> teachers_ = 0;
  std::vector<Part> parts_;
};

}  // namespace pate
