#include "api/released.h"
#include "native/commands/commands.h"
#include "native/commands/summary.h"
#include "native/console.h"

namespace pate {

void commands::verify(const Request& request) {
  const auto [guarantee, verdict] = pate::verify(request);
  Json result = json_of(guarantee);
  result.update({{"recomputed_epsilon", verdict.recomputed_epsilon}, {"holds", verdict.holds}});
  const std::string cost =
      concat("ε = ", brief(round_up(verdict.recomputed_epsilon), 15), " at δ = ", guarantee.delta);
  print_result(request.flag("json"), result,
               summary_line("Recomputed", "The charges cost " + cost + ".") +
                   (verdict.holds ? summary_of(guarantee) : ""));
  if (!guarantee.is_private())
    throw std::runtime_error("this release is not private. " + in_words(explain(guarantee)));
  if (verdict.flaw) throw std::runtime_error("the file cannot be right: " + in_words(*verdict.flaw));
  if (!verdict.holds)
    throw std::runtime_error(
        concat("the file claims ε = ", guarantee.epsilon, ", but its charges cost ", cost));
}

}  // namespace pate
