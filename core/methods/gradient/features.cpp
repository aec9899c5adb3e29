#include "methods/gradient/features.h"

#include "methods/gradient/tuning.h"

namespace pate {

Features features_for_gradients(const PublicSample& sample, Dice& dice, const Context& context) {
  using namespace gradient_tuning;
  if (sample.size() == 0) {
    const auto& table = std::get<TableEncoder>(sample.pool->encoder);
    return {table,
            centring(table.middle(), static_cast<float>(table.schema().size()), kInterceptWithoutPool)};
  }
  const int count = sample.pool->holds_images() ? kImageAxes : kTableAxes;
  const PrincipalAxes axes = PrincipalAxes::of(sample.encoded, count, dice, context);
  return {sample.pool->encoder, axes.projection(count - 1, kWhitening, kIntercept)};
}

}  // namespace pate
