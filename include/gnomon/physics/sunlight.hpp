// The sun's place and its light, by the almanac's formulas in Michalsky (1988), Solar Energy 40,
// 227. They hold to 0.01 degrees from 1950 to 2050.
#pragma once

#include <gnomon/core/date.hpp>
#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>

namespace gnomon {

/// The sun's position at one moment.
template <class T>
struct Sun {
  LonLat<T> overhead;  ///< The point at which the sun is overhead, in degrees.
  T distance;  ///< Its distance over the semi-major axis: for the Earth, in astronomical units.
  GNOMON_MEMBERS(overhead, distance)

  /// The cosine of the solar zenith angle, without refraction.
  GNOMON_INLINE T cos_zenith(const LonLat<T>& place) const {
    return math::sin_degrees(place.lat) * math::sin_degrees(overhead.lat) +
           math::cos_degrees(place.lat) * math::cos_degrees(overhead.lat) *
               math::cos_degrees(place.lon - overhead.lon);
  }

  /// The solar zenith angle, in degrees.
  GNOMON_INLINE T zenith(const LonLat<T>& place) const {
    return math::degrees(math::acos(math::min(math::max(cos_zenith(place), -1), 1)));
  }

  /// The flux of sunlight through a level surface at the top of the atmosphere.
  GNOMON_INLINE T insolation(const LonLat<T>& place, T solar_constant) const {
    return solar_constant / (distance * distance) * math::max(cos_zenith(place), 0);
  }
};

/// The sun's position at a time, to second order in the eccentricity. It runs on the host, because
/// a time needs double precision.
Sun<double> sun_at(double seconds_since_j2000, const Orbit& orbit = {});

namespace physics_detail {

struct InsolationAt {
  template <class T>
  GNOMON_INLINE T operator()(const Sun<T>& sun, const LonLat<T>& place, T solar_constant) const {
    return sun.insolation(place, solar_constant);
  }
};

}  // namespace physics_detail

/// Sets the sunlight at the top of the atmosphere to that in the middle of the step.
struct Insolation {
  Date start = {};                     ///< The date at the model's time 0.
  InsolationConstants constants = {};  ///< The sun's strength and orbit.
  /// If it is set, the zenith angle in degrees at which the sun stands for ever, over every place.
  std::optional<double> fixed_zenith = {};

  /// Sets the flux through a level surface at a time. Returns that across the beam.
  template <class Sunlight, class Place>
  double shine(const Sunlight& sunlight, const Place& place, double time) const {
    if (fixed_zenith) {
      assign(sunlight, constants.solar_constant * std::max(math::cos_degrees(*fixed_zenith), 0.0));
      return constants.solar_constant;
    }
    const Sun<double> sun = sun_at(seconds_since_j2000(start) + time, constants.orbit);
    assign(sunlight,
           pointwise(physics_detail::InsolationAt{}, sun, place, constants.solar_constant));
    return constants.solar_constant / math::square(sun.distance);
  }

  /// Sets the sources' `sunlight`.
  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    shine(sources.sunlight, air.place, air.time + air.dt / 2);
  }
};

}  // namespace gnomon
