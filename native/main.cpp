#include <iostream>

#include "native/commands/commands.h"
#include "native/console.h"

namespace {

enum ExitStatus : std::uint8_t { kDone = 0, kFailed = 1, kBadInput = 2, kBudgetExhausted = 3 };

int complain(std::string_view message, ExitStatus status) {
  std::cerr << "pate: " << message << (message.ends_with('.') || message.ends_with('?') ? "\n" : ".\n");
  return status;
}

int run_command_line(int argc, char** argv) {
  CLI::App app("Publish labels, models and statistics from sensitive data, with differential privacy.",
               "pate");
  app.set_version_flag("--version", "pate " PATE_VERSION);
  app.require_subcommand(0, 1);
  pate::set_examples(app,
                     {"pate run --dataset mnist --epsilon 0.1",
                      "pate run --private patients.csv --public new.csv --label outcome --classes well,ill",
                      "pate query count patients.csv --where outcome=ill --epsilon 0.5", "pate run --help"});
  for (const auto add : pate::kCommands) add(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return complain(pate::concat(error.what(), ". See --help"), kBadInput);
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
    return complain(error.what(), kBadInput);
  } catch (const pate::BudgetError& error) {
    return complain(error.what(), kBudgetExhausted);
  } catch (const std::bad_alloc&) {
    return complain("there is not enough memory", kFailed);
  } catch (const std::exception& error) {
    return complain(error.what(), kFailed);
  }
}
