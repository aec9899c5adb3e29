#pragma once

#include "formats/json.h"
#include "native/text_layout.h"
#include "privacy/guarantee.h"

// Pieces of the summaries that commands print.
namespace pate {

inline std::string summary_of(const Guarantee& guarantee) {
  if (!guarantee.is_private()) return summary_line("NOT PRIVATE", explain(guarantee));
  return summary_line("Guarantee", concat("ε = ", brief(round_up(guarantee.epsilon), 15),
                                          ", δ = ", guarantee.delta, ", per ", guarantee.unit, ".")) +
         summary_line("", explain(guarantee));
}

inline Json json_of(const Guarantee& guarantee) {
  return {{"epsilon", guarantee.epsilon},
          {"delta", guarantee.delta},
          {"unit", guarantee.unit},
          {"private", guarantee.is_private()}};
}

}  // namespace pate
