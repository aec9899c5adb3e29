#include <iostream>

#include "native/commands/commands.h"
#include "native/console.h"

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
  pate::set_examples(
      app, {"pate run --dataset mnist --epsilon 0.1",
            "pate run --private patients.csv --public new.csv --label outcome \\", "    --classes well,ill",
            "pate query count patients.csv --where outcome=ill --epsilon 0.5", "pate run --help"});
  for (const auto add : pate::kCommands) add(app);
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
    return complain(error.what(), kBadInput);
  } catch (const pate::BudgetError& error) {
    return complain(error.what(), kBudgetExhausted);
  } catch (const std::bad_alloc&) {
    return complain("there is not enough memory", kFailed);
  } catch (const std::exception& error) {
    return complain(error.what(), kFailed);
  }
}
