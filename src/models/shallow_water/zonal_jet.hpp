// A jet along the circles of latitude, and the slope of the surface that balances it.
#pragma once

#include <gnomon/models/shallow_water.hpp>

namespace gnomon::shallow_water {

class ZonalJet {
 public:
  /// `speed` is a function of latitude in radians, which vanishes smoothly at the two edges.
  ZonalJet(const Planet& planet, double one_edge, double other_edge,
           std::function<double(double)> speed);

  double speed(double latitude) const;
  UVVector<double> velocity(const Point& point) const;

  /// How far the surface lies below its height at the south pole: the integral of
  /// U (2 Omega R sin(lat) + U tan(lat)) / g.
  double drop(double latitude) const;
  /// The mean of `drop` over the sphere.
  double mean_drop() const { return m_mean_drop; }

 private:
  double slope(double latitude) const;

  Planet m_planet;
  double m_south, m_north;
  std::function<double(double)> m_speed;
  std::vector<double> m_drops, m_slopes;  ///< at equal steps from the south edge to the north
  double m_mean_drop = 0;
};

}  // namespace gnomon::shallow_water
