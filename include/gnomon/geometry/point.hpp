// Positions on each kind of mesh.
#pragma once

#include <gnomon/geometry/vector.hpp>

namespace gnomon {

template <class T>
struct XPoint {
  T x;
  GNOMON_MEMBERS(x)
};

template <class T>
struct XYPoint {
  T x, y;
  GNOMON_MEMBERS(x, y)
};

/// In degrees. Longitude lies in [-180, 180], and is 0 at the poles.
template <class T>
struct LonLat {
  T lon, lat;
  GNOMON_MEMBERS(lon, lat)
};

/// East, north and up at a point of a sphere, as Cartesian unit vectors. x points to longitude 0
/// on the equator, and z to the north pole.
template <class T>
GNOMON_INLINE Array<XYZVector<T>, 3> local_axes(const LonLat<T>& point) {
  const T lon = math::radians(point.lon), lat = math::radians(point.lat);
  const T sin_lon = math::sin(lon), cos_lon = math::cos(lon);
  const T sin_lat = math::sin(lat), cos_lat = math::cos(lat);
  return {{{{-sin_lon, cos_lon, T(0)}},
           {{-sin_lat * cos_lon, -sin_lat * sin_lon, cos_lat}},
           {{cos_lat * cos_lon, cos_lat * sin_lon, sin_lat}}}};
}

}  // namespace gnomon
