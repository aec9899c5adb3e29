#include "audit/mechanisms.h"
#include "native/commands/audit.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"

namespace pate {

void commands::audit_mechanisms(const Request& request) {
  const std::string fault = request.text("fault");
  const MechanismAudit audit{request.number("epsilon"), request.number("delta"), request.whole("trials"),
                             request.number("confidence"), fault_named(fault)};
  Console console(request.whole("threads"));
  const std::vector<MechanismFinding> findings = pate::audit_mechanisms(audit, console.context());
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
  text += '\n' +
          summary_line("Method",
                       concat(with_commas(audit.trials),
                              " trials on each of two neighbouring inputs. All the bounds hold at once with ",
                              brief(100 * audit.confidence, 10), "% confidence."));
  if (audit.fault != Fault::kNone)
    text += summary_line("Fault", fault + ", planted in all but randomized response");
  if (refuted.empty()) text += summary_line("Result", "No lower bound passes its claim.");
  print_result(request.flag("json"), result, text);
  if (!refuted.empty()) throw std::runtime_error("the lower bound passes the claim for " + join(refuted));
}

}  // namespace pate
