#pragma once

#include "formats/votes_file.h"

namespace pate {

// Adds up votes of disjoint teachers on the same queries. Refuses files for different pools, and files made
// from the same records, which would let one record vote twice.
class VoteSum {
 public:
  void add(VotesFile file);

  [[nodiscard]] const Votes& votes() const { return total_.value(); }
  [[nodiscard]] std::string_view unit() const;

  // Public: it is a flag of `teach`, or part of the shape of votes made elsewhere. Where teachers abstain the
  // shape does not tell it, and it must be `declared` (not 0).
  [[nodiscard]] int teachers(int declared = 0) const;

  void require_pool(std::string_view fingerprint, int rows) const;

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
