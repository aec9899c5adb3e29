#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "formats/vote_sum.h"
#include "native/ledger_files.h"
#include "pipeline/options.h"
#include "pipeline/private_records.h"

// Flags that several commands share.
namespace pate {

void set_examples(CLI::App& command, std::initializer_list<std::string_view> lines);

// Adds a subcommand whose flags are the members of `Command`, and which calls Command::run().
template <typename Command>
void add_command(CLI::App& parent, const std::string& name, const std::string& summary,
                 Command initial = {}) {
  const auto state = std::make_shared<Command>(std::move(initial));
  CLI::App* command = parent.add_subcommand(name, summary);
  command->footer("");
  state->add_flags(*command);
  command->callback([state] { state->run(); });
}

// Unlike CLI::Range, it refuses NaN.
CLI::Validator within(double low, double high);

CLI::Option* add_epsilon(CLI::App& command, double& epsilon);
CLI::Option* add_delta(CLI::App& command, double& delta);
CLI::Option* add_classes(CLI::App& command, std::string& classes);
CLI::Option* add_teachers(CLI::App& command, int& teachers, const std::string& help);
void add_json(CLI::App& command, bool& json);
void add_threads(CLI::App& command, int& threads);
void add_seed(CLI::App& command, std::optional<std::uint64_t>& seed);
void add_mechanism(CLI::App& command, std::optional<Mechanism>& mechanism);
void add_planning(CLI::App& command, Options& options);
void add_ledger(CLI::App& command, LedgerChoice& ledger);
void add_decimal(CLI::App& command, DecimalMark& mark);
void add_spelling(CLI::App& command, Reading& reading);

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
};

}  // namespace pate
