// What an ε and a δ come to.
#include "base/errors.h"
#include "methods/settings.h"
#include "privacy/guarantee.h"
#include "privacy/ledger.h"
#include "wasm/js.h"

namespace pate::js {
namespace {

val add_up(const Fields& fields) {
  Ledger ledger;
  for (const Fields& entry :
       fields.each("costs", [](const Fields&list, const char*at) { return list.part(at); })) {
    const Cost cost{entry.number("epsilon"), entry.number("delta")};
    require_range({"any_epsilon", "ε"}, cost.epsilon, 0, 1e15);
    require_range({"any_delta", "δ"}, cost.delta, 0, 1);
    ledger.charge({{}, {}, {entry.text("unit")}, cost});
  }
  return totals_out(ledger);
}

val guess_rate(const Fields& fields) {
  const Cost cost{fields.number("epsilon"), fields.number("delta", Settings().delta)};
  require_epsilon(cost.epsilon);
  require_delta(cost.delta);
  return object({{"rate", best_guess_rate(cost.epsilon, cost.delta)}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(costs) {
  bind<add_up>("addUp", {"costs"});
  bind<guess_rate>("bestGuessRate", {"epsilon", "delta"});
}

}  // namespace pate::js
