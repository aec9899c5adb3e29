#pragma once

#include "api/request.h"
#include "base/context.h"
#include "formats/json.h"
#include "native/text_layout.h"
#include "native/wording.h"
#include "privacy/guarantee.h"

// Pieces of the summaries that commands print.
namespace pate {

inline std::string summary_of(const Guarantee& guarantee) {
  if (!guarantee.is_private()) return summary_line("NOT PRIVATE", in_words(explain(guarantee)));
  return summary_line("Guarantee", concat("ε = ", brief(round_up(guarantee.epsilon), 15),
                                          ", δ = ", guarantee.delta, ", per ", guarantee.unit, ".")) +
         summary_line("", in_words(explain(guarantee)));
}

// The summary says so in capitals, but a program that reads JSON may not look.
inline void warn_if_hidden_by_json(const Request& request, const Guarantee& guarantee,
                                   const Context& context) {
  if (request.flag("json") && !guarantee.is_private())
    context.warn(say("not_private", "This run is not private. {}", explain(guarantee)));
}

inline Json json_of(const Guarantee& guarantee) {
  return {{"epsilon", guarantee.epsilon},
          {"delta", guarantee.delta},
          {"unit", guarantee.unit},
          {"private", guarantee.is_private()}};
}

}  // namespace pate
