#include "panel_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>

namespace gnomon::detail {
namespace {

// The conformal map is that of Rancic, Purser and Mesinger (1996). Take z on the grid, and the
// stereographic coordinate w on the sphere, each 0 at one corner of a panel and 1 at the next.
// Three right angles of the grid fill the turn round that corner, so W = w^3 is a power series in
// Z = z^4. Up to the panel's centre |Z| is at most 1/4, where this many terms reach round-off.
constexpr std::size_t conformal_terms = 24;
using Series = std::array<double, conformal_terms>;
using Complex = std::complex<double>;

Series product(const Series& p, const Series& q) {
  Series result{};
  for (std::size_t i = 0; i < conformal_terms; ++i) {
    for (std::size_t j = 0; i + j < conformal_terms; ++j) result[i + j] += p[i] * q[j];
  }
  return result;
}

// The coefficients of g = W / Z. The cube's other corners are at W = 1, -8 and infinity, so the
// Schwarz-Christoffel formula gives (dW/dZ)^4 = g(0) g^3 (1 - W) (1 + W / 8). That the next corner
// is at z = 1 makes g(0) the fourth power of the lemniscate constant, over 32.
Series conformal_series() {
  constexpr double lemniscate = 2.62205755429211981046;
  Series g = {math::square(math::square(lemniscate)) / 32};
  for (std::size_t k = 1; k < conformal_terms; ++k) {
    Series slope{}, near_corners = {1}, far_corners = {1};
    for (std::size_t n = 0; n < k; ++n) {
      slope[n] = static_cast<double>(n + 1) * g[n];
      near_corners[n + 1] = -g[n];
      far_corners[n + 1] = g[n] / 8;
    }
    const Series squared = product(slope, slope);
    const Series right = product(product(g, product(g, g)), product(near_corners, far_corners));
    // g[k] adds 4 (k + 1) g(0)^3 times itself to the left side, and 3 g(0)^3 times to the right.
    g[k] = (g[0] * right[k] - product(squared, squared)[k]) /
           (static_cast<double>(4 * k + 1) * g[0] * g[0] * g[0]);
  }
  return g;
}

// g(Z). It stays near 1.5, so its roots meet no branch cut.
Complex conformal_ratio(const Complex& fourth_power) {
  static const Series g = conformal_series();
  Complex sum = 0;
  for (std::size_t k = conformal_terms; k-- > 0;) sum = sum * fourth_power + g[k];
  return sum;
}

// The principal power, which unlike std::pow needs no logarithm of 0 at the corner.
Complex power_of(const Complex& z, double exponent) {
  return std::polar(std::pow(std::abs(z), exponent), exponent * std::arg(z));
}

// These two work on the eighth of a face where 0 <= b <= a. In the components (1, a, b), w is 0 at
// (1, 1, 1), and its real and imaginary parts grow along (1, 1, -2) and (1, -1, 0).

FacePoint conformal_to_cube(FacePoint on_grid) {
  const Complex z((1 - on_grid.b) / 2, (1 - on_grid.a) / 2);
  const Complex w = power_of(z, 4.0 / 3) * power_of(conformal_ratio(z * z * (z * z)), 1.0 / 3);
  const double radial = 1 - std::norm(w) / 2, across = std::sqrt(3.0) * w.imag();
  const double outward = radial + w.real() + across;
  return {(radial + w.real() - across) / outward, (radial - 2 * w.real()) / outward};
}

FacePoint conformal_from_cube(FacePoint on_cube) {
  const auto [a, b] = on_cube;
  const Complex w = Complex(1 + a - 2 * b, std::sqrt(3.0) * (1 - a)) /
                    (1 + a + b + std::sqrt(3 * (1 + a * a + b * b)));
  // Each step of Z = W / g(Z) gains more than a digit.
  Complex ratio = conformal_ratio(0);
  for (int step = 0; step < 14; ++step) ratio = conformal_ratio(w * w * w / ratio);
  const Complex z = power_of(w, 0.75) / power_of(ratio, 0.25);
  return {1 - 2 * z.imag(), 1 - 2 * z.real()};
}

// Extends such a map to the whole face, by its mirror lines.
FacePoint mirrored(FacePoint (*on_eighth)(FacePoint), FacePoint point) {
  const double larger = std::max(std::abs(point.a), std::abs(point.b)),
               smaller = std::min(std::abs(point.a), std::abs(point.b));
  FacePoint image = on_eighth({larger, smaller});
  if (smaller == 0) image.b = 0;
  if (smaller == larger) image.a = image.b;
  if (larger == 1) image.a = 1;
  if (std::abs(point.a) < larger) std::swap(image.a, image.b);
  return {std::copysign(image.a, point.a), std::copysign(image.b, point.b)};
}

// tan(pi / 4) rounds to just under 1, which would part the panels.
double tangent_of_share(double share) {
  return std::abs(share) == 1 ? share : std::tan(math::pi / 4 * share);
}

}  // namespace

FacePoint to_cube(PanelMap map, FacePoint on_grid) {
  if (map == PanelMap::equidistant) return on_grid;
  if (map == PanelMap::conformal) return mirrored(conformal_to_cube, on_grid);
  return {tangent_of_share(on_grid.a), tangent_of_share(on_grid.b)};
}

FacePoint from_cube(PanelMap map, FacePoint on_cube) {
  if (map == PanelMap::equidistant) return on_cube;
  if (map == PanelMap::conformal) return mirrored(conformal_from_cube, on_cube);
  return {std::atan(on_cube.a) / (math::pi / 4), std::atan(on_cube.b) / (math::pi / 4)};
}

}  // namespace gnomon::detail
