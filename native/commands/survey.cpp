#include "pipeline/survey.h"

#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/input_files.h"

namespace pate {
namespace {

struct SurveyCommand {
  bool randomizes = false;
  std::string path{};
  std::string column{};
  std::string classes{};
  double epsilon = RandomizedResponse::kTwoCoinEpsilon;
  LedgerChoice ledger{};
  bool json = false;

  void add_flags(CLI::App& command) {
    command.add_option("file", path, "CSV with one row a respondent")->type_name("FILE")->required();
    command.add_option("--column", column, "The column of answers")->type_name("COLUMN")->required();
    add_classes(command, classes)->required();
    add_epsilon(command, epsilon)
        ->description("ε, the same in both steps; ln 3 (the two coins) unless given");
    if (randomizes) add_ledger(command, ledger);
    add_json(command, json);
  }

  void run() const {
    const Classes known = Classes::parse(classes);
    const RandomizedResponse protocol(known.count(), epsilon);
    Reader reader = open_reader(path);
    const std::vector<int> answers = read_answers(reader, column, known);
    if (randomizes) {
      const Guarantee guarantee{epsilon, 0, std::string(unit::kRespondent), {}, {}, {}};
      const Console console;
      charge_ledgers(ledger, {&path, 1}, "survey randomize", guarantee, console.context());
      console.context().note(concat("Randomized at ε = ", round_up(epsilon),
                                    ". Who took part is not hidden. ", explain(guarantee)));
      const std::string csv = randomize_answers(answers, column, known, protocol, Secret());
      print_result(json, {{"epsilon", epsilon}, {"csv", json ? csv : ""}}, csv);
      return;
    }
    const std::vector<Interval> shares = estimate_shares(answers, known, protocol);
    Json result{{"epsilon", epsilon}, {"answers", answers.size()}};
    std::vector<std::pair<std::string, std::string>> lines;
    const std::string title = concat("From ", counted(std::ssize(answers), "answer"),
                                     " randomized at ε = ", round_up(epsilon), ":\n");
    for (int label = 0; label < known.count(); ++label) {
      const Interval& share = shares[label];
      result["shares"][known.name(label)] = {
          {"estimate", share.estimate}, {"low", share.low}, {"high", share.high}};
      lines.emplace_back(known.name(label), concat(percent(share.estimate), "  (95%: ", percent(share.low),
                                                   " to ", percent(share.high), ")"));
    }
    print_result(json, result, title + summary_lines(lines));
  }
};

}  // namespace

void add_survey_command(CLI::App& app) {
  constexpr std::string_view kRandomize =
      "pate survey randomize answers.csv --column smokes --classes yes,no > safe.csv";
  constexpr std::string_view kEstimate = "pate survey estimate safe.csv --column smokes --classes yes,no";
  CLI::App* survey = app.add_subcommand("survey", "Randomize answers, and estimate the true shares");
  survey->require_subcommand(1);
  set_examples(*survey, {kRandomize, kEstimate});
  add_command<SurveyCommand>(*survey, "randomize", "Print the column alone, with each answer randomized",
                             {.randomizes = true});
  add_command<SurveyCommand>(*survey, "estimate", "Estimate the true shares from randomized answers");
  set_examples(*survey->get_subcommand("randomize"), {kRandomize});
  set_examples(*survey->get_subcommand("estimate"), {kEstimate});
}

}  // namespace pate
