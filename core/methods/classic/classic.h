#pragma once

#include "data/private_records.h"
#include "methods/classic/plan.h"
#include "methods/job.h"
#include "methods/recipe.h"

namespace pate {

Recipe classic_student_recipe();

// The student, and the noisy label of each public row that it learned from. The pool holds images.
std::pair<Student, std::vector<int>> train_classic(const Job& job, const ClassicPlan& plan,
                                                   const PrivateRecords& records, Curator& curator,
                                                   const Secret& secret, Dice& dice, const Context& context);

}  // namespace pate
