#include "api/votes.h"
#include "data/privacy_file.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/input_files.h"
#include "native/output_folder.h"
#include "native/payment.h"

namespace pate {

void commands::label(const Request& request) {
  OutputFolder folder(request.text("out"), request.text("ledger"));
  const Console console;
  Prepared<Labelled> prepared = prepare_label(request, console.context());
  folder.reserve(prepared.bill().result_bytes);
  const auto [classes, labelling] =
      pay_and_execute(std::move(prepared), request, real_path(folder.path()), console.context());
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
