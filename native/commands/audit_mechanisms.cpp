#include "audit/mechanisms.h"
#include "native/commands/audit.h"
#include "native/commands/summary.h"
#include "native/console.h"

namespace pate {
namespace {

struct AuditMechanismsCommand {
  MechanismAudit audit;
  std::string fault = "none";
  int threads = 0;
  bool json = false;

  void add_flags(CLI::App& command) {
    add_epsilon(command, audit.epsilon)->capture_default_str();
    add_delta(command, audit.delta);
    command.add_option("--trials", audit.trials, "Runs on each input; more give a closer bound")
        ->transform(whole_within(kFewestTrials, kMostTrials))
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

}  // namespace

void add_mechanisms_audit(CLI::App& audit) {
  add_command<AuditMechanismsCommand>(audit, "mechanisms",
                                      "Bound each mechanism's ε from below, by running it");
}

}  // namespace pate
