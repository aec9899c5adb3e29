#pragma once

#include "data/public_records.h"
#include "data/votes_file.h"

namespace pate {

// Adds up votes of disjoint teachers on the same queries. Refuses files for different pools, and files made
// from the same records, which would let one record vote twice.
class VoteSum {
 public:
  void add(VotesFile file);

  [[nodiscard]] const Votes& votes() const { return total_.value(); }
  [[nodiscard]] std::string_view unit() const;

  // The number of teachers where it is public: `declared` (not 0), given when teaching, or the shape of a
  // table of predictions. The sums of a table of counts are not, since a teacher may abstain.
  [[nodiscard]] std::optional<int> teachers(int declared = 0) const {
    return declared > 0 ? declared : teachers_;
  }

  // For each file in turn, where its records lay; "" if it does not say.
  [[nodiscard]] std::vector<std::string> record_paths() const;

  void require_pool(const PublicRecords& pool) const;

 private:
  struct Part {
    std::string name;
    std::optional<Provenance> provenance;
    std::uint64_t fingerprint;
  };

  std::optional<Votes> total_;
  std::optional<int> teachers_ = 0;
  std::vector<Part> parts_;
};

}  // namespace pate
