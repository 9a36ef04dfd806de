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

/// Each of those, with a height.
template <class T>
struct XZPoint {
  T x, z;
  GNOMON_MEMBERS(x, z)
};

template <class T>
struct XYZPoint {
  T x, y, z;
  GNOMON_MEMBERS(x, y, z)
};

template <class T>
struct LonLatZ {
  T lon, lat, z;
  GNOMON_MEMBERS(lon, lat, z)
};

template <class T>
GNOMON_INLINE XZPoint<T> with_height(const XPoint<T>& point, const T& z) {
  return {point.x, z};
}

template <class T>
GNOMON_INLINE XYZPoint<T> with_height(const XYPoint<T>& point, const T& z) {
  return {point.x, point.y, z};
}

template <class T>
GNOMON_INLINE LonLatZ<T> with_height(const LonLat<T>& point, const T& z) {
  return {point.lon, point.lat, z};
}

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

template <class T>
GNOMON_INLINE Array<XYZVector<T>, 3> local_axes(const LonLatZ<T>& point) {
  return local_axes(LonLat<T>{point.lon, point.lat});
}

}  // namespace gnomon
