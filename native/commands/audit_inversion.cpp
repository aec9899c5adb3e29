#include "audit/inversion.h"
#include "native/commands/audit.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/output_files.h"
#include "native/png_file.h"

namespace pate {
namespace {

using InversionRun = std::vector<InversionFinding>;
constexpr int kRunsShown = 8;

// Adds one model's figures over all runs to `result`, and returns its row of the table.
std::string summarize(std::span<const InversionRun> all, std::size_t model, Json& result) {
  const Subject subject = all.front()[model].subject;
  Json& figures = result[std::string(name_of(subject))];
  const auto mean = [&](const char* name, const auto& figure_of) {
    double sum = 0;
    for (const InversionRun& run : all) {
      const double figure = std::invoke(figure_of, run[model]);
      figures["runs"][name].push_back(figure);
      sum += figure;
    }
    return (figures[name] = sum / static_cast<double>(all.size())).template get<double>();
  };
  return audit_row(
      title_of(subject),
      {percent(mean("test_accuracy", [](const auto& finding) { return finding.accuracy.value(); })),
       decimals(mean("correlation", &InversionFinding::correlation), 2),
       decimals(mean("rank", &InversionFinding::rank), 1),
       decimals(mean("lineup_rank", &InversionFinding::lineup_rank), 1)});
}

std::string explain_inversion(const Job& job, int hidden_among, int runs, const std::string& out) {
  const double chance = kDecoys / 2.0 + 1;
  const double margin = 1.96 * std::sqrt(kDecoys * (kDecoys + 2) / 12.0 / runs);
  return summary_line("Attack", concat("One secret picture is hidden among ", counted(hidden_among, "image"),
                                       ", and redrawn from each model's confidence. Figures are means over ",
                                       counted(runs, "run"), ".")) +
         summary_line("Ranks", concat("The secret's place among ", kDecoys,
                                      " decoys, by likeness to the redrawn picture, and in a line-up "
                                      "scored by the model. 1 is caught; chance is ",
                                      chance, " ±", decimals(std::min(margin, chance - 1), 0), " (95%).")) +
         summary_line("Private",
                      "The gradient method and the student, at " + budget_of(job) +
                          ". A student never meets the secret, so the gradient method is the real test.") +
         summary_line("Features", "Pixels for the ordinary model; edge histograms for the others.") +
         summary_line("Pictures", out + ", a run to a row: the secret, then each model in the order above.");
}

}  // namespace

void commands::audit_inversion(const Request& request) {
  const int runs = request.whole("runs");
  const std::string out =
      request.has("out") ? request.text("out") : first_free_name("inversion", ".png").string();
  require_new_file(out);
  Console console(request.whole("threads"));
  auto [job, images] = read_attacked(request, console.context());
  images.keep(indices(std::min(request.whole("records"), images.count())));

  std::vector<InversionRun> all;
  Context overall = console.context();
  overall.progress = [&](std::string_view stage, double fraction) {
    console.context().progress(stage, (static_cast<double>(all.size()) + fraction) / runs);
  };
  std::vector<Picture> shown;
  for (Dice dice = fresh_dice(); std::ssize(all) < runs;) {
    const Picture secret = doodle(dice);
    all.push_back(pate::audit_inversion(job, images, secret, overall));
    if (all.size() > kRunsShown) continue;
    shown.push_back(secret);
    for (const InversionFinding& finding : all.back()) shown.push_back(finding.recovered);
  }
  const std::size_t models = all.front().size();
  write_private_file(out, contact_sheet_png(images_of(shown), static_cast<int>(models) + 1, 5));
  console.finish();

  Json result{{"epsilon", job.settings.epsilon}, {"delta", job.settings.delta}};
  result.update({{"records", images.count()}, {"runs", runs}, {"decoys", kDecoys}, {"png", out}});
  std::string text = "\n" + audit_row("Model", {"Accuracy", "Correlation", "Rank", "Line-up rank"});
  for (std::size_t model = 0; model < models; ++model) text += summarize(all, model, result);
  print_result(request.flag("json"), result, text + '\n' + explain_inversion(job, images.count(), runs, out));
}

}  // namespace pate
