// The sun's place and its light, by the almanac's formulas in Michalsky (1988), Solar Energy 40,
// 227. They hold to 0.01 degrees from 1950 to 2050.
#pragma once

#include <gnomon/physics/column_physics.hpp>

namespace gnomon {

/// A moment of universal time, in the Gregorian calendar.
struct Date {
  int year = 2000, month = 1, day = 1, hour = 0, minute = 0;
  double second = 0;
};

/// From noon on 1 January 2000. Throws if there is no such date.
double seconds_since_j2000(const Date& date);

template <class T>
struct Sun {
  LonLat<T> overhead;
  T distance;  ///< in astronomical units
  GNOMON_MEMBERS(overhead, distance)

  /// Without refraction.
  GNOMON_INLINE T cos_zenith(const LonLat<T>& place) const {
    return math::sin_degrees(place.lat) * math::sin_degrees(overhead.lat) +
           math::cos_degrees(place.lat) * math::cos_degrees(overhead.lat) *
               math::cos_degrees(place.lon - overhead.lon);
  }

  /// In degrees.
  GNOMON_INLINE T zenith(const LonLat<T>& place) const {
    return math::degrees(math::acos(math::min(math::max(cos_zenith(place), -1), 1)));
  }

  /// On level ground at the top of the atmosphere.
  GNOMON_INLINE T insolation(const LonLat<T>& place, T solar_constant) const {
    return solar_constant / (distance * distance) * math::max(cos_zenith(place), 0);
  }
};

/// On the host, for a time needs a double.
Sun<double> sun_at(double seconds_since_j2000);

namespace physics_detail {

struct InsolationAt {
  template <class T>
  GNOMON_INLINE T operator()(const Sun<T>& sun, const LonLat<T>& place, T solar_constant) const {
    return sun.insolation(place, solar_constant);
  }
};

}  // namespace physics_detail

/// Sets the sunlight, as in the middle of the step.
struct Insolation {
  Date start = {};  ///< at the model's time 0
  double solar_constant = 1361;

  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const Sun<double> sun = sun_at(seconds_since_j2000(start) + air.time + air.dt / 2);
    assign(sources.sunlight,
           pointwise(physics_detail::InsolationAt{}, sun, air.place, solar_constant));
  }
};

}  // namespace gnomon
