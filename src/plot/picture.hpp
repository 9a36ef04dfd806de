// Values on a rectangle, drawn with a title, axes and a colour bar.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace gnomon::plot {

struct Range {
  double low, high;
};

struct Axis {
  std::string label;
  Range range;
  bool is_angle = false;
};

struct Picture {
  static constexpr int width = 720, height = 360;

  std::string title, units;
  Axis across, up;
  /// One for each pixel, row by row from the bottom. NaN is drawn grey.
  std::vector<double> values;
};

// Each throws in a build that cannot draw.

void check_can_draw();
void write_png(const std::string& path, const Picture& picture, Range colours);
void write_gif(const std::string& path, std::size_t count,
               const std::function<Picture(std::size_t)>& frame, Range colours);

}  // namespace gnomon::plot
