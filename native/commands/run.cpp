#include "api/run.h"

#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/input_files.h"
#include "native/output_folder.h"
#include "native/payment.h"
#include "report/report.h"

namespace pate {
namespace {

std::string run_summary(const Job& job, const Outcome& outcome) {
  const Findings& findings = outcome.findings;
  std::string text;
  if (findings.score) {
    text += summary_line("Accuracy", concat(percent(findings.score->accuracy, 2), " on ",
                                            counted(count_of(job.test.value().records), "test row"),
                                            " (majority class: ", percent(findings.score->majority_rate),
                                            "). The guarantee does not cover this figure."));
  }
  if (findings.baseline)
    text += summary_line("Baseline",
                         percent(findings.baseline->accuracy, 2) + " for the same model with no privacy");
  if (job.pool.count() > 0)
    text += summary_line("Labelled", counted(job.pool.count(), "public row") + ", which get no protection");
  text += summary_of(outcome.release.guarantee);
  if (job.settings.classic) {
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
               {"teachers", findings.plan.voting() != nullptr ? findings.plan.voting()->teachers : 0},
               {"queries", findings.exchanges.size()},
               {"pool_looseness", findings.looseness ? Json(*findings.looseness) : Json()},
               {"test_accuracy", accuracy(findings.score)},
               {"baseline_accuracy", accuracy(findings.baseline)}});
  return json;
}

}  // namespace

void commands::run(const Request& request) {
  OutputFolder folder(request.text("out"), request.text("ledger"));
  Console console(request.whole("threads"));
  const Context& context = console.context();

  Prepared<Run> prepared = prepare_run(request, context);
  const bool is_recorded = !names_bundled_mnist(request) || request.has("ledger") || request.has("budget");
  folder.reserve(prepared.bill().result_bytes);
  const auto [job, outcome] =
      is_recorded ? pay_and_execute(std::move(prepared), request, real_path(folder.path()), context)
                  : std::move(prepared).execute(Receipt::without_ledger(), context);
  context.progress("write", 0);
  folder.publish(files_of(outcome.release), {{"report.html", write_report(*job, outcome, as_flag)}});

  Json result = run_json(outcome);
  result["seconds"] = console.finish();
  result["release"] = folder.release().string();
  warn_if_hidden_by_json(request, outcome.release.guarantee, context);
  print_result(
      request.flag("json"), result,
      concat('\n', run_summary(*job, outcome),
             summary_line("Time", decimals(result["seconds"]["total"], 1) + " s"),
             summary_line("Release", folder.release().string() + (outcome.release.guarantee.is_private()
                                                                      ? " (the guarantee covers this alone)"
                                                                      : "")),
             summary_line("Report", (folder.for_holder() / "report.html").string() + " (keep it private)")));
}

}  // namespace pate
