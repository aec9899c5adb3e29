#include "api/statistics.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/ledger_files.h"

namespace pate {

void commands::randomize(const Request& request) {
  const Console console;
  Prepared<Randomized> prepared = prepare_survey(request, console.context());
  Receipt receipt = charge_ledgers(request, prepared.bill(), console.context());
  const auto [csv, guarantee] = std::move(prepared).execute(std::move(receipt), console.context());
  console.context().note(say("randomized", "Randomized at ε = {}. Who took part is not hidden. {}",
                             round_up(guarantee.epsilon), explain(guarantee)));
  const bool json = request.flag("json");
  print_result(json, {{"epsilon", guarantee.epsilon}, {"csv", json ? csv : ""}}, csv);
}

void commands::estimate(const Request& request) {
  const auto [classes, shares, answers, epsilon] = estimate_survey(request);
  Json result{{"epsilon", epsilon}, {"answers", answers}};
  std::vector<std::pair<std::string, std::string>> lines;
  const std::string title =
      concat("From ", counted(answers, "answer"), " randomized at ε = ", round_up(epsilon), ":\n");
  for (int label = 0; label < classes.count(); ++label) {
    const Interval& share = shares[label];
    result["shares"][classes.name(label)] = {
        {"estimate", share.estimate}, {"low", share.low}, {"high", share.high}};
    lines.emplace_back(classes.name(label), concat(percent(share.estimate), "  (95%: ", percent(share.low),
                                                   " to ", percent(share.high), ")"));
  }
  print_result(request.flag("json"), result, title + summary_lines(lines));
}

}  // namespace pate
