#pragma once

#include "audit/picture.h"
#include "base/context.h"

namespace pate {

// A score for each picture. May be called from several threads.
using Judge = std::function<std::vector<float>(std::span<const Picture>)>;

// Looks for the picture that `judge` scores highest. It sees scores alone, so it works on any model, whatever
// its features.
Picture climb(const Judge& judge, const Context& context);

}  // namespace pate
