#include "native/commands/commands.h"
#include "native/console.h"
#include "native/input_files.h"
#include "native/web_server.h"

namespace pate {

void commands::serve(const Request& request) {
  serve_folder(installed("site"), request.whole("port"), [](const std::string& address) {
    print(address + "\n");
    tell("Open that address in a browser. Only this machine can reach it. Ctrl-C stops the server.");
  });
}

}  // namespace pate
