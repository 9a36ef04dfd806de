// Vectors that carry their basis in their type, and their algebra.
#pragma once

#include <gnomon/geometry/dual.hpp>

namespace gnomon {

/// What a vector's components are measured against.
enum class Frame {
  local,          ///< east, north and up on a sphere; x, y and z on a plane
  covariant,      ///< u_k = u . a_k, where a_k is the element's kth tangent
  contravariant,  ///< u^k, where u = sum of u^k a_k
  cartesian,      ///< the fixed axes of the space that the mesh lies in
};

/// A frame, and which of its three axes are stored: bit k stands for axis k. The rest are zero.
template <Frame F, unsigned Axes>
struct Basis {
  static constexpr Frame frame = F;
  static constexpr unsigned axes = Axes;
  template <int Axis>
  static constexpr bool has = (Axes >> Axis & 1U) != 0;
  /// How many axes are stored before this one.
  template <int Axis>
  static constexpr int position =
      int(Axis > 0 && has<0>) + int(Axis > 1 && has<1>) + int(Axis > 2 && has<2>);
  static constexpr int size = position<3>;
};

namespace basis {
using U = Basis<Frame::local, 0b001>;
using V = Basis<Frame::local, 0b010>;
using W = Basis<Frame::local, 0b100>;
using UV = Basis<Frame::local, 0b011>;
using UW = Basis<Frame::local, 0b101>;
using UVW = Basis<Frame::local, 0b111>;
using Covariant12 = Basis<Frame::covariant, 0b011>;
using Covariant3 = Basis<Frame::covariant, 0b100>;
using Covariant123 = Basis<Frame::covariant, 0b111>;
using Contravariant12 = Basis<Frame::contravariant, 0b011>;
using Contravariant3 = Basis<Frame::contravariant, 0b100>;
using Contravariant123 = Basis<Frame::contravariant, 0b111>;
using XYZ = Basis<Frame::cartesian, 0b111>;
}  // namespace basis

/// `vector[k]` is the kth stored component.
template <class T, class B>
struct Vector {
  using basis_type = B;
  T components[B::size];

  GNOMON_INLINE constexpr T& operator[](int k) { return components[k]; }
  GNOMON_INLINE constexpr const T& operator[](int k) const { return components[k]; }
};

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

/// By the bases alone, so that it fails once, and not again for packs.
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
    std::enable_if_t<std::is_same_v<S, T> ||
                         (is_dual<S> != is_dual<T> && std::is_same_v<ScalarOf<S>, ScalarOf<T>>),
                     std::conditional_t<is_dual<S>, S, T>>;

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

/// Vectors on different axes of one frame add to a vector on all those axes.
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

template <class S, class B, class T, int N>
GNOMON_INLINE Vector<detail::DualOf<S, Dual<T, N>>, B> operator*(const Vector<S, B>& vector,
                                                                 const Dual<T, N>& factor) {
  Vector<Dual<T, N>, B> product{};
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

template <class S, class T, class A, class B>
GNOMON_INLINE detail::CommonNumber<S, T> dot(const Vector<S, A>& a, const Vector<T, B>& b) {
  if constexpr (detail::is_zero<decltype(detail::contract(a, b))>) {
    return detail::CommonNumber<S, T>(0);
  } else {
    return detail::contract(a, b);
  }
}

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

template <class V, detail::Requires<detail::is_value<V>> = 0>
GNOMON_INLINE detail::NumberOf<V> norm(const V& value) {
  if constexpr (detail::is_number<V>) {
    return math::abs(value);
  } else {
    return math::sqrt(norm_sqr(value));
  }
}

}  // namespace gnomon
