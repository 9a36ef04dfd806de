// Positions on each kind of mesh.
#pragma once

#include <gnomon/geometry/vector.hpp>

namespace gnomon {

/// A position on a line.
template <class T>
struct XPoint {
  /// The coordinate along the line.
  T x;
  GNOMON_MEMBERS(x)
};

/// A position on a plane.
template <class T>
struct XYPoint {
  ///@{
  /// The point's Cartesian coordinates.
  T x, y;
  ///@}
  GNOMON_MEMBERS(x, y)
};

/// A position on a sphere.
template <class T>
struct LonLat {
  ///@{
  /// The longitude and the latitude, in degrees. Longitude lies in [-180, 180], and is 0 at the
  /// poles.
  T lon, lat;
  ///@}
  GNOMON_MEMBERS(lon, lat)
};

/// A position in a vertical slice.
template <class T>
struct XZPoint {
  ///@{
  /// The coordinate along the slice, and the height.
  T x, z;
  ///@}
  GNOMON_MEMBERS(x, z)
};

/// A position in a box, or on a rectilinear grid.
template <class T>
struct XYZPoint {
  ///@{
  /// The point's Cartesian coordinates, of which z is the height.
  T x, y, z;
  ///@}
  GNOMON_MEMBERS(x, y, z)
};

/// A position over a sphere.
template <class T>
struct LonLatZ {
  ///@{
  /// The longitude and the latitude, in degrees, and the height over the sphere.
  T lon, lat, z;
  ///@}
  GNOMON_MEMBERS(lon, lat, z)
};

///@{
/// The position at the height `z` over a horizontal one.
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
///@}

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

/// East, north and up at a point over a sphere, as Cartesian unit vectors. They are those of the
/// point under it.
template <class T>
GNOMON_INLINE Array<XYZVector<T>, 3> local_axes(const LonLatZ<T>& point) {
  return local_axes(LonLat<T>{point.lon, point.lat});
}

}  // namespace gnomon
