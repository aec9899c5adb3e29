#include "pipeline/run.h"

#include "native/commands/commands.h"
#include "native/commands/inputs.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/dataset.h"
#include "native/output_files.h"
#include "report/report.h"

namespace pate {
namespace {

std::string run_summary(const Job& job, const Outcome& outcome) {
  const Findings& findings = outcome.findings;
  std::string text;
  if (findings.score) {
    text +=
        summary_line("Accuracy", concat(percent(findings.score->accuracy, 2), " on ",
                                        counted(count_of(job.test.value().records), "test row"),
                                        " (majority class: ", percent(findings.score->majority_rate), ")"));
  }
  if (findings.baseline)
    text += summary_line("Baseline",
                         percent(findings.baseline->accuracy, 2) + " for the same model with no privacy");
  if (job.pool.count() > 0)
    text += summary_line("Labelled", counted(job.pool.count(), "public row") + ", which get no protection");
  text += summary_of(outcome.release.guarantee);
  if (job.options.classic) {
    const Charge& charge = outcome.release.guarantee.charges.front();
    text +=
        summary_line("", concat("The recipe is known as \"ε = ", 1 / charge.scale, "\", but one label costs ",
                                charge.sensitivity / charge.scale, " and all ", with_commas(charge.count),
                                " cost ", outcome.release.guarantee.epsilon, "."));
  }
  return text;
}

Json run_json(const Outcome& outcome) {
  const Findings& findings = outcome.findings;
  const auto accuracy = [](const std::optional<Score>& score) {
    return score ? Json(score->accuracy) : Json();
  };
  Json json = json_of(outcome.release.guarantee);
  json.update({{"method", outcome.release.guarantee.method},
               {"teachers", findings.plan.teachers},
               {"queries", findings.exchanges.size()},
               {"test_accuracy", accuracy(findings.score)},
               {"baseline_accuracy", accuracy(findings.baseline)}});
  return json;
}

struct RunCommand {
  std::string dataset;
  PrivateFiles files;
  VoteFiles votes;
  std::string schema;
  std::string classes;
  std::string test;
  std::string test_labels;
  std::string out;
  Options options;
  LedgerChoice ledger;
  std::optional<std::uint64_t> seed;
  int threads = 0;
  bool json = false;

  void add_flags(CLI::App& command) {
    CLI::Option* dataset_flag =
        command.add_option("--dataset", dataset, "mnist, or a folder of four IDX files named as MNIST's are")
            ->type_name("NAME");
    files.add_flags(command);
    command.add_option("--schema", schema, "Each column's range or categories, in place of --public")
        ->type_name("FILE")
        ->excludes("--public");
    votes.add_flags(command, "--votes")->excludes("--private")->excludes("--schema");
    add_classes(command, classes);
    CLI::Option* test_flag =
        command.add_option("--test", test, "Labelled rows to measure accuracy on")->type_name("FILE");
    command.add_option("--test-labels", test_labels, "Their labels, if in a file of their own")
        ->type_name("FILE")
        ->needs(test_flag);
    for (const char* other : {"--private", "--public", "--schema", "--votes", "--test", "--group-by"})
      dataset_flag->excludes(other);
    command.add_option("--out", out, "Where to write; a new pate-out folder unless given")->type_name("DIR");
    add_planning(command, options);
    command.add_flag("--baseline", options.baseline, "Also measure the same model trained with no privacy");
    add_ledger(command, ledger);
    add_threads(command, threads);
    add_seed(command, seed);
    add_json(command, json);
    set_examples(
        command,
        {"pate run --dataset mnist --epsilon 0.1", "pate run --dataset mnist --recipe classic",
         "pate run --private private.csv --public public.csv --label income \\", "    --classes '<=50K,>50K'",
         "pate run --private x.npy --private-labels y.npy --public pool.npy \\", "    --classes 10",
         "pate run --votes site-*.safetensors --public public.csv --classes yes,no"});
  }

  [[nodiscard]] Job read_job(const Context& context) const {
    if (files.records.empty() && votes.paths.empty())
      refuse("say what to learn from: --dataset mnist, --private FILE or --votes FILE");
    if (files.pool.empty() && schema.empty())
      refuse("give public rows with --public, or the columns' ranges with --schema");
    if (classes.empty())
      refuse("list the possible labels with --classes. They are never read from private data");
    const auto read_schema = [&] {
      Reader reader = open_reader(schema);
      return read_public_schema(reader, files.reading, context);
    };
    Job job{options, Classes::parse(classes), schema.empty() ? files.read_pool(context) : read_schema()};
    if (!test.empty()) {
      Reader reader = open_reader(test);
      auto labels = test_labels.empty() ? std::nullopt : std::optional(open_reader(test_labels));
      job.test = read_test(reader, labels ? &*labels : nullptr, job.pool, job.classes, files.reading);
    }
    return job;
  }

  void charge(const Reservation& reservation, std::span<const std::string> sources, std::string_view unit,
              const Context& context) const {
    const Curator unspent(reservation.budget, Secret(seed));
    if (dataset != "mnist" || ledger.is_given())
      charge_ledgers(ledger, sources, "run", unspent.guarantee(unit, {}), context);
  }

  [[nodiscard]] Outcome learn_from_votes(const Job& job, const Context& context) const {
    const VoteSum sum = votes.read(job.classes);
    check(job, sum);
    charge(reserve(job, &sum), votes.sources(sum), sum.unit(), context);
    return pate::run(job, sum, Secret(seed), context);
  }

  [[nodiscard]] Outcome learn_from_records(const Job& job, const Context& context) const {
    const PrivateRecords records = files.read_records(job.pool, job.classes, context);
    charge(reserve(job), {&files.records, 1}, records.unit(), context);
    return pate::run(job, records, Secret(seed), context);
  }

  [[nodiscard]] Job read_dataset() {
    const Dataset found(dataset);
    files.records = found.train_images;
    files.labels = found.train_labels;
    return found.job(options, Classes::parse(classes.empty() ? "10" : classes), files.reading);
  }

  void run() {
    validate(options);
    OutputFolder folder(out);
    Console console(threads);
    const Context& context = console.context();

    context.progress("read", 0);
    const Job job = dataset.empty() ? read_job(context) : read_dataset();
    const Outcome outcome =
        votes.paths.empty() ? learn_from_records(job, context) : learn_from_votes(job, context);
    context.progress("write", 0);
    folder.publish(files_of(outcome.release), {{"report.html", write_report(job, outcome)}});

    Json result = run_json(outcome);
    result["seconds"] = console.finish();
    result["release"] = folder.release().string();
    if (json && !outcome.release.guarantee.is_private())
      context.warn("This run is not private. " + explain(outcome.release.guarantee));
    print_result(
        json, result,
        concat(
            '\n', run_summary(job, outcome),
            summary_line("Time", decimals(result["seconds"]["total"], 1) + " s"),
            summary_line("Release", folder.release().string() + (outcome.release.guarantee.is_private()
                                                                     ? " (the guarantee covers this alone)"
                                                                     : "")),
            summary_line("Report", (folder.for_holder() / "report.html").string() + " (keep it private)")));
  }
};

}  // namespace

void add_run_command(CLI::App& app) {
  add_command<RunCommand>(app, "run", "Train a private model, and label the public rows");
}

}  // namespace pate
