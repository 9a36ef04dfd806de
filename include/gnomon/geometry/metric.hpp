// The geometry of an element at one node, and the changes of frame that it defines.
#pragma once

#include <gnomon/geometry/tensor.hpp>

namespace gnomon {
namespace detail {

/// `vector` in the frame `F`, by a metric's three tangents and three normals.
template <Frame F, class M, class Number, class B>
GNOMON_INLINE auto change_frame(const M& m, const Vector<Number, B>& v) {
  using T [[maybe_unused]] = ScalarOf<Number>;
  static_assert(F != Frame::cartesian && B::frame != Frame::cartesian);
  if constexpr (B::frame == F) {
    return v;
  } else if constexpr (B::frame == Frame::contravariant) {
    return change_frame<F>(
        m, along<0>(v) * m.tangent1() + along<1>(v) * m.tangent2() + along<2>(v) * m.tangent3());
  } else if constexpr (B::frame == Frame::covariant) {
    return change_frame<F>(
        m, (along<0>(v) * m.normal1() + along<1>(v) * m.normal2() + along<2>(v) * m.normal3()) *
               (T(1) / m.jacobian()));
  } else if constexpr (F == Frame::covariant) {
    return vector_of<F>(contract(m.tangent1(), v), contract(m.tangent2(), v),
                        contract(m.tangent3(), v));
  } else {
    const T inverse = T(1) / m.jacobian();
    return vector_of<F>(contract(m.normal1(), v) * inverse, contract(m.normal2(), v) * inverse,
                        contract(m.normal3(), v) * inverse);
  }
}

}  // namespace detail

/// The geometry of an element at one node. It stores only the tangents, since all else follows from
/// them in a few multiplications, which cost less than reading it would. `Axes` is `basis::UV` on a
/// surface and `basis::U` on a line.
template <class T, class Axes>
struct Metric {
  /// The number of dimensions of the element: 1 or 2.
  static constexpr int dimension = Axes::size;
  /// The tangents a_k = dx/d(xi_k) in the local frame, for the reference coordinates xi_k.
  Array<Vector<T, Axes>, Axes::size> tangents;
  GNOMON_MEMBERS(tangents)

  /// The tangent a_1 along the first reference coordinate.
  GNOMON_INLINE auto tangent1() const { return tangents[0]; }

  /// The tangent a_2 along the second reference coordinate. On a line it is the unit vector along
  /// y.
  GNOMON_INLINE auto tangent2() const {
    if constexpr (Axes::size == 2) {
      return tangents[1];
    } else {
      return VVector<T>{{T(1)}};
    }
  }

  /// The tangent a_3, which is the upward unit vector.
  GNOMON_INLINE WVector<T> tangent3() const { return {{T(1)}}; }

  /// The Jacobian J: the area, or length, for each unit of the reference element's.
  GNOMON_INLINE T jacobian() const { return cross(tangent1(), tangent2())[0]; }

  /// The normal J a^1 to the lines of constant xi_1, which is as long as the tangent along them.
  GNOMON_INLINE auto normal1() const {
    const auto a = tangent2();
    return detail::vector_of<Frame::local>(detail::along<1>(a), -detail::along<0>(a),
                                           detail::Zero{});
  }

  /// The normal J a^2 to the lines of constant xi_2, which is as long as the tangent along them.
  GNOMON_INLINE auto normal2() const {
    const auto a = tangent1();
    return detail::vector_of<Frame::local>(-detail::along<1>(a), detail::along<0>(a),
                                           detail::Zero{});
  }

  /// The upward normal J a^3, whose length is J.
  GNOMON_INLINE WVector<T> normal3() const { return {{jacobian()}}; }

  /// Converts a vector to the frame `F`. Neither frame may be the Cartesian one. The third axis is
  /// up in all.
  template <Frame F, class Number, class B>
  GNOMON_INLINE auto in_frame(const Vector<Number, B>& vector) const {
    return detail::change_frame<F>(*this, vector);
  }
};

}  // namespace gnomon
