#include "report/charts.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace pate {
namespace {

constexpr double kLeft = 58;
constexpr double kRight = 404;
constexpr double kTop = 12;
constexpr double kBottom = 200;

// 1, 2 or 5 times a power of ten, giving at most five steps.
double tick_step(double range) {
  const double power = std::pow(10.0, std::floor(std::log10(range / 5)));
  for (const double factor : {1.0, 2.0, 5.0}) {
    if (factor * power * 5 >= range) return factor * power;
  }
  return 10 * power;
}

class Frame {
 public:
  Frame(Axes axes, double lowest, double highest) : axes_(std::move(axes)) {
    if (axes_.y_high == 0) axes_.y_high = std::max(highest, 1e-9);
    y_step_ = tick_step(axes_.y_high - lowest);
    y_low_ = y_step_ * std::floor(lowest / y_step_);
    axes_.y_high = y_step_ * std::ceil(axes_.y_high / y_step_ - 1e-9);
  }

  [[nodiscard]] double x(double value) const { return kLeft + (kRight - kLeft) * value / axes_.x_high; }
  [[nodiscard]] double y(double value) const {
    return kBottom - (kBottom - kTop) * (value - y_low_) / (axes_.y_high - y_low_);
  }

  [[nodiscard]] std::string around(std::string_view marks, std::string_view description) const {
    std::string svg = concat(R"(<svg class="chart" viewBox="0 0 420 244" role="img" aria-label=")",
                             escape_html(description), "\">");
    for (int tick = 0; y_low_ + tick * y_step_ <= axes_.y_high + y_step_ / 2; ++tick) {
      const double value = y_low_ + tick * y_step_;
      svg += concat(R"(<path class="grid" d="M)", kLeft, ' ', y(value), 'H', kRight, "\"/>",
                    label(kLeft - 6, y(value) + 4, "end", brief(value)));
    }
    const double x_step = std::max(1.0, tick_step(axes_.x_high));
    for (int tick = 0; tick * x_step <= axes_.x_high; ++tick) {
      svg += label(x(tick * x_step), kBottom + 17, "middle", brief(tick * x_step, 7));
    }
    return concat(svg, marks, label((kLeft + kRight) / 2, kBottom + 38, "middle", axes_.x_title),
                  R"svg(<g transform="rotate(-90)">)svg",
                  label(-(kTop + kBottom) / 2, 12, "middle", axes_.y_title), "</g></svg>");
  }

 private:
  static std::string label(double left, double top, std::string_view anchor, std::string_view text) {
    return concat("<text x=\"", left, "\" y=\"", top, "\" text-anchor=\"", anchor, "\">", escape_html(text),
                  "</text>");
  }

  Axes axes_;
  double y_low_ = 0;
  double y_step_ = 1;
};

}  // namespace

std::string escape_html(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = std::string_view("&<>\"'").find(c) != std::string_view::npos;
    escaped += special ? concat("&#", int{c}, ';') : std::string(1, c);
  }
  return escaped;
}

std::string line_chart(std::span<const Point> points, const Axes& axes, std::string_view description) {
  double lowest = 0;
  double highest = 0;
  for (const Point& point : points) {
    lowest = std::min(lowest, point.y);
    highest = std::max(highest, point.y);
  }
  const Frame frame(axes, lowest, highest);
  std::string marks = R"(<polyline class="line" points=")";
  for (const Point& point : points)
    marks += concat(decimals(frame.x(point.x), 1), ',', decimals(frame.y(point.y), 1), ' ');
  return frame.around(marks + "\"/>", description);
}

std::string bar_chart(std::span<const double> heights, const Axes& axes, std::string_view description) {
  const Frame frame(axes, 0, std::max(5.0, *std::max_element(heights.begin(), heights.end())));
  const double width = (kRight - kLeft) / static_cast<double>(heights.size());
  std::string marks;
  double left = kLeft;
  for (const double height : heights) {
    marks += concat(R"(<path class="bar" d="M)", left + 1, ' ', kBottom, 'V', frame.y(height), 'h', width - 2,
                    'V', kBottom, "z\"/>");
    left += width;
  }
  return frame.around(marks, description);
}

std::string thumbnail(const Images& images, int row, std::string_view description) {
  constexpr int kLargest = 32;
  const ImageShape shape = images.shape;
  const int step = (std::max(shape.height, shape.width) + kLargest - 1) / kLargest;
  std::map<std::string, std::string> pixels_of_colour;  // sixteen levels a channel, as #rgb
  for (int y = 0; y < shape.height; y += step) {
    for (int x = 0; x < shape.width; x += step) {
      const auto pixel =
          images.image(row).subspan(static_cast<std::size_t>(y * shape.width + x) * shape.channels);
      std::string colour;
      for (int channel = 0; channel < 3; ++channel)
        colour += "0123456789abcdef"[pixel[shape.channels < 3 ? 0 : channel] / 16];
      if (colour != "000")
        pixels_of_colour[colour] += "M" + std::to_string(x / step) + " " + std::to_string(y / step) + "h1";
    }
  }
  std::string svg = concat(R"(<svg class="picture" viewBox="0 -.5 )", (shape.width + step - 1) / step, ' ',
                           (shape.height + step - 1) / step, R"(" role="img" aria-label=")",
                           escape_html(description), "\">");
  for (const auto& [colour, path] : pixels_of_colour)
    svg += concat("<path stroke=\"#", colour, "\" d=\"", path, "\"/>");
  return svg + "</svg>";
}

}  // namespace pate
