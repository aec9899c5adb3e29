#pragma once

#include "api/request.h"
#include "wasm/js.h"

namespace pate::js {

// A job's request from a binding's argument. Refuses any field that is not one of the job's options or among
// `others`.
Request request_of(Jobs job, const Fields& fields, std::vector<std::string> others = {});

}  // namespace pate::js
