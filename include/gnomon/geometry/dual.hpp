// Dual numbers: a value that carries its derivatives through arithmetic and the math functions.
#pragma once

#include <gnomon/geometry/arithmetic.hpp>

namespace gnomon {

/// A number and its derivatives in `N` directions. It is a field value, alone or as the scalar of a
/// Vector or a struct. Comparisons look at the value alone.
template <class T, int N = 1>
struct Dual {
  T value;
  T derivatives[std::size_t{N}];

  Dual() = default;
  /// A constant.
  template <class S, detail::Requires<detail::is_scalar<S>> = 0>
  GNOMON_INLINE Dual(S constant) : value(static_cast<T>(constant)), derivatives{} {}
  /// With a derivative in the first direction.
  GNOMON_INLINE Dual(T at, T derivative) : value(at), derivatives{derivative} {}
};

namespace detail {

template <class T, int N>
struct Members<Dual<T, N>> {
  static constexpr int count = N + 1;
  template <class S>
  using With = Dual<S, N>;
  template <int I, class V>
  static GNOMON_INLINE auto& member(V& dual) {
    if constexpr (I == 0) {
      return dual.value;
    } else {
      return dual.derivatives[I - 1];
    }
  }
  static std::string name(int i) { return i == 0 ? "value" : concatenate('d', i - 1); }
};

template <class S>
constexpr bool is_dual = false;
template <class T, int N>
inline constexpr bool is_dual<Dual<T, N>> = true;

template <class S>
constexpr bool is_number = is_scalar<S> || is_dual<S>;

/// The Dual, if these are two of one type, or one and a scalar.
template <class A, class B>
using DualOf = std::enable_if_t<(is_dual<A> && (std::is_same_v<A, B> || is_scalar<B>)) ||
                                    (is_scalar<A> && is_dual<B>),
                                std::conditional_t<is_dual<A>, A, B>>;

template <class V, bool = is_composite<V> && !is_dual<V>>
struct Numbers {
  using type = V;
};
template <class V>
struct Numbers<V, true> : Numbers<MemberType<0, V>> {};

/// The scalar or the Dual that a value is made of.
template <class V>
using NumberOf = typename Numbers<V>::type;

/// The value that has `number` for each of its numbers.
template <class V, class Number>
GNOMON_INLINE V filled_with(const Number& number) {
  if constexpr (is_number<V>) {
    static_assert(is_dual<V> || !is_dual<Number>,
                  "A dual number cannot stand where a plain one does. Take its value.");
    return V(number);
  } else {
    V filled{};
    static_for<Members<V>::count>([&](auto i) GNOMON_DETAIL_INLINED {
      constexpr int member = decltype(i)::value;
      member_of<member>(filled) = filled_with<MemberType<member, V>>(number);
    });
    return filled;
  }
}

/// f(x), from f and f' at its value. What does not vary stays so, even where f' is infinite.
template <class T, int N>
GNOMON_INLINE Dual<T, N> chain(const Dual<T, N>& x, const T& value, const T& slope) {
  Dual<T, N> result(value);
  static_for<N>([&](auto k) GNOMON_DETAIL_INLINED {
    const T change = x.derivatives[k.value];
    result.derivatives[k.value] = math::select(change == T(0), change, slope * change);
  });
  return result;
}

/// f(a, b), from f and its two partial derivatives.
template <class T, int N>
GNOMON_INLINE Dual<T, N> chain(const Dual<T, N>& a, const Dual<T, N>& b, const T& value,
                               const T& by_a, const T& by_b) {
  return chain(a, value, by_a) + chain(b, T(0), by_b);
}

}  // namespace detail

// arithmetic.hpp has the sums of two, and the multiples.

template <class A, class B, detail::Requires<!std::is_same_v<A, B>> = 0>
GNOMON_INLINE detail::DualOf<A, B> operator+(const A& a, const B& b) {
  if constexpr (detail::is_dual<A>) {
    A sum = a;
    sum.value += static_cast<decltype(a.value)>(b);
    return sum;
  } else {
    return b + a;
  }
}

template <class A, class B, detail::Requires<!std::is_same_v<A, B>> = 0>
GNOMON_INLINE detail::DualOf<A, B> operator-(const A& a, const B& b) {
  return a + -b;
}

template <class T, int N>
GNOMON_INLINE Dual<T, N> operator*(const Dual<T, N>& a, const Dual<T, N>& b) {
  Dual<T, N> product = a * b.value + b * a.value;
  product.value = a.value * b.value;
  return product;
}

template <class A, class T, int N>
GNOMON_INLINE detail::DualOf<A, Dual<T, N>> operator/(const A& a, const Dual<T, N>& b) {
  const T quotient = Dual<T, N>(a).value / b.value;
  Dual<T, N> result = (a - b * quotient) / b.value;
  result.value = quotient;
  return result;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and operators
#define GNOMON_DETAIL_COMPARISON(symbol)                       \
  template <class A, class B, class D = detail::DualOf<A, B>>  \
  GNOMON_INLINE auto operator symbol(const A& a, const B& b) { \
    return D(a).value symbol D(b).value;                       \
  }
GNOMON_DETAIL_COMPARISON(<)
GNOMON_DETAIL_COMPARISON(<=)
GNOMON_DETAIL_COMPARISON(>)
GNOMON_DETAIL_COMPARISON(>=)
GNOMON_DETAIL_COMPARISON(==)
GNOMON_DETAIL_COMPARISON(!=)
#undef GNOMON_DETAIL_COMPARISON

namespace math {

/// The slope is written in the argument `x` and the result `y`.
#define GNOMON_DETAIL_SLOPE(name, slope)                  \
  template <class T, int N>                               \
  GNOMON_INLINE Dual<T, N> name(const Dual<T, N>& dual) { \
    const T x = dual.value, y = math::name(x);            \
    return detail::chain(dual, y, T(slope));              \
  }
// NOLINTEND(bugprone-macro-parentheses)
GNOMON_DETAIL_SLOPE(sqrt, T(0.5) / y)
GNOMON_DETAIL_SLOPE(cbrt, T(1) / (T(3) * y * y))
GNOMON_DETAIL_SLOPE(square, x + x)
GNOMON_DETAIL_SLOPE(exp, y)
GNOMON_DETAIL_SLOPE(exp2, T(0.6931471805599453) * y)
GNOMON_DETAIL_SLOPE(expm1, math::exp(x))
GNOMON_DETAIL_SLOPE(log, T(1) / x)
GNOMON_DETAIL_SLOPE(log2, T(1.4426950408889634) / x)
GNOMON_DETAIL_SLOPE(log10, T(0.4342944819032518) / x)
GNOMON_DETAIL_SLOPE(log1p, T(1) / (T(1) + x))
GNOMON_DETAIL_SLOPE(sin, math::cos(x))
GNOMON_DETAIL_SLOPE(cos, -math::sin(x))
GNOMON_DETAIL_SLOPE(tan, T(1) + y * y)
GNOMON_DETAIL_SLOPE(asin, T(1) / math::sqrt(T(1) - x * x))
GNOMON_DETAIL_SLOPE(acos, T(-1) / math::sqrt(T(1) - x * x))
GNOMON_DETAIL_SLOPE(atan, T(1) / (T(1) + x * x))
GNOMON_DETAIL_SLOPE(sinh, math::cosh(x))
GNOMON_DETAIL_SLOPE(cosh, math::sinh(x))
GNOMON_DETAIL_SLOPE(tanh, T(1) - y * y)
GNOMON_DETAIL_SLOPE(asinh, T(1) / math::hypot(x, T(1)))
GNOMON_DETAIL_SLOPE(acosh, T(1) / math::sqrt(x - T(1)) / math::sqrt(x + T(1)))
GNOMON_DETAIL_SLOPE(atanh, T(1) / (T(1) - x * x))
GNOMON_DETAIL_SLOPE(erf, T(1.1283791670955126) * math::exp(-x * x))
GNOMON_DETAIL_SLOPE(erfc, T(-1.1283791670955126) * math::exp(-x * x))
GNOMON_DETAIL_SLOPE(abs, math::sign(x))
GNOMON_DETAIL_SLOPE(sign, 0)
GNOMON_DETAIL_SLOPE(floor, 0)
GNOMON_DETAIL_SLOPE(ceil, 0)
GNOMON_DETAIL_SLOPE(trunc, 0)
GNOMON_DETAIL_SLOPE(round, 0)
GNOMON_DETAIL_SLOPE(radians, pi / 180)
GNOMON_DETAIL_SLOPE(sin_degrees, math::radians(math::cos_degrees(x)))
GNOMON_DETAIL_SLOPE(cos_degrees, -math::radians(math::sin_degrees(x)))
GNOMON_DETAIL_SLOPE(degrees, 180 / pi)
#undef GNOMON_DETAIL_SLOPE

template <class T, int N>
GNOMON_INLINE Dual<T, N> whole_power(const Dual<T, N>& x, Index power) {
  const T slope = power == 0 ? T(0) : static_cast<T>(power) * math::whole_power(x.value, power - 1);
  return detail::chain(x, math::whole_power(x.value, power), slope);
}

template <class A, class B, class D = detail::DualOf<A, B>>
GNOMON_INLINE D pow(const A& base, const B& power) {
  using T = decltype(D::value);
  const T x = D(base).value, n = D(power).value, y = math::pow(x, n);
  return detail::chain(D(base), D(power), y, math::select(n == T(0), n, n * math::pow(x, n - T(1))),
                       detail::is_dual<B> ? math::select(y == T(0), y, y * math::log(x)) : T(0));
}

template <class A, class B, class D = detail::DualOf<A, B>>
GNOMON_INLINE D atan2(const A& rise, const B& run) {
  const auto y = D(rise).value, x = D(run).value, length = math::hypot(x, y);
  return detail::chain(D(rise), D(run), math::atan2(y, x), x / length / length,
                       -y / length / length);
}

template <class A, class B, class D = detail::DualOf<A, B>>
GNOMON_INLINE D hypot(const A& first, const B& second) {
  using T = decltype(D::value);
  const T x = D(first).value, y = D(second).value, length = math::hypot(x, y);
  // At 0 the slopes are 0, as that of `abs` is.
  const T divisor = math::select(length == T(0), T(1), length);
  return detail::chain(D(first), D(second), length, x / divisor, y / divisor);
}

template <class A, class B, class D = detail::DualOf<A, B>>
GNOMON_INLINE D min(const A& a, const B& b) {
  return math::select(a < b || math::isnan(D(a).value), D(a), D(b));
}

template <class A, class B, class D = detail::DualOf<A, B>>
GNOMON_INLINE D max(const A& a, const B& b) {
  return math::select(a > b || math::isnan(D(a).value), D(a), D(b));
}

}  // namespace math
}  // namespace gnomon
