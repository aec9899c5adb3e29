#include "base/limits.h"
#include "formats/privacy_file.h"
#include "native/commands/commands.h"
#include "native/commands/inputs.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/output_files.h"
#include "pipeline/labelling.h"

namespace pate {
namespace {

struct LabelCommand {
  VoteFiles votes;
  std::string classes;
  Options options;
  std::string out;
  LedgerChoice ledger;
  std::optional<std::uint64_t> seed;
  bool json = false;

  void add_flags(CLI::App& command) {
    votes.add_flags(command, "votes")->required();
    add_classes(command, classes)->required();
    add_epsilon(command, options.epsilon)->required();
    add_delta(command, options.delta);
    command.add_option("--queries", options.queries, "Spread the budget over this many rows")
        ->transform(whole_within(1, limits::kQueries))
        ->type_name("N");
    add_teachers(command, options.teachers, "The number of teachers behind counts, if it is public");
    command.add_option("--out", out, "Where to write; a new pate-out folder unless given")->type_name("DIR");
    add_mechanism(command, options.mechanism);
    add_ledger(command, ledger);
    add_seed(command, seed);
    add_json(command, json);
    set_examples(command, {"pate label votes.npy --layout predictions --classes 10  --epsilon 4"});
  }

  void run() const {
    validate(options);
    OutputFolder folder(out);
    const Console console;
    const Classes known = Classes::parse(classes);
    const VoteSum sum = votes.read(known);
    const Reservation reservation = reserve_labelling(options, sum);
    const Secret secret(seed);
    charge_ledgers(ledger, votes.sources(sum), "label",
                   Curator(reservation.budget, secret).guarantee(sum.unit(), {}), console.context());

    const Labelling labelling = label_votes(options, sum, secret, console.context());
    folder.publish({{"labels.csv", labels_csv(labelling.labels, known)},
                    {"privacy.json", write_guarantee(labelling.guarantee)}},
                   {});
    const int rows = sum.votes().queries();
    Json result = json_of(labelling.guarantee);
    result.update({{"rows", rows}, {"answered", labelling.answered}, {"release", folder.release().string()}});
    if (json && !labelling.guarantee.is_private())
      console.context().warn("This run is not private. " + explain(labelling.guarantee));
    print_result(json, result,
                 summary_line("Answered",
                              concat(with_commas(labelling.answered), " of ", counted(rows, "row"), ", with ",
                                     describe(labelling.mechanism),
                                     labelling.answered < rows ? ". The others have an empty label." : ".")) +
                     summary_of(labelling.guarantee) + summary_line("Release", folder.release().string()));
  }
};

}  // namespace

void add_label_command(CLI::App& app) {
  add_command<LabelCommand>(app, "label", "Turn votes into noisy labels, until the budget ends");
}

}  // namespace pate
