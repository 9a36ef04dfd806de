// The geometry of an extruded element at one point, and the changes of frame that it defines.
#pragma once

#include <gnomon/geometry/metric.hpp>

namespace gnomon {

/// Whether an extruded space's levels are horizontal, or follow terrain. It is part of the space's
/// type, because over terrain a vertical derivative has horizontal components too.
struct Flat {};
struct Sloped {};
/// Sloped, for a shallow atmosphere with a linear terrain or none (Gal-Chen and Somerville). All of
/// a column's cells are then stretched alike, so its kernels are nearly as fast as flat ones.
struct GalChen {};

/// The third reference coordinate counts levels, so a_3 is up times the thickness.
template <class T, class Axes, class Ground>
struct ExtrudedMetric {
  static constexpr int dimension = Axes::size;  ///< of a level
  Metric<T, Axes> horizontal;
  T scale;  ///< (R + z) / R in a deep atmosphere, else 1
  T thickness;
  Vector<T, Axes> slope;  ///< of the level
  GNOMON_MEMBERS(horizontal, scale, thickness, slope)

  GNOMON_INLINE auto tangent1() const { return along_level(horizontal.tangent1()); }
  GNOMON_INLINE auto tangent2() const { return along_level(horizontal.tangent2()); }
  GNOMON_INLINE WVector<T> tangent3() const { return {{thickness}}; }

  /// J, the volume for each unit of the reference element's.
  GNOMON_INLINE T jacobian() const { return horizontal.jacobian() * (scale * scale * thickness); }

  /// J a^1, J a^2 and J a^3.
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

  /// `vector` in the frame `F`. Neither frame is the Cartesian one.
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
