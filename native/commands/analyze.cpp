#include "api/votes.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"

namespace pate {

void commands::analyze(const Request& request) {
  const auto [analysis, delta, unit, queries] = pate::analyze(request, Console().context());
  Json paper{{"year", analysis.paper_year},
             {"data_independent", analysis.data_independent},
             {"data_dependent", analysis.data_dependent}};
  std::string dependent = concat("ε = ", analysis.data_dependent, " data-dependent (private)");
  if (analysis.expected_answers) {
    paper["expected_answers"] = *analysis.expected_answers;
    dependent += concat(", expecting ", decimals(*analysis.expected_answers, 1), " answers");
  }
  print_result(request.flag("json"),
               {{"epsilon", analysis.epsilon},
                {"delta", delta},
                {"unit", unit},
                {"queries", queries},
                {"paper", paper}},
               summary_line("Guarantee",
                            concat("ε = ", brief(round_up(analysis.epsilon), 15), ", δ = ", delta, ", per ",
                                   unit, ", with ", counted(queries, "query", "queries"), " answered")) +
                   summary_line(concat(analysis.paper_year, " paper"),
                                concat("ε = ", analysis.data_independent, " data-independent")) +
                   summary_line("", dependent) + summary_line("Which one", in_words(explain(analysis))));
}

}  // namespace pate
