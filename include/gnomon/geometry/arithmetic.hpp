// Sums and multiples of values made of members, taken scalar by scalar.
#pragma once

#include <gnomon/core/math.hpp>
#include <gnomon/geometry/value.hpp>
#include <ostream>

namespace gnomon {
namespace detail {

template <class V>
constexpr bool is_zero = std::is_same_v<V, Zero>;

template <class V>
constexpr bool has_members = is_composite<V> && !is_zero<V>;

template <class V>
GNOMON_INLINE V operator+(const V& a, Zero) {
  return a;
}
template <class V, Requires<!is_zero<V>> = 0>
GNOMON_INLINE V operator+(Zero, const V& b) {
  return b;
}
GNOMON_INLINE Zero operator-(Zero) { return {}; }
template <class V>
GNOMON_INLINE V operator-(const V& a, Zero) {
  return a;
}
template <class V>
GNOMON_INLINE Zero operator*(const V&, Zero) {
  return {};
}
template <class V, Requires<!is_zero<V>> = 0>
GNOMON_INLINE Zero operator*(Zero, const V&) {
  return {};
}

/// The scalar of a value times `S`. A plain number takes the value's precision.
template <class V, class S>
using ProductScalar = std::conditional_t<is_pack<S>, S, ScalarOf<V>>;

/// Whether `test` holds for all the scalars of a value, or without `All` for any, lane by lane.
template <bool All, class V, class Test>
GNOMON_INLINE auto test_scalars(const V& value, const Test& test) {
  auto holds = test(scalar_at<0>(value));
  static_for<component_count<V>>([&](auto k) GNOMON_DETAIL_INLINED {
    holds = All ? holds && test(scalar_at(value, k)) : holds || test(scalar_at(value, k));
  });
  return holds;
}

}  // namespace detail

///@{
/// Vectors, tensors, Arrays and structs with GNOMON_MEMBERS add, subtract and negate component by
/// component.
template <class V, detail::Requires<detail::has_members<V>> = 0>
GNOMON_INLINE V operator+(const V& a, const V& b) {
  return detail::generate<V>([&](auto k) GNOMON_DETAIL_INLINED {
    return detail::scalar_at(a, k) + detail::scalar_at(b, k);
  });
}

template <class V, detail::Requires<detail::has_members<V>> = 0>
GNOMON_INLINE V operator-(const V& a, const V& b) {
  return detail::generate<V>([&](auto k) GNOMON_DETAIL_INLINED {
    return detail::scalar_at(a, k) - detail::scalar_at(b, k);
  });
}

template <class V, detail::Requires<detail::has_members<V>> = 0>
GNOMON_INLINE V operator-(const V& a) {
  return detail::generate<V>([&](auto k)
                                 GNOMON_DETAIL_INLINED { return -detail::scalar_at(a, k); });
}
///@}

///@{
/// A number or a pack scales every component of a vector, a tensor, an Array or a struct with
/// GNOMON_MEMBERS. A plain number takes the value's precision.
template <class V, class S, detail::Requires<detail::has_members<V> && detail::is_scalar<S>> = 0>
GNOMON_INLINE auto operator*(const V& a, const S& factor) {
  using Scalar = detail::ProductScalar<V, S>;
  return detail::generate<detail::Rebind<V, Scalar>>([&](auto k) GNOMON_DETAIL_INLINED {
    return detail::scalar_at(a, k) * static_cast<Scalar>(factor);
  });
}

template <class S, class V, detail::Requires<detail::is_scalar<S> && detail::has_members<V>> = 0>
GNOMON_INLINE auto operator*(const S& factor, const V& a) {
  return a * factor;
}

template <class V, class S, detail::Requires<detail::has_members<V> && detail::is_scalar<S>> = 0>
GNOMON_INLINE auto operator/(const V& a, const S& divisor) {
  using Scalar = detail::ProductScalar<V, S>;
  return detail::generate<detail::Rebind<V, Scalar>>([&](auto k) GNOMON_DETAIL_INLINED {
    return detail::scalar_at(a, k) / static_cast<Scalar>(divisor);
  });
}
///@}

///@{
/// Compound assignment to a value with members: `a += b` is `a = a + b`, and so on.
template <class V, class X, detail::Requires<detail::has_members<V>> = 0>
GNOMON_INLINE V& operator+=(V& a, const X& b) {
  return a = a + b;
}

template <class V, class X, detail::Requires<detail::has_members<V>> = 0>
GNOMON_INLINE V& operator-=(V& a, const X& b) {
  return a = a - b;
}

template <class V, class X, detail::Requires<detail::has_members<V>> = 0>
GNOMON_INLINE V& operator*=(V& a, const X& b) {
  return a = a * b;
}

template <class V, class X, detail::Requires<detail::has_members<V>> = 0>
GNOMON_INLINE V& operator/=(V& a, const X& b) {
  return a = a / b;
}
///@}

/// Prints a value as `(u: 1, v: 2)`.
template <class V, detail::Requires<detail::has_members<V>> = 0>
std::ostream& operator<<(std::ostream& out, const V& value) {
  const std::vector<std::string> names = detail::component_names<V>();
  std::vector<detail::ScalarOf<V>> scalars(names.size());
  detail::scatter(value, scalars.data(), 1);
  for (std::size_t k = 0; k < names.size(); ++k) {
    out << (k == 0 ? "(" : ", ") << names[k] << ": " << scalars[k];
  }
  return out << ')';
}

namespace math {

/// Gives `yes` where the condition holds, else `no`, for each component of values with members.
template <class Truth, class V, detail::Requires<detail::has_members<V>> = 0>
GNOMON_INLINE V select(const Truth& condition, const V& yes, const V& no) {
  return detail::generate<V>([&](auto k) GNOMON_DETAIL_INLINED {
    return select(condition, detail::scalar_at(yes, k), detail::scalar_at(no, k));
  });
}

/// Whether every scalar of a value is finite.
template <class V, detail::Requires<detail::has_members<V>> = 0>
GNOMON_INLINE auto isfinite(const V& value) {
  return detail::test_scalars<true>(value,
                                    [](auto x) GNOMON_DETAIL_INLINED { return math::isfinite(x); });
}

/// Whether any scalar of a value is NaN.
template <class V, detail::Requires<detail::has_members<V>> = 0>
GNOMON_INLINE auto isnan(const V& value) {
  return detail::test_scalars<false>(value,
                                     [](auto x) GNOMON_DETAIL_INLINED { return math::isnan(x); });
}

}  // namespace math

namespace detail {

// Without these, the operators on Zero would hide those above from code in this namespace.
using gnomon::operator+;  // NOLINT(misc-unused-using-decls)
using gnomon::operator-;
using gnomon::operator*;

template <class V, Requires<!is_zero<V>> = 0>
GNOMON_INLINE V operator-(Zero, const V& b) {
  return -b;
}

}  // namespace detail
}  // namespace gnomon
