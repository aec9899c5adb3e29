#pragma once

#include <array>

#include "native/commands/flags.h"

namespace pate {

void add_run_command(CLI::App& app);
void add_plan_command(CLI::App& app);
void add_verify_command(CLI::App& app);
void add_predict_command(CLI::App& app);
void add_teach_command(CLI::App& app);
void add_label_command(CLI::App& app);
void add_analyze_command(CLI::App& app);
void add_survey_command(CLI::App& app);
void add_query_command(CLI::App& app);
void add_ledger_command(CLI::App& app);
void add_serve_command(CLI::App& app);
void add_audit_command(CLI::App& app);

// In the order that --help lists them.
inline constexpr std::array kCommands{
    add_run_command,   add_plan_command,   add_verify_command,  add_predict_command,
    add_teach_command, add_label_command,  add_analyze_command, add_survey_command,
    add_query_command, add_ledger_command, add_serve_command,   add_audit_command,
};

}  // namespace pate
