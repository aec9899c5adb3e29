#include "audit/inversion.h"
#include "audit/mechanisms.h"
#include "audit/membership.h"
#include "base/limits.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/dataset.h"
#include "native/output_files.h"
#include "native/png_file.h"

namespace pate {
namespace {

// A name, then figures to the right of their columns.
std::string audit_row(std::string_view name, std::initializer_list<std::string> figures) {
  std::string line = concat(std::left, std::setw(22), name);
  for (const std::string& figure : figures) {
    const auto letters =
        std::count_if(figure.begin(), figure.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
    line += std::string(std::max<std::ptrdiff_t>(14 - letters, 1), ' ') + figure;
  }
  return line + '\n';
}

std::string_view title_of(Subject subject) {
  constexpr std::array<std::string_view, 4> kTitles{"Ordinary model", "Gradient, noise off",
                                                    "Gradient method", "PATE student"};
  return kTitles.at(static_cast<std::size_t>(subject));
}

struct AuditMechanismsCommand {
  MechanismAudit audit;
  std::string fault = "none";
  int threads = 0;
  bool json = false;

  void add_flags(CLI::App& command) {
    add_epsilon(command, audit.epsilon)->capture_default_str();
    add_delta(command, audit.delta);
    command.add_option("--trials", audit.trials, "Runs on each input; more give a closer bound")
        ->check(within(kFewestTrials, kMostTrials))
        ->type_name("N")
        ->capture_default_str();
    command.add_option("--confidence", audit.confidence, "That all the bounds hold at once")
        ->check(within(MechanismAudit::kLeastConfidence, MechanismAudit::kMostConfidence))
        ->type_name("P")
        ->capture_default_str();
    const std::vector<std::string> faults(kFaultNames.begin() + 1, kFaultNames.end());
    command.add_option("--fault", fault, "Break the noise, to see it caught: " + join(faults))
        ->type_name("NAME");
    add_threads(command, threads);
    add_json(command, json);
    set_examples(command, {"pate audit mechanisms", "pate audit mechanisms --epsilon 2 --trials 1000000",
                           "pate audit mechanisms --fault half-noise"});
  }

  void run() {
    audit.fault = fault_named(fault);
    Console console(threads);
    const std::vector<MechanismFinding> findings = audit_mechanisms(audit, console.context());
    console.finish();

    Json result{{"trials", audit.trials}, {"confidence", audit.confidence}, {"fault", fault}};
    std::string text = "\n" + audit_row("Mechanism", {"Claimed ε", "δ", "Lower bound"});
    std::vector<std::string> refuted;
    for (const MechanismFinding& finding : findings) {
      result["mechanisms"].push_back({{"name", finding.name},
                                      {"claimed_epsilon", finding.claim.epsilon},
                                      {"claimed_delta", finding.claim.delta},
                                      {"lower_bound", finding.lower_bound},
                                      {"refuted", finding.refutes_claim()}});
      text += audit_row(finding.name, {brief(finding.claim.epsilon), brief(finding.claim.delta),
                                       decimals(finding.lower_bound, 3)});
      if (finding.refutes_claim()) refuted.push_back(finding.name);
    }
    text += '\n' + summary_line(
                       "Method",
                       concat(with_commas(audit.trials),
                              " trials on each of two neighbouring inputs. All the bounds hold at once with ",
                              brief(100 * audit.confidence, 10), "% confidence."));
    if (audit.fault != Fault::kNone)
      text += summary_line("Fault", fault + ", planted in all but randomized response");
    if (refuted.empty()) text += summary_line("Result", "No lower bound passes its claim.");
    print_result(json, result, text);
    if (!refuted.empty()) throw std::runtime_error("the lower bound passes the claim for " + join(refuted));
  }
};

// What the two attacks on models share.
struct AttackFlags {
  std::string dataset = "mnist";
  Options options;
  int threads = 0;
  bool json = false;

  void add_flags(CLI::App& command) {
    command.add_option("--dataset", dataset, "mnist, or a folder of four IDX files named as MNIST's are")
        ->type_name("NAME")
        ->capture_default_str();
    add_epsilon(command, options.epsilon)->capture_default_str();
    add_delta(command, options.delta);
    add_threads(command, threads);
    add_json(command, json);
  }

  [[nodiscard]] std::pair<Job, PrivateRecords> read(const Context& context) const {
    constexpr int kPublicRows = 3000;  // each model studies them anew
    const Dataset found(dataset);
    Job job = found.job(options, Classes::parse("10"), {});
    job.pool = PublicRecords::of(
        std::get<Images>(job.pool.records).select(indices(std::min(job.pool.count(), kPublicRows))));
    PrivateRecords records = PrivateFiles{found.train_images, found.train_labels, {}, {}}.read_records(
        job.pool, job.classes, context);
    if (dataset != "mnist")
      context.warn(
          "An audit is for the data's holder. Its results have no guarantee, and no ledger is charged.");
    return {std::move(job), std::move(records)};
  }

  [[nodiscard]] Json result() const { return {{"epsilon", options.epsilon}, {"delta", options.delta}}; }
  [[nodiscard]] std::string guarantee() const {
    return concat("ε = ", options.epsilon, ", δ = ", options.delta);
  }
};

Json json_of(const Roc& roc) {
  Json points = Json::array();
  for (const RocPoint& point : roc) points.push_back({point.false_positives, point.true_positives});
  return points;
}

struct AuditMembershipCommand {
  AttackFlags flags;
  int members = Membership::kUsualMembers;

  void add_flags(CLI::App& command) {
    command.add_option("--members", members, "About how many images each model is trained on")
        ->check(within(Membership::kFewestMembers, limits::kRecords))
        ->type_name("N")
        ->capture_default_str();
    flags.add_flags(command);
    set_examples(command,
                 {"pate audit membership", "pate audit membership --epsilon 0.5 --members 2000 --json"});
  }

  void run() const {
    Console console(flags.threads);
    const auto [job, records] = flags.read(console.context());
    const Membership attack = audit_membership(job, records, members, console.context());
    console.finish();

    const double most_auc = area_under(attack.bound);
    const double most_found = true_positives_at(attack.bound, kFewFalsePositives);
    Json result = flags.result();
    result.update({{"members", attack.members}, {"non_members", attack.others}});
    result["bound"] = {
        {"auc", most_auc}, {"tpr_at_1_percent_fpr", most_found}, {"roc", json_of(attack.bound)}};
    std::string text = "\n" + audit_row("Model", {"Accuracy", "AUC (95%)", "Found at 1%"});
    for (const MembershipFinding& finding : attack.findings) {
      result[std::string(name_of(finding.subject))] = {{"auc", finding.auc},
                                                       {"auc_margin", finding.auc_margin},
                                                       {"tpr_at_1_percent_fpr", finding.true_positives},
                                                       {"test_accuracy", finding.accuracy.value()},
                                                       {"roc", json_of(finding.roc)}};
      text += audit_row(title_of(finding.subject),
                        {percent(finding.accuracy.value()),
                         concat(decimals(finding.auc, 3), " ±", decimals(finding.auc_margin, 3)),
                         percent(finding.true_positives)});
    }
    text += audit_row("Guessing", {"", decimals(0.5, 3), percent(kFewFalsePositives)});
    text += audit_row("Bound, if private", {"", decimals(most_auc, 3), percent(most_found)}) + '\n';
    text += summary_line("Attack", concat("Tell ", counted(attack.members, "training image"), " from ",
                                          with_commas(attack.others),
                                          " others. \"Found at 1%\" is the share of the training images "
                                          "named when 1% of the others are wrongly named."));
    text += summary_line("Private", "The gradient method and the student, at " + flags.guarantee() + ".");
    print_result(flags.json, result, text);
  }
};

struct AuditInversionCommand {
  using Run = std::vector<InversionFinding>;
  static constexpr int kRunsShown = 8;

  AttackFlags flags;
  int records = 10'000;
  int runs = 5;
  std::string out;

  void add_flags(CLI::App& command) {
    command.add_option("--records", records, "The most private images to hide the secret among")
        ->check(within(1, limits::kRecords))
        ->type_name("N")
        ->capture_default_str();
    command.add_option("--runs", runs, "Runs, each with a new secret and new noise")
        ->check(within(1, 10'000))
        ->type_name("N")
        ->capture_default_str();
    command.add_option("--out", out, "The PNG to write; a new inversion.png unless given")->type_name("FILE");
    flags.add_flags(command);
    set_examples(command,
                 {"pate audit inversion", "pate audit inversion --epsilon 8 --runs 20 --out leak.png"});
  }

  // Adds one model's figures over all runs to `result`, and returns its row of the table.
  static std::string summarize(std::span<const Run> all, std::size_t model, Json& result) {
    const Subject subject = all.front()[model].subject;
    Json& figures = result[std::string(name_of(subject))];
    const auto mean = [&](const char* name, const auto& figure_of) {
      double sum = 0;
      for (const Run& run : all) {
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

  [[nodiscard]] std::string explanation(int hidden_among) const {
    const double chance = kDecoys / 2.0 + 1;
    const double margin = 1.96 * std::sqrt(kDecoys * (kDecoys + 2) / 12.0 / runs);
    return summary_line("Attack",
                        concat("One secret picture is hidden among ", counted(hidden_among, "image"),
                               ", and redrawn from each model's confidence. Figures are means over ",
                               counted(runs, "run"), ".")) +
           summary_line("Ranks", concat("The secret's place among ", kDecoys,
                                        " decoys, by likeness to the redrawn picture, and in a line-up "
                                        "scored by the model. 1 is caught; chance is ",
                                        chance, " ±", decimals(std::min(margin, chance - 1), 0), " (95%).")) +
           summary_line("Private",
                        "The gradient method and the student, at " + flags.guarantee() +
                            ". A student never meets the secret, so the gradient method is the real test.") +
           summary_line("Features", "Pixels for the ordinary model; edge histograms for the others.") +
           summary_line("Pictures",
                        out + ", a run to a row: the secret, then each model in the order above.");
  }

  void run() {
    for (int number = 1; out.empty(); ++number) {
      const std::string name = number == 1 ? "inversion.png" : concat("inversion-", number, ".png");
      if (!fs::exists(name)) out = name;
    }
    require_new_file(out);
    Console console(flags.threads);
    auto [job, images] = flags.read(console.context());
    images.keep(indices(std::min(records, images.count())));

    std::vector<Run> all;
    Context overall = console.context();
    overall.progress = [&](std::string_view stage, double fraction) {
      console.context().progress(stage, (static_cast<double>(all.size()) + fraction) / runs);
    };
    std::vector<Picture> shown;
    for (Dice dice = fresh_dice(); std::ssize(all) < runs;) {
      const Picture secret = doodle(dice);
      all.push_back(audit_inversion(job, images, secret, overall));
      if (all.size() > kRunsShown) continue;
      shown.push_back(secret);
      for (const InversionFinding& finding : all.back()) shown.push_back(finding.recovered);
    }
    const std::size_t models = all.front().size();
    write_private_file(out, contact_sheet_png(images_of(shown), static_cast<int>(models) + 1, 5));
    console.finish();

    Json result = flags.result();
    result.update({{"records", images.count()}, {"runs", runs}, {"decoys", kDecoys}, {"png", out}});
    std::string text = "\n" + audit_row("Model", {"Accuracy", "Correlation", "Rank", "Line-up rank"});
    for (std::size_t model = 0; model < models; ++model) text += summarize(all, model, result);
    print_result(flags.json, result, text + '\n' + explanation(images.count()));
  }
};

}  // namespace

void add_audit_command(CLI::App& app) {
  CLI::App* audit =
      app.add_subcommand("audit", "Attack ordinary and private models, and test each mechanism's ε");
  audit->require_subcommand(1);
  set_examples(*audit, {"pate audit mechanisms", "pate audit membership", "pate audit inversion"});
  add_command<AuditMechanismsCommand>(*audit, "mechanisms",
                                      "Bound each mechanism's ε from below, by running it");
  add_command<AuditMembershipCommand>(*audit, "membership",
                                      "Tell from a model which images it was trained on");
  add_command<AuditInversionCommand>(*audit, "inversion",
                                     "Redraw a secret picture from the models trained on it");
}

}  // namespace pate
