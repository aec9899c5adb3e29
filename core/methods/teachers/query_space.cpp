#include "methods/teachers/query_space.h"

#include "methods/teachers/tuning.h"

namespace pate {

QuerySpace::QuerySpace(const PublicSample& sample, Dice& dice, const Context& context)
    : sample_(&sample),
      axes_(PrincipalAxes::of(sample.encoded, teachers_tuning::kAxesFound, dice, context)),
      features_{sample.pool->encoder} {
  const auto [count, whitening, intercept] =
      features_.for_images() ? teachers_tuning::kImageTeacherAxes : teachers_tuning::kTableAxes;
  points_ = features_.projection.emplace(axes_.projection(count, whitening, intercept))
                .apply(sample.encoded, context);
}

void QuerySpace::embed(int classes, Dice& dice, const Context& context) {
  using namespace teachers_tuning;
  const int kinds = std::max(classes, kLeastKinds);
  if (!features_.for_images() || classes > kMostClassesEmbedded || size() < kLeastRowsPerKind * kinds) return;
  context.progress("study", 0.4);
  embedding_.emplace(points_, kinds, dice, context);
}

bool QuerySpace::clusters_cleanly() const {
  return embedding_ && embedding_->looseness < teachers_tuning::kCleanLooseness;
}

}  // namespace pate
