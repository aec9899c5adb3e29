#pragma once

#include "methods/recipe.h"
#include "methods/teachers/queries.h"

// The student sees public rows and noisy answers. Nothing here can name a private type.
namespace pate {

// One answered query.
struct Lesson {
  Query query;
  int label;
  RowVector shares;  // the noisy share of the votes for each class, adding up to 1; or just the label
  float noise;       // the deviation of each share, or 0 if there is just the label
};

Recipe image_student_recipe();

// Spreads the lessons over the whole pool, and trains the model that is released.
Student learn(const QuerySpace& space, std::span<const Lesson> lessons, const Classes& classes, Dice& dice,
              const Context& context);

// At most `count` pool rows, not yet `asked`, that a student of these lessons is least sure of.
std::vector<Query> least_sure(const QuerySpace& space, std::span<const Lesson> lessons, int classes,
                              int count, const std::vector<bool>& asked, Dice& dice);

}  // namespace pate
