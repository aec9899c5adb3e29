#pragma once

#include <CLI/CLI.hpp>
#include <memory>

#include "formats/classes.h"
#include "native/ledger_files.h"
#include "pipeline/options.h"
#include "pipeline/public_records.h"

// Flags that several commands share.
namespace pate {

void set_examples(CLI::App& command, std::initializer_list<std::string_view> lines);

// An unset shell variable must not turn --group-by or --ledger off.
void refuse_empty_values(CLI::App& command);

// Adds a subcommand whose flags are the members of `Command`, and which calls Command::run().
template <typename Command>
void add_command(CLI::App& parent, const std::string& name, const std::string& summary,
                 Command initial = {}) {
  const auto state = std::make_shared<Command>(std::move(initial));
  CLI::App* command = parent.add_subcommand(name, summary);
  command->footer("");
  state->add_flags(*command);
  refuse_empty_values(*command);
  command->callback([state] { state->run(); });
}

// Unlike CLI::Range, it refuses NaN.
CLI::Validator within(double low, double high);

// For Option::transform(). Left to itself, CLI11 would read 010 as eight.
CLI::Validator whole_within(int low, int high);

CLI::Option* add_choice(CLI::App& command, const std::string& name, const std::vector<std::string>& choices,
                        const std::string& help, const std::function<void(const std::string&)>& take);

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

}  // namespace pate
