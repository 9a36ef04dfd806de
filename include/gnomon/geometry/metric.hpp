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

/// The tangents a_k = dx/d(xi_k) in the local frame. Everything else about the metric follows from
/// them in a few multiplications, which cost less than reading it would. `Axes` is `basis::UV` on
/// a surface and `basis::U` on a line, whose second tangent is the unit vector along y.
template <class T, class Axes>
struct Metric {
  static constexpr int dimension = Axes::size;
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

  GNOMON_INLINE WVector<T> tangent3() const { return {{T(1)}}; }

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

  /// J a^3.
  GNOMON_INLINE WVector<T> normal3() const { return {{jacobian()}}; }

  /// `vector` in the frame `F`. Neither frame is the Cartesian one. The third axis is up in all.
  template <Frame F, class Number, class B>
  GNOMON_INLINE auto in_frame(const Vector<Number, B>& vector) const {
    return detail::change_frame<F>(*this, vector);
  }
};

}  // namespace gnomon
