#pragma once

#include "data/private_records.h"
#include "methods/recipe.h"

namespace pate {

// A model on the features of `like`, trained on the private records with no privacy. It must never be saved.
Model train_without_privacy(const Model& like, const Recipe& recipe, const PrivateRecords& records,
                            Dice& dice, const Context& context);

}  // namespace pate
