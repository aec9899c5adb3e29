#pragma once

#include "api/prepared.h"
#include "wasm/js.h"

// The job that has been prepared and not yet executed. A module holds one, so there is no handle to delete.
namespace pate::js {

using Execute = std::function<val(Receipt, const Context&)>;

// Drops the job before it, and returns the new one's ticket, cost and warnings.
val hold(std::shared_ptr<Preparation> preparation, Execute execute);

template <typename Result, typename Convert>
val hold(Prepared<Result> given, Convert convert) {
  const auto prepared = std::make_shared<Prepared<Result>>(std::move(given));
  return hold(std::shared_ptr<Preparation>(prepared), [=](Receipt receipt, const Context& context) {
    return convert(std::move(*prepared).execute(std::move(receipt), context));
  });
}

// Frees the memory of a job that will not be executed.
void drop_held();

// For a caller who keeps the total: tells `onEvent` the cost, and executes the job that is held.
val announce_and_execute(const Fields& fields);

}  // namespace pate::js
