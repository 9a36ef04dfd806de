// The geometry of an extruded element at one point, and the changes of frame that it defines.
#pragma once

#include <gnomon/geometry/metric.hpp>

namespace gnomon {

/// The ground of an extruded space whose levels are horizontal. The ground is part of the space's
/// type, because over terrain a vertical derivative has horizontal components too.
struct Flat {};
/// The ground of an extruded space whose levels follow terrain of any kind.
struct Sloped {};
/// The ground of a shallow atmosphere with a linear terrain or none (Gal-Chen and Somerville). All
/// of a column's cells are then stretched alike, so its kernels are nearly as fast as flat ones.
struct GalChen {};

/// The geometry of an extruded element at one point. Its third reference coordinate counts levels,
/// so the tangent a_3 points up, and is as long as the cell is thick.
template <class T, class Axes, class Ground>
struct ExtrudedMetric {
  /// The number of dimensions of a level: 1 or 2.
  static constexpr int dimension = Axes::size;
  /// The metric of the horizontal space under the point.
  Metric<T, Axes> horizontal;
  /// The level's width over the horizontal space's: (R + z) / R in a deep atmosphere, else 1.
  T scale;
  /// The rise in height from one level to the next.
  T thickness;
  /// The slope of the level: the horizontal gradient of its height.
  Vector<T, Axes> slope;
  GNOMON_MEMBERS(horizontal, scale, thickness, slope)

  ///@{
  /// The tangents a_k = dx/d(xi_k), in the local frame. The first two lie along the level.
  GNOMON_INLINE auto tangent1() const { return along_level(horizontal.tangent1()); }
  GNOMON_INLINE auto tangent2() const { return along_level(horizontal.tangent2()); }
  GNOMON_INLINE WVector<T> tangent3() const { return {{thickness}}; }
  ///@}

  /// The Jacobian J: the volume for each unit of the reference element's.
  GNOMON_INLINE T jacobian() const { return horizontal.jacobian() * (scale * scale * thickness); }

  ///@{
  /// The normals J a^k to the surfaces of constant xi_k, in the local frame. Each is as long as
  /// that surface's area for each unit of the reference element's.
  GNOMON_INLINE auto normal1() const { return horizontal.normal1() * (scale * thickness); }
  GNOMON_INLINE auto normal2() const { return horizontal.normal2() * (scale * thickness); }
  GNOMON_INLINE auto normal3() const {
    const WVector<T> up = {{horizontal.jacobian() * scale * scale}};
    if constexpr (!std::is_same_v<Ground, Flat>) {
      return up - slope * up[0];
    } else {
      return up;
    }
  }
  ///@}

  /// Converts a vector to the frame `F`. Neither frame may be the Cartesian one.
  template <Frame F, class Number, class B>
  GNOMON_INLINE auto in_frame(const Vector<Number, B>& vector) const {
    return detail::change_frame<F>(*this, vector);
  }

 private:
  template <class B>
  GNOMON_INLINE auto along_level(const Vector<T, B>& direction) const {
    if constexpr (!std::is_same_v<Ground, Flat> && (B::axes & Axes::axes) != 0) {
      return (direction + WVector<T>{{dot(direction, slope)}}) * scale;
    } else {
      return direction * scale;
    }
  }
};

}  // namespace gnomon
