#include "native/commands/commands.h"
#include "native/commands/inputs.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "privacy/vote_analysis.h"

namespace pate {
namespace {

struct AnalyzeCommand {
  VoteFiles votes;
  std::string classes;
  std::optional<Mechanism> mechanism;
  double delta = Options().delta;
  int moments = kDefaultMoments;
  bool json = false;

  void add_flags(CLI::App& command) {
    votes.add_flags(command, "votes")->required();
    add_classes(command, classes)->required();
    add_delta(command, delta);
    command.add_option("--moments", moments, "The highest moment that the 2017 accountant tries")
        ->transform(whole_within(1, 1000))
        ->type_name("N")
        ->capture_default_str();
    add_mechanism(command, mechanism);
    command.get_option("--mechanism")->required();
    add_json(command, json);
    set_examples(command, {"pate analyze votes.npy --layout predictions --classes 10 \\",
                           "    --mechanism laplace --scale 20"});
  }

  void run() const {
    const VoteSum sum = votes.read(Classes::parse(classes));
    const int queries = sum.votes().queries();
    const VoteAnalysis analysis = analyze_votes(sum.votes(), mechanism.value(), delta, moments);
    Json paper{{"year", analysis.paper_year},
               {"data_independent", analysis.data_independent},
               {"data_dependent", analysis.data_dependent}};
    std::string dependent = concat("ε = ", analysis.data_dependent, " data-dependent (private)");
    if (analysis.expected_answers) {
      paper["expected_answers"] = *analysis.expected_answers;
      dependent += concat(", expecting ", decimals(*analysis.expected_answers, 1), " answers");
    }
    print_result(json,
                 {{"epsilon", analysis.epsilon},
                  {"delta", delta},
                  {"unit", sum.unit()},
                  {"queries", queries},
                  {"paper", paper}},
                 summary_line("Guarantee", concat("ε = ", brief(round_up(analysis.epsilon), 15),
                                                  ", δ = ", delta, ", per ", sum.unit(), ", with ",
                                                  counted(queries, "query", "queries"), " answered")) +
                     summary_line(concat(analysis.paper_year, " paper"),
                                  concat("ε = ", analysis.data_independent, " data-independent")) +
                     summary_line("", dependent) + summary_line("Which one", explain(analysis)));
  }
};

}  // namespace

void add_analyze_command(CLI::App& app) {
  add_command<AnalyzeCommand>(app, "analyze", "Show what answering votes would cost; spends nothing");
}

}  // namespace pate
