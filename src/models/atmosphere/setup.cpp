#include <cmath>

#include "model.hpp"

namespace gnomon::atmosphere {

Index elements_along_y(const TestCase& test, const driver::RunOptions& options) {
  return std::llround(
      std::clamp(test.breadth / test.width * static_cast<double>(options.panel_size), 1.0, 1e15));
}

Setup setup_of(const TestCase& test, const driver::RunOptions& options, const std::string& mesh) {
  const auto along_x = static_cast<double>(options.panel_size),
             nodes = static_cast<double>(options.poly_nodes);
  double columns = 1, element = 0;
  if (test.domain == Domain::sphere) {
    columns = 6 * math::square(along_x * nodes);
    element = std::sqrt(4 * math::pi / 6) * test.radius / along_x;
  } else if (test.domain != Domain::column) {
    columns = along_x * nodes;
    element = test.width / along_x;
  }
  if (test.domain == Domain::box) {
    const auto along_y = static_cast<double>(elements_along_y(test, options));
    columns *= along_y * nodes;
    element = std::min(element, test.breadth / along_y);
  }
  const double resolution = element / (nodes - 1);
  return {mesh, columns * options.levels, resolution,
          test.hyperdiffusion_speed * std::pow(resolution, 3), 0};
}

}  // namespace gnomon::atmosphere
