#pragma once

#include "methods/sample.h"

namespace pate {

Features features_for_gradients(const PublicSample& sample, Dice& dice, const Context& context);

}  // namespace pate
