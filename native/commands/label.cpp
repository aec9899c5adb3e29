#include "api/votes.h"
#include "data/privacy_file.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/ledger_files.h"
#include "native/output_files.h"

namespace pate {

void commands::label(const Request& request) {
  OutputFolder folder(request.text("out"));
  const Console console;
  Prepared<Labelled> prepared = prepare_label(request, console.context());
  Receipt receipt = charge_ledgers(request, prepared.bill(), console.context());
  const auto [classes, labelling] = std::move(prepared).execute(std::move(receipt), console.context());
  folder.publish({{"labels.csv", labels_csv(labelling.labels, classes)},
                  {"privacy.json", write_guarantee(labelling.guarantee)}},
                 {});

  const auto rows = std::ssize(labelling.labels);
  Json result = json_of(labelling.guarantee);
  result.update({{"rows", rows}, {"answered", labelling.answered}, {"release", folder.release().string()}});
  warn_if_hidden_by_json(request, labelling.guarantee, console.context());
  print_result(request.flag("json"), result,
               summary_line("Answered",
                            concat(with_commas(labelling.answered), " of ", counted(rows, "row"), ", with ",
                                   in_words(describe(labelling.mechanism)),
                                   labelling.answered < rows ? ". The others have an empty label." : ".")) +
                   summary_of(labelling.guarantee) + summary_line("Release", folder.release().string()));
}

}  // namespace pate
