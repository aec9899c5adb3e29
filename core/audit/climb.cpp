#include "audit/climb.h"

namespace pate {
namespace {

// Brightness from 0 to 1.
using Drawing = Eigen::Array<float, kCanvasSide, kCanvasSide, Eigen::RowMajor>;

Picture picture_of(const Drawing& drawing) {
  Picture picture;
  for (int at = 0; at < drawing.size(); ++at)
    picture[at] =
        static_cast<std::uint8_t>(std::rint(std::min(std::max(drawing.data()[at], 0.0F), 1.0F) * 255));
  return picture;
}

// Soft spots of ink, which overlap to cover the picture evenly.
std::vector<Drawing> dabs() {
  constexpr int kSpacing = 2;
  const auto profile = [](int first) -> Eigen::Vector<float, kCanvasSide> {
    const auto pixels = Eigen::Array<float, kCanvasSide, 1>::LinSpaced(0, kCanvasSide - 1);
    const float centre = static_cast<float>(first) + (kSpacing - 1) / 2.0F;
    return (1 - (pixels - centre).abs() / float{kSpacing}).max(0.0F);
  };
  std::vector<Drawing> all;
  for (int top = 0; top < kCanvasSide; top += kSpacing) {
    for (int left = 0; left < kCanvasSide; left += kSpacing)
      all.emplace_back(profile(top) * profile(left).transpose());
  }
  return all;
}

// Tries each dab, lighter and darker, and adds them up by how much the score gains.
Drawing uphill(const Judge& judge, const Drawing& drawing, std::span<const Drawing> brush,
               const Context& context) {
  constexpr float kPressure = 0.3F;
  std::vector<float> gains(brush.size());
  context.for_blocks(static_cast<int>(brush.size()), 49, [&](int first, int size) {
    std::vector<Picture> tries;
    for (const Drawing& dab : brush.subspan(first, size)) {
      tries.push_back(picture_of(drawing + kPressure * dab));
      tries.push_back(picture_of(drawing - kPressure * dab));
    }
    const std::vector<float> scores = judge(tries);
    for (std::size_t dab = 0; 2 * dab < scores.size(); ++dab)
      gains[first + dab] = scores[2 * dab] - scores[2 * dab + 1];
  });
  Drawing slope = Drawing::Zero();
  for (std::size_t dab = 0; dab < brush.size(); ++dab) slope += gains[dab] * brush[dab];
  return slope;
}

}  // namespace

Picture climb(const Judge& judge, const Context& context) {
  constexpr int kSteps = 24;
  constexpr float kKept = 0.96F;  // ink fades unless the score keeps asking for it
  const std::vector<Drawing> brush = dabs();
  Drawing drawing = Drawing::Constant(0.3F);
  for (int step = 0; step < kSteps; ++step) {
    const float done = static_cast<float>(step) / kSteps;
    context.progress("climb", done);
    const Drawing slope = uphill(judge, drawing, brush, context);
    const float steepest = slope.abs().maxCoeff();
    if (steepest == 0) break;
    const float stride = std::lerp(0.5F, 0.25F, done);
    drawing = (kKept * drawing + stride / steepest * slope).max(0.0F).min(1.0F);
  }
  // Some features ignore brightness, and leave the picture dim.
  return picture_of(drawing / std::max(drawing.maxCoeff(), 1e-3F));
}

}  // namespace pate
