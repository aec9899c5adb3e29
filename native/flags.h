#pragma once

#include <CLI/CLI.hpp>

#include "api/request.h"

namespace pate {

// Gives `command` a flag for each of the job's options. Once they are parsed, `run` gets them as a request.
void add_flags(CLI::App& command, Jobs job, void (*run)(const Request&));

}  // namespace pate
