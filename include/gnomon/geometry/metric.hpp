// The geometry of an element at one node, and the changes of frame that it defines.
#pragma once

#include <gnomon/geometry/tensor.hpp>

namespace gnomon {

/// The tangents a_k = dx/d(xi_k) in the local frame. Everything else about the metric follows from
/// them in a few multiplications, which cost less than reading it would. `Axes` is `basis::UV` on
/// a surface and `basis::U` on a line, whose second tangent is the unit vector along y.
template <class T, class Axes>
struct Metric {
  Array<Vector<T, Axes>, Axes::size> tangents;
  GNOMON_MEMBERS(tangents)

  GNOMON_INLINE auto tangent1() const { return tangents[0]; }

  GNOMON_INLINE auto tangent2() const {
    if constexpr (Axes::size == 2) {
      return tangents[1];
    } else {
      return VVector<T>{{T(1)}};
    }
  }

  /// J, the area (or length) for each unit of the reference element's.
  GNOMON_INLINE T jacobian() const { return cross(tangent1(), tangent2())[0]; }

  /// J a^1: normal to the lines of constant xi_1, and as long as the tangent along them.
  GNOMON_INLINE auto normal1() const {
    const auto a = tangent2();
    return detail::vector_of<Frame::local>(detail::along<1>(a), -detail::along<0>(a),
                                           detail::Zero{});
  }

  /// J a^2.
  GNOMON_INLINE auto normal2() const {
    const auto a = tangent1();
    return detail::vector_of<Frame::local>(-detail::along<1>(a), detail::along<0>(a),
                                           detail::Zero{});
  }

  /// `vector` in the frame `F`. Neither frame is the Cartesian one. The third axis is up in all.
  template <Frame F, class B>
  GNOMON_INLINE auto in_frame(const Vector<T, B>& vector) const {
    using detail::along;
    using detail::contract;
    static_assert(F != Frame::cartesian && B::frame != Frame::cartesian);
    if constexpr (B::frame == F) {
      return vector;
    } else if constexpr (B::frame != Frame::local) {
      const auto up =
          detail::vector_of<Frame::local>(detail::Zero{}, detail::Zero{}, along<2>(vector));
      if constexpr (B::frame == Frame::contravariant) {
        return in_frame<F>(along<0>(vector) * tangent1() + along<1>(vector) * tangent2() + up);
      } else {
        return in_frame<F>((along<0>(vector) * normal1() + along<1>(vector) * normal2()) *
                               (T(1) / jacobian()) +
                           up);
      }
    } else if constexpr (F == Frame::covariant) {
      return detail::vector_of<F>(contract(tangent1(), vector), contract(tangent2(), vector),
                                  along<2>(vector));
    } else {
      const T inverse = T(1) / jacobian();
      return detail::vector_of<F>(contract(normal1(), vector) * inverse,
                                  contract(normal2(), vector) * inverse, along<2>(vector));
    }
  }
};

}  // namespace gnomon
