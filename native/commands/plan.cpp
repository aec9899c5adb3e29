#include "api/run.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"

namespace pate {

void commands::plan(const Request& request) {
  const auto [plan, cost] = plan_dry_run(request, Console().context());
  const Voting* voting = plan.voting();
  const auto* gradient = std::get_if<GradientPlan>(&plan.method);
  std::vector<std::string> warnings;
  for (const Message& warning : plan.warnings) warnings.push_back(in_words(warning));
  print_result(
      request.flag("json"),
      {{"epsilon", cost.epsilon},
       {"delta", cost.delta},
       {"method", plan.name()},
       {"teachers", voting != nullptr ? voting->teachers : 0},
       {"queries", voting != nullptr ? voting->queries : 0},
       {"mechanism", voting != nullptr ? Json(name_of(voting->mechanism.kind)) : Json()},
       {"scale", voting != nullptr ? voting->mechanism.scale : gradient->sigma},
       {"passes", gradient != nullptr ? gradient->passes : 0},
       {"warnings", warnings}},
      summary_line("Plan", in_words(describe(plan))) +
          summary_line("Assuming", concat(counted(request.whole("public_rows"), "public row"), " of ",
                                          request.text("data"), " (--public-rows, --data).")) +
          summary_line("Would cost",
                       concat("ε = ", cost.epsilon, ", δ = ", cost.delta, ". Nothing was spent.")));
}

}  // namespace pate
