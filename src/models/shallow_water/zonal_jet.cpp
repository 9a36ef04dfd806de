#include "zonal_jet.hpp"

#include <algorithm>
#include <cmath>
#include <gnomon/geometry/quadrature.hpp>

namespace gnomon::shallow_water {
namespace {

// Cubic interpolation between this many points is exact to rounding, and far cheaper than an
// integral for every node.
constexpr std::size_t intervals = 8192;

}  // namespace

ZonalJet::ZonalJet(const Planet& planet, double one_edge, double other_edge,
                   std::function<double(double)> speed)
    : m_planet(planet),
      m_south(std::min(one_edge, other_edge)),
      m_north(std::max(one_edge, other_edge)),
      m_speed(std::move(speed)),
      m_drops{0},
      m_slopes{0} {
  const Quadrature rule = Quadrature::gauss(4);
  const double width = (m_north - m_south) / intervals;
  for (std::size_t k = 0; k < intervals; ++k) {
    const double start = m_south + static_cast<double>(k) * width;
    double gain = 0;
    for (std::size_t n = 0; n < rule.nodes().size(); ++n) {
      const double latitude = start + (1 + rule.nodes()[n]) * width / 2;
      const double part = rule.weights()[n] * width / 2 * slope(latitude);
      gain += part;
      // Each part of the drop lowers the whole cap to its north.
      m_mean_drop += part * (1 - std::sin(latitude)) / 2;
    }
    m_drops.push_back(m_drops.back() + gain);
    m_slopes.push_back(slope(start + width) * width);
  }
}

double ZonalJet::speed(double latitude) const {
  return latitude > m_south && latitude < m_north ? m_speed(latitude) : 0;
}

UVVector<double> ZonalJet::velocity(const Point& point) const {
  const double size = speed(m_planet.latitude(point));
  const UVVector<double> eastward = m_planet.solid_rotation(point);
  return size == 0 ? UVVector<double>{} : eastward * (size / norm(eastward));
}

double ZonalJet::slope(double latitude) const {
  const double u = speed(latitude);
  return u *
         (2 * m_planet.rotation_rate * m_planet.radius * std::sin(latitude) +
          u * std::tan(latitude)) /
         m_planet.gravity;
}

double ZonalJet::drop(double latitude) const {
  const double position =
      std::clamp((latitude - m_south) / (m_north - m_south), 0.0, 1.0) * intervals;
  const std::size_t k = std::min(static_cast<std::size_t>(position), intervals - 1);
  const double t = position - static_cast<double>(k), gain = m_drops[k + 1] - m_drops[k];
  return m_drops[k] + t * gain +
         t * (1 - t) * ((1 - t) * (m_slopes[k] - gain) - t * (m_slopes[k + 1] - gain));
}

}  // namespace gnomon::shallow_water
