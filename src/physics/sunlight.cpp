#include <cmath>
#include <gnomon/physics/sunlight.hpp>

namespace gnomon {

Sun<double> sun_at(double seconds_since_j2000, const Orbit& orbit) {
  using math::degrees;
  const double t = seconds_since_j2000, turn = 2 * math::pi;
  const double anomaly = orbit.mean_anomaly + turn * t / orbit.anomalistic_year;
  const double mean_longitude = anomaly + orbit.perihelion_longitude + orbit.perihelion_rate * t;
  // The almanac rounds the series' coefficients, 2 e, 5 e^2 / 4 and e^2 / 2, for the Earth's e.
  const double first = orbit.eccentricity / Orbit{}.eccentricity, second = first * first;
  const double longitude = mean_longitude + math::radians(1.915 * first * std::sin(anomaly) +
                                                          0.020 * second * std::sin(2 * anomaly));
  const double obliquity = orbit.obliquity + orbit.obliquity_rate * t;
  const double right_ascension =
      std::atan2(std::cos(obliquity) * std::sin(longitude), std::cos(longitude));
  // Greenwich faces the mean sun at noon.
  const double days = t / orbit.day,
               sidereal_time = mean_longitude + turn * (days - std::floor(days));
  return {
      {std::remainder(degrees(right_ascension - sidereal_time), 360),
       degrees(std::asin(std::sin(obliquity) * std::sin(longitude)))},
      1 - orbit.eccentricity * std::cos(anomaly) + 0.00014 * second * (1 - std::cos(2 * anomaly))};
}

}  // namespace gnomon
