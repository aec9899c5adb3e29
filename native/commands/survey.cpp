#include "api/statistics.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/output_folder.h"
#include "native/payment.h"

namespace pate {

void commands::randomize(const Request& request) {
  const Console console;
  const auto [csv, guarantee] =
      pay_and_execute(prepare_survey(request, console.context()), request, {}, console.context());
  console.context().note(say("randomized", "Randomized at ε = {}. Who took part is not hidden. {}",
                             round_up(guarantee.epsilon), explain(guarantee)));
  deliver(request.flag("json") ? to_text({{"epsilon", guarantee.epsilon}, {"csv", csv}}) + "\n" : csv);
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
