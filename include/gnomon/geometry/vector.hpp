// Vectors that carry their basis in their type, and their algebra.
#pragma once

#include <gnomon/geometry/dual.hpp>

namespace gnomon {

/// What a vector's components are measured against.
enum class Frame {
  /// The axes are east, north and up on a sphere, and x, y and z on a plane.
  local,
  /// The components are `u_k = dot(u, a_k)`, where a_k is the element's kth tangent.
  covariant,
  /// The components are the u^k for which u is the sum of u^k a_k, over the element's tangents a_k.
  contravariant,
  /// The axes are the fixed ones of the space that the mesh lies in.
  cartesian,
};

/// A frame, and which of its three axes are stored: bit k stands for axis k. The rest are zero.
template <Frame F, unsigned Axes>
struct Basis {
  /// The frame that the components are measured in.
  static constexpr Frame frame = F;
  /// The stored axes, as bits: bit k stands for axis k.
  static constexpr unsigned axes = Axes;
  /// Whether the component along this axis is stored.
  template <int Axis>
  static constexpr bool has = (Axes >> Axis & 1U) != 0;
  /// How many axes are stored before this one.
  template <int Axis>
  static constexpr int position =
      int(Axis > 0 && has<0>) + int(Axis > 1 && has<1>) + int(Axis > 2 && has<2>);
  /// The number of stored components.
  static constexpr int size = position<3>;
};

namespace basis {
///@{
/// A basis in the local frame, which stores the axes in its name: U is east or x, V is north or y,
/// and W is up.
using U = Basis<Frame::local, 0b001>;
using V = Basis<Frame::local, 0b010>;
using W = Basis<Frame::local, 0b100>;
using UV = Basis<Frame::local, 0b011>;
using UW = Basis<Frame::local, 0b101>;
using UVW = Basis<Frame::local, 0b111>;
///@}
///@{
/// A covariant basis, which stores the axes in its name: 1 and 2 lie along a level, and 3 crosses
/// it.
using Covariant12 = Basis<Frame::covariant, 0b011>;
using Covariant3 = Basis<Frame::covariant, 0b100>;
using Covariant123 = Basis<Frame::covariant, 0b111>;
///@}
///@{
/// A contravariant basis, which stores the axes in its name: 1 and 2 lie along a level, and 3
/// crosses it.
using Contravariant12 = Basis<Frame::contravariant, 0b011>;
using Contravariant3 = Basis<Frame::contravariant, 0b100>;
using Contravariant123 = Basis<Frame::contravariant, 0b111>;
///@}
/// The Cartesian basis, with all three axes.
using XYZ = Basis<Frame::cartesian, 0b111>;
}  // namespace basis

/// A vector whose type names its Basis `B`. It stores only that basis's axes, and is zero along the
/// others.
template <class T, class B>
struct Vector {
  /// The vector's frame and stored axes.
  using basis_type = B;
  /// The stored components, in the order of their axes.
  T components[B::size];

  ///@{
  /// Stored component number `k`, counted from 0. So `[0]` of a WVector is its upward component.
  GNOMON_INLINE constexpr T& operator[](int k) { return components[k]; }
  GNOMON_INLINE constexpr const T& operator[](int k) const { return components[k]; }
  ///@}
};

///@{
/// A vector in the local frame, which stores the components in its name: U is east or x, V is north
/// or y, and W is up.
template <class T>
using UVector = Vector<T, basis::U>;
template <class T>
using VVector = Vector<T, basis::V>;
template <class T>
using WVector = Vector<T, basis::W>;
template <class T>
using UVVector = Vector<T, basis::UV>;
template <class T>
using UWVector = Vector<T, basis::UW>;
template <class T>
using UVWVector = Vector<T, basis::UVW>;
///@}
/// A vector in the Cartesian frame.
template <class T>
using XYZVector = Vector<T, basis::XYZ>;

namespace detail {

/// The name of the `k`th stored axis, such as "u" or "covariant2".
std::string axis_name(Frame frame, unsigned axes, int k);

template <class T, class B>
struct Members<Vector<T, B>> : IndexedMembers<B::size> {
  template <class S>
  using With = Vector<Rebind<T, S>, B>;
  static std::string name(int k) { return axis_name(B::frame, B::axes, k); }
};

template <class V>
constexpr bool is_vector = false;
template <class T, class B>
inline constexpr bool is_vector<Vector<T, B>> = true;

/// What a vector or a tensor holds for an axis of its basis `B`, or Zero.
template <int Axis, class V, class B = typename V::basis_type>
GNOMON_INLINE auto along([[maybe_unused]] const V& value) {
  if constexpr (B::template has<Axis>) {
    return value[B::template position<Axis>];
  } else {
    return Zero{};
  }
}

/// The vector that stores those of the three components that are not Zero.
template <Frame F, class X, class Y, class Z>
GNOMON_INLINE auto vector_of([[maybe_unused]] const X& x, [[maybe_unused]] const Y& y,
                             [[maybe_unused]] const Z& z) {
  using B = Basis<F, (is_zero<X> ? 0U : 1U) + (is_zero<Y> ? 0U : 2U) + (is_zero<Z> ? 0U : 4U)>;
  if constexpr (B::size == 0) {
    return Zero{};
  } else {
    Vector<decltype(x + y + z), B> vector{};
    if constexpr (!is_zero<X>) vector[0] = x;
    if constexpr (!is_zero<Y>) vector[B::template position<1>] = y;
    if constexpr (!is_zero<Z>) vector[B::template position<2>] = z;
    return vector;
  }
}

template <class B>
constexpr bool is_orthonormal = B::frame == Frame::local || B::frame == Frame::cartesian;

template <class V, class = void>
constexpr bool has_length = true;
template <class V>
inline constexpr bool has_length<V, std::void_t<typename V::basis_type>> =
    is_orthonormal<typename V::basis_type>;

/// The sum over axes of the products of two vectors' or tensors' entries.
template <class A, class B>
GNOMON_INLINE auto contract(const A& a, const B& b) {
  using First = typename A::basis_type;
  using Second = typename B::basis_type;
  static_assert(is_orthonormal<First> || is_orthonormal<Second> ? First::frame == Second::frame
                                                                : First::frame != Second::frame,
                "A dot product needs two local vectors, two Cartesian ones, or a covariant and a "
                "contravariant one. Convert them with to_local.");
  return along<0>(a) * along<0>(b) + along<1>(a) * along<1>(b) + along<2>(a) * along<2>(b);
}

/// Refuses bases that have no cross product. It ignores the scalar, so it does not fail again for
/// packs.
template <class A, class B>
struct Crosses : std::true_type {
  static_assert(is_orthonormal<A> && A::frame == B::frame,
                "cross needs two local vectors or two Cartesian ones. Convert them with to_local.");
  static_assert(A::size > 1 || A::axes != B::axes,
                "These vectors lie along one axis, so their cross product is always zero.");
};

/// What the numbers of two vectors combine in: their one type, or the Dual of the other.
template <class S, class T>
using CommonNumber =
    std::enable_if_t<std::is_same_v<S, T> || (std::is_same_v<ScalarOf<S>, ScalarOf<T>> &&
                                              (is_constant_to<S, T> || is_constant_to<T, S>)),
                     Outermost<S, T>>;

/// `vector` with the axes of `B`, which must include its own, and made of `Number` if that is
/// given.
template <class B, class Number = void, class T, class From>
GNOMON_INLINE auto widen(const Vector<T, From>& vector) {
  static_assert(B::frame == From::frame,
                "These vectors are in different frames. Convert one with to_local, to_covariant, "
                "to_contravariant or to_cartesian.");
  static_assert((From::axes & ~B::axes) == 0,
                "This vector has components that its destination lacks. Drop them with project.");
  Vector<std::conditional_t<std::is_void_v<Number>, T, Number>, B> wide{};
  static_for<3>([&](auto axis) GNOMON_DETAIL_INLINED {
    constexpr int k = decltype(axis)::value;
    if constexpr (From::template has<k>) wide[B::template position<k>] = along<k>(vector);
  });
  return wide;
}

}  // namespace detail

///@{
/// Vectors on different axes of one frame add, or subtract, to a vector on all those axes.
template <class S, class T, class A, class B, class Sum = detail::CommonNumber<S, T>,
          detail::Requires<!std::is_same_v<Vector<S, A>, Vector<T, B>>> = 0>
GNOMON_INLINE Vector<Sum, Basis<A::frame, A::axes | B::axes>> operator+(const Vector<S, A>& a,
                                                                        const Vector<T, B>& b) {
  using Both = Basis<A::frame, A::axes | B::axes>;
  return detail::widen<Both, Sum>(a) + detail::widen<Both, Sum>(b);
}

template <class S, class T, class A, class B, class Sum = detail::CommonNumber<S, T>,
          detail::Requires<!std::is_same_v<Vector<S, A>, Vector<T, B>>> = 0>
GNOMON_INLINE Vector<Sum, Basis<A::frame, A::axes | B::axes>> operator-(const Vector<S, A>& a,
                                                                        const Vector<T, B>& b) {
  return a + -b;
}
///@}

///@{
/// A dual number scales a vector of plain numbers to a vector of dual ones.
template <class S, class B, class T, int N>
GNOMON_INLINE Vector<detail::DualOf<S, Dual<T, N>>, B> operator*(const Vector<S, B>& vector,
                                                                 const Dual<T, N>& factor) {
  Vector<detail::DualOf<S, Dual<T, N>>, B> product{};
  detail::static_for<B::size>(
      [&](auto k) GNOMON_DETAIL_INLINED { product[k.value] = vector[k.value] * factor; });
  return product;
}

template <class S, class B, class T, int N>
GNOMON_INLINE Vector<detail::DualOf<S, Dual<T, N>>, B> operator*(const Dual<T, N>& factor,
                                                                 const Vector<S, B>& vector) {
  return vector * factor;
}

template <class S, class B, class T, int N>
GNOMON_INLINE Vector<detail::DualOf<S, Dual<T, N>>, B> operator/(const Vector<S, B>& vector,
                                                                 const Dual<T, N>& divisor) {
  return vector * (1 / divisor);
}
///@}

/// The inner product of two local vectors, of two Cartesian ones, or of a covariant and a
/// contravariant one.
template <class S, class T, class A, class B>
GNOMON_INLINE detail::CommonNumber<S, T> dot(const Vector<S, A>& a, const Vector<T, B>& b) {
  if constexpr (detail::is_zero<decltype(detail::contract(a, b))>) {
    return detail::CommonNumber<S, T>(0);
  } else {
    return detail::contract(a, b);
  }
}

/// The cross product of two local vectors or two Cartesian ones. It stores only the axes along
/// which it can differ from zero.
template <class S, class T, class A, class B, class = detail::CommonNumber<S, T>>
GNOMON_INLINE auto cross(const Vector<S, A>& a, const Vector<T, B>& b) {
  static_assert(detail::Crosses<A, B>::value);
  using detail::along;
  return detail::vector_of<A::frame>(along<1>(a) * along<2>(b) - along<2>(a) * along<1>(b),
                                     along<2>(a) * along<0>(b) - along<0>(a) * along<2>(b),
                                     along<0>(a) * along<1>(b) - along<1>(a) * along<0>(b));
}

/// The components of `vector` on the axes of `B`, which is in the same frame.
template <class B, class T, class From>
GNOMON_INLINE Vector<T, B> project(const Vector<T, From>& vector) {
  const auto kept = [&](auto axis) GNOMON_DETAIL_INLINED {
    constexpr int k = decltype(axis)::value;
    if constexpr (B::template has<k>) {
      return detail::along<k>(detail::widen<Basis<B::frame, 0b111>>(vector));
    } else {
      return detail::Zero{};
    }
  };
  return detail::vector_of<B::frame>(kept(detail::Int<0>{}), kept(detail::Int<1>{}),
                                     kept(detail::Int<2>{}));
}

/// The square of a scalar, or the sum of the squares of a value's components. Vectors and tensors
/// within it must be in an orthonormal frame.
template <class V, detail::Requires<detail::is_value<V>> = 0>
GNOMON_INLINE detail::NumberOf<V> norm_sqr(const V& value) {
  if constexpr (detail::is_number<V>) {
    return value * value;
  } else {
    static_assert(detail::has_length<V>,
                  "Covariant and contravariant components do not give a length. Convert them with "
                  "to_local.");
    auto sum = norm_sqr(detail::member_of<0>(value));
    detail::static_for<detail::Members<V>::count - 1>([&](auto i) GNOMON_DETAIL_INLINED {
      sum += norm_sqr(detail::member_of<decltype(i)::value + 1>(value));
    });
    return sum;
  }
}

/// The size of a scalar, or the root of `norm_sqr`. It overflows or underflows only where its own
/// value does.
template <class V, detail::Requires<detail::is_value<V>> = 0>
GNOMON_INLINE detail::NumberOf<V> norm(const V& value) {
  using S = detail::ScalarOf<V>;
  if constexpr (detail::is_number<V>) {
    return math::abs(value);
  } else if constexpr (std::is_integral_v<S>) {
    return static_cast<S>(norm(detail::with_scalar<double>(value)));
  } else {
    using Real = typename detail::LaneTraits<S>::Real;
    constexpr Real great = detail::range_scale<Real>, small = 1 / great;
    const auto squares = norm_sqr(value);
    const auto is_great = squares > S(great);
    auto is_small = squares < S(small);
    // At 0 there is nothing to gain, and scaled derivatives could overflow.
    if constexpr (detail::is_dual<detail::NumberOf<V>>)
      is_small = is_small && norm_sqr(value * S(great)) > S(0);
    return math::sqrt(norm_sqr(
               value * math::select(is_great, S(small), math::select(is_small, S(great), S(1))))) *
           math::select(is_great, S(great), math::select(is_small, S(small), S(1)));
  }
}

}  // namespace gnomon
