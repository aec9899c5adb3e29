#include "native/commands/commands.h"
#include "native/console.h"
#include "native/input_files.h"
#include "native/web_server.h"

namespace pate {
namespace {

struct ServeCommand {
  int port = 0;

  void add_flags(CLI::App& command) {
    command.add_option("--port", port, "Any free port unless given")->type_name("N")->check(within(0, 65535));
    set_examples(command, {"pate serve", "pate serve --port 8080"});
  }

  void run() const {
    serve_folder(installed("site"), port, [](const std::string& address) {
      print(address + "\n");
      tell("Open that address in a browser. Only this machine can reach it. Ctrl-C stops the server.");
    });
  }
};

}  // namespace

void add_serve_command(CLI::App& app) {
  add_command<ServeCommand>(app, "serve", "Serve the web page on this machine");
}

}  // namespace pate
