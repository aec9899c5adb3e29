#include "audit/picture.h"

namespace pate {
namespace {

void press_pen(Picture& picture, float x, float y) {
  constexpr float kPenRadius = 1.7F;
  for (int at = 0; at < std::ssize(picture); ++at) {
    const auto [row, column] = std::div(at, kCanvasSide);
    const float across = static_cast<float>(column) - x;
    const float down = static_cast<float>(row) - y;
    const float ink = std::clamp(kPenRadius - std::sqrt(across * across + down * down), 0.0F, 1.0F);
    picture[at] = std::max(picture[at], static_cast<std::uint8_t>(255 * ink));
  }
}

}  // namespace

Picture doodle(Dice& dice) {
  constexpr int kStrokes = 3;
  constexpr int kPresses = 30;
  constexpr float kMargin = 2;
  const auto anywhere = [&] { return kMargin + (kCanvasSide - 1 - 2 * kMargin) * dice.uniform(); };
  Picture picture{};
  for (int stroke = 0; stroke < kStrokes; ++stroke) {
    const std::array xs{anywhere(), anywhere(), anywhere()};
    const std::array ys{anywhere(), anywhere(), anywhere()};
    for (int press = 0; press <= kPresses; ++press) {
      const auto along_curve = [t = static_cast<float>(press) /
                                    kPresses](const std::array<float, 3>& points) {
        return std::lerp(std::lerp(points[0], points[1], t), std::lerp(points[1], points[2], t), t);
      };
      press_pen(picture, along_curve(xs), along_curve(ys));
    }
  }
  return picture;
}

double correlation(const Picture& a, const Picture& b) {
  const auto standardized = [](const Picture& picture) -> Eigen::VectorXd {
    const Eigen::ArrayXd pixels =
        Eigen::Map<const Eigen::ArrayX<std::uint8_t>>(picture.data(), std::ssize(picture)).cast<double>();
    return (pixels - pixels.mean()).matrix().normalized();
  };
  return standardized(a).dot(standardized(b));
}

Images images_of(std::span<const Picture> pictures) {
  Images images{kPictureShape, {}};
  images.pixels.reserve(pictures.size_bytes());
  for (const Picture& picture : pictures)
    images.pixels.insert(images.pixels.end(), picture.begin(), picture.end());
  return images;
}

}  // namespace pate
