#include "api/statistics.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"
#include "native/output_folder.h"
#include "native/payment.h"

namespace pate {

void commands::query(const Request& request) {
  const Console console;
  const Answered answered =
      pay_and_execute(prepare_query(request, console.context()), request, {}, console.context());
  const Question& question = answered.question;
  const Reply& reply = answered.reply;
  const std::string name(name_of(question.kind));

  Json result = json_of(answered.guarantee);
  std::vector<std::pair<std::string, std::string>> lines;
  if (reply.top) {
    result["value"] = question.classes.value().name(*reply.top);
    lines.emplace_back(name, question.classes.value().name(*reply.top));
  }
  for (int index = 0; index < std::ssize(reply.values); ++index) {
    const std::string heading = question.classes ? question.classes->name(index) : name;
    const auto set = [&](const char* key, double value) {
      const bool is_mean = question.kind == Question::Kind::kMean;
      (question.classes ? result[key][heading] : result[key]) =
          is_mean ? Json(value) : Json(std::llround(value));
      return brief(value, is_mean ? 6 : 15);
    };
    const Interval& interval = reply.values[index];
    const std::array shown{set("value", interval.estimate), set("low", interval.low),
                           set("high", interval.high)};
    lines.emplace_back(heading, concat(shown[0], "  (95%: ", shown[1], " to ", shown[2], ")"));
  }
  deliver(request.flag("json") ? to_text(result) + "\n"
                               : summary_lines(lines) + summary_of(answered.guarantee));
}

}  // namespace pate
