#include <iostream>

#include "native/commands/table.h"
#include "native/console.h"
#include "native/flags.h"
#include "native/wording.h"

namespace {

enum ExitStatus : std::uint8_t { kDone = 0, kFailed = 1, kBadInput = 2, kBudgetExhausted = 3 };

int complain(std::string_view message, ExitStatus status) {
  pate::tell(pate::concat("pate: ", message, message.ends_with('.') || message.ends_with('?') ? "" : "."));
  return status;
}

// The complaint that helps most, and whose help to read.
std::string explain_usage(const CLI::App& app, const CLI::ParseError& error) {
  const CLI::App* reached = &app;
  std::string name = "pate";
  while (!reached->get_subcommands().empty()) {
    reached = reached->get_subcommands().front();
    name += " " + reached->get_name();
  }
  std::string complaint = error.what();
  if (const auto unknown = app.remaining(true); !unknown.empty()) {
    complaint = pate::quote(unknown.front()) + " is not expected here";
  } else if (reached->get_require_subcommand_min() > 0) {
    std::vector<std::string> names;
    for (const CLI::App* choice : reached->get_subcommands({})) names.push_back(choice->get_name());
    complaint = name + " needs one of: " + pate::join(names);
  }
  return pate::concat(complaint, ". See ", name, " --help");
}

void set_examples(CLI::App& command, std::string_view lines) {
  std::string text = "Examples:\n  ";
  for (const char c : lines) text += c == '\n' ? "\n  " : std::string(1, c);
  command.footer(text);
}

void add_commands(CLI::App& app) {
  for (const pate::Command& command : pate::kCommands) {
    CLI::App& parent = command.parent.empty() ? app : *app.get_subcommand(std::string(command.parent));
    CLI::App& added = *parent.add_subcommand(std::string(command.name), std::string(command.summary));
    set_examples(added, command.examples);
    if (command.run == nullptr) {
      added.require_subcommand(1);
    } else {
      pate::add_flags(added, command.job, command.run);
    }
  }
}

int run_command_line(int argc, char** argv) {
  CLI::App app("Publish labels, models and statistics with differential privacy.", "pate");
  app.set_version_flag("--version", "pate " PATE_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(24);
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 206
  app.get_formatter()->right_column_width(55);
  app.get_formatter()->long_option_alignment_ratio(0.1F);
  app.get_formatter()->enable_footer_formatting(false);
#endif
  set_examples(app,
               "pate run --dataset mnist --epsilon 0.1\n"
               "pate run --private patients.csv --public new.csv --label outcome \\\n    --classes well,ill\n"
               "pate query count patients.csv --where outcome=ill --epsilon 0.5\n"
               "pate run --help");
  add_commands(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return complain(explain_usage(app, error), kBadInput);
  }
  if (!app.get_subcommands().empty()) return kDone;
  std::cerr << app.help();
  return kBadInput;
}

}  // namespace

int main(int argc, char** argv) {
  pate::stop_cleanly_on_signals();
  try {
    return run_command_line(argc, argv);
  } catch (const pate::InputError& error) {
    return complain(pate::in_words(error.message), kBadInput);
  } catch (const pate::BudgetError& error) {
    return complain(pate::in_words(error.message), kBudgetExhausted);
  } catch (const std::bad_alloc&) {
    return complain("there is not enough memory", kFailed);
  } catch (const std::system_error& error) {
    return error.code() == std::errc::broken_pipe ? kFailed : complain(error.what(), kFailed);
  } catch (const std::exception& error) {
    return complain(error.what(), kFailed);
  }
}
