#pragma once

#include "formats/vote_sum.h"
#include "native/commands/flags.h"
#include "pipeline/private_records.h"

// The private files that a command reads, with the flags that name them.
namespace pate {

struct PrivateFiles {
  std::string records;
  std::string labels;
  std::string pool;
  Reading reading;

  void add_flags(CLI::App& command);
  [[nodiscard]] PublicRecords read_pool(const Context& context) const;
  [[nodiscard]] PrivateRecords read_records(const PublicRecords& public_records, const Classes& classes,
                                            const Context& context) const;
};

struct VoteFiles {
  std::vector<std::string> paths;
  std::optional<Layout> layout;

  CLI::Option* add_flags(CLI::App& command, const std::string& name);
  [[nodiscard]] VoteSum read(const Classes& classes) const;

  // The files whose ledgers pay: the records behind each votes file if they are on this machine, or else
  // itself.
  [[nodiscard]] std::vector<std::string> sources(const VoteSum& sum) const;
};

}  // namespace pate
