#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/images.h"

// Inline SVG for the report, which must stand alone with no script.
namespace pate {

std::string escape_html(std::string_view text);

struct Point {
  double x;
  double y;
};

struct Axes {
  std::string x_title;
  std::string y_title;
  double x_high = 1;
  double y_high = 0;  // 0 fits the points
};

std::string line_chart(std::span<const Point> points, const Axes& axes, std::string_view description);

// Equal bars from 0 to axes.x_high.
std::string bar_chart(std::span<const double> heights, const Axes& axes, std::string_view description);

std::string thumbnail(const Images& images, int row, std::string_view description);

}  // namespace pate
