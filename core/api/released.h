#pragma once

#include "api/request.h"
#include "model/model.h"
#include "privacy/guarantee.h"

// The jobs that use a release. They touch no private data.
namespace pate {

struct Predicted {
  Classes classes;
  Predictions predictions;
};

// jobs::kPredict
Predicted predict(const Request& request, const Context& context);

struct Verified {
  Guarantee guarantee;
  Verdict verdict;
};

// jobs::kVerify
Verified verify(const Request& request);

}  // namespace pate
