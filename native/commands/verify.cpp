#include "formats/privacy_file.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/input_files.h"

namespace pate {
namespace {

struct VerifyCommand {
  std::string path;
  bool json = false;

  void add_flags(CLI::App& command) {
    command.add_option("privacy.json", path, "The file from a release")->type_name("FILE")->required();
    add_json(command, json);
    set_examples(command, {"pate verify pate-out/release/privacy.json"});
  }

  void run() const {
    Reader reader = open_reader(path);
    const Guarantee guarantee = naming(path, [&] { return read_guarantee(reader); });
    const Verdict verdict = naming(path, [&] { return verify(guarantee); });
    Json result = json_of(guarantee);
    result.update({{"recomputed_epsilon", verdict.recomputed_epsilon}, {"holds", verdict.holds}});
    const std::string cost =
        concat("ε = ", brief(round_up(verdict.recomputed_epsilon), 15), " at δ = ", guarantee.delta);
    print_result(json, result,
                 summary_line("Recomputed", "The charges cost " + cost + ".") +
                     (verdict.holds ? summary_of(guarantee) : ""));
    if (!guarantee.is_private())
      throw std::runtime_error("this release is not private. " + explain(guarantee));
    if (!verdict.holds)
      throw std::runtime_error(
          concat("the file claims ε = ", guarantee.epsilon, ", but its charges cost ", cost));
  }
};

}  // namespace

void add_verify_command(CLI::App& app) {
  add_command<VerifyCommand>(app, "verify", "Recompute a release's guarantee from its charges");
}

}  // namespace pate
