#include "fields.hpp"

namespace gnomon::test {

double relative_error(const std::vector<double>& found, const std::vector<double>& expected) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  if (found.size() != expected.size() || found.empty()) return infinity;
  double error = 0, size = 0;
  for (std::size_t k = 0; k < found.size(); ++k) {
    if (std::isnan(found[k] - expected[k])) return infinity;
    error = std::max(error, std::abs(found[k] - expected[k]));
    size = std::max(size, std::abs(expected[k]));
  }
  return size > 0 ? error / size : error;
}

double smooth_scalar(const LonLat<double>& point) {
  const auto [x, y, z] = unit_vector(point).components;
  return std::sin(2 * x + y) + z * std::exp(y) + x * z * z;
}

UVVector<double> smooth_vector(const LonLat<double>& point) {
  const auto [x, y, z] = unit_vector(point).components;
  return 10 * tangential(point,
                         {{y * z + std::sin(2 * y), std::cos(x + z) - x, x * y + std::exp(z / 2)}});
}

}  // namespace gnomon::test
