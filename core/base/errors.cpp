#include "base/errors.h"

namespace pate {

void refuse_range(const Message& what, double value, double low, double high) {
  refuse("out_of_range", "{} must be between {:.10} and {:.10}, not {:.10}", what, low, high, value);
}

void refuse_within(const Argument& source, const InputError& error) {
  refuse("within", "{}: {}", source, error.message);
}

}  // namespace pate
