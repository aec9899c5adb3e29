#include "api/votes.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/output_files.h"

namespace pate {

void commands::teach(const Request& request) {
  const std::string out = request.text("out");
  require_new_file(out);
  Console console(request.whole("threads"));
  const auto [file, teachers, queries] = pate::teach(request, console.context());
  write_private_file(out, file);
  print_result(
      request.flag("json"),
      {{"teachers", teachers}, {"queries", queries}, {"votes", out}, {"seconds", console.finish()}},
      summary_line("Votes", concat(counted(teachers, "teacher"), " on ", counted(queries, "public row"),
                                   ", in ", out)) +
          summary_line("Private",
                       "These are raw votes, with no noise. Give them only to someone you trust to run "
                       "pate run --votes."));
}

}  // namespace pate
