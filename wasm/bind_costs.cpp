// What an ε and a δ come to.
#include "base/errors.h"
#include "pipeline/options.h"
#include "privacy/guarantee.h"
#include "privacy/ledger.h"
#include "wasm/js.h"

namespace pate::js {
namespace {

val add_up(const Request& request) {
  Ledger ledger;
  for (const Request& entry : request.parts("costs")) {
    const Cost cost{entry.number("epsilon"), entry.number("delta")};
    require_range("ε", cost.epsilon, 0, 1e15);
    require_range("δ", cost.delta, 0, 1);
    ledger.charge({{}, {}, entry.text("unit"), cost});
  }
  return list(ledger.units(), [&](const std::string& unit) {
    return object(
        {{"epsilon", ledger.spent(unit).epsilon}, {"delta", ledger.spent(unit).delta}, {"unit", unit}});
  });
}

val guess_rate(const Request& request) {
  const Options options{request.number("epsilon"), request.number("delta", Options().delta)};
  validate(options);
  return object({{"rate", best_guess_rate(options.epsilon, options.delta)}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(costs) {
  bind<add_up>("addUp");
  bind<guess_rate>("bestGuessRate");
}

}  // namespace pate::js
