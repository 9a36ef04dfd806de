// Dual numbers: a value that carries its derivatives through arithmetic and the math functions.
#pragma once

#include <gnomon/geometry/arithmetic.hpp>

namespace gnomon {

template <class T, int N = 1>
struct Dual;

namespace detail {

/// Whether a `C` is a constant to the Dual `D`: a scalar, or a Dual that is nested within `D`.
template <class C, class D>
constexpr bool is_constant_to = false;
template <class C, class T, int N>
inline constexpr bool is_constant_to<C, Dual<T, N>> =
    is_scalar<C> || std::is_same_v<C, T> || is_constant_to<C, T>;

}  // namespace detail

/// A dual number is a number with its derivatives in `N` directions, for forward-mode automatic
/// differentiation. It is a field value, alone or as the scalar of a Vector or a struct.
/// Comparisons look at the value alone. `T` may itself be a Dual, which then combines with this one
/// as a constant does, and gives mixed derivatives.
template <class T, int N>
struct Dual {
  /// The value of the number.
  T value;
  /// The derivative of the number in each direction.
  T derivatives[std::size_t{N}];

  /// Leaves the members unset, as a `double` is left.
  Dual() = default;
  /// Makes a constant, whose derivatives are 0.
  template <class S, detail::Requires<detail::is_constant_to<S, Dual>> = 0>
  GNOMON_INLINE Dual(S constant) : value(static_cast<T>(constant)), derivatives{} {}
  /// Makes a number with a derivative in the first direction.
  GNOMON_INLINE Dual(T at, T derivative) : value(at), derivatives{derivative} {}
};

namespace detail {

template <class T, int N>
struct Members<Dual<T, N>> {
  static constexpr int count = N + 1;
  template <class S>
  using With = Dual<Rebind<T, S>, N>;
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

/// `B` if `A` is a constant to it, and otherwise `A`.
template <class A, class B>
using Outermost = std::conditional_t<is_constant_to<A, B>, B, A>;

/// The Dual, if these are two of one type, or one and a constant to it.
template <class A, class B>
using DualOf = std::enable_if_t<(is_dual<A> && std::is_same_v<A, B>) || is_constant_to<A, B> ||
                                    is_constant_to<B, A>,
                                Outermost<A, B>>;

template <class V, bool = is_composite<V> && !is_dual<V>>
struct Numbers {
  using type = V;
};
template <class V>
struct Numbers<V, true> : Numbers<MemberType<0, V>> {};

/// The scalar or the Dual that a value is made of.
template <class V>
using NumberOf = typename Numbers<V>::type;

/// Whether a value is one number, as a vector with one axis is.
template <class V>
constexpr bool has_one_number = component_count<V> == component_count<NumberOf<V>>;

template <class V>
GNOMON_INLINE const NumberOf<V>& first_number(const V& value) {
  if constexpr (is_number<V>) {
    return value;
  } else {
    return first_number(member_of<0>(value));
  }
}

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

/// `slope` times `change`. What does not vary stays so, even where the slope is infinite.
template <class T>
GNOMON_INLINE T times_change(const T& slope, const T& change) {
  if constexpr (is_dual<T>) {
    T product(times_change(slope.value, change.value));
    static_for<Members<T>::count - 1>([&](auto k) GNOMON_DETAIL_INLINED {
      product.derivatives[k.value] = times_change(slope.value, change.derivatives[k.value]) +
                                     times_change(slope.derivatives[k.value], change.value);
    });
    return product;
  } else {
    return math::select(change == T(0), change, slope * change);
  }
}

/// What an argument of a function gives to the value of its result, which is the Dual `D`.
template <class D, class X>
GNOMON_INLINE auto value_within(const X& x) {
  if constexpr (std::is_same_v<X, D>) {
    return x.value;
  } else if constexpr (is_scalar<X>) {
    return static_cast<ScalarOf<D>>(x);
  } else {
    return x;
  }
}

/// f(x), from f and f' at its value.
template <class T, int N>
GNOMON_INLINE Dual<T, N> chain(const Dual<T, N>& x, const T& value, const T& slope) {
  Dual<T, N> result(value);
  static_for<N>([&](auto k) GNOMON_DETAIL_INLINED {
    result.derivatives[k.value] = times_change(slope, x.derivatives[k.value]);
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

/// Dual numbers take arithmetic with each other and with constants, by the rules of sums, products
/// and quotients. arithmetic.hpp has the sums of two, and the multiples by a scalar.
///@{
template <class A, class B, detail::Requires<!std::is_same_v<A, B>> = 0>
GNOMON_INLINE detail::DualOf<A, B> operator+(const A& a, const B& b) {
  if constexpr (detail::is_constant_to<B, A>) {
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

template <class S, int M, class T, int N>
GNOMON_INLINE detail::DualOf<Dual<S, M>, Dual<T, N>> operator*(const Dual<S, M>& a,
                                                               const Dual<T, N>& b) {
  if constexpr (detail::is_constant_to<Dual<S, M>, Dual<T, N>>) {
    return b * a;
  } else if constexpr (detail::is_constant_to<Dual<T, N>, Dual<S, M>>) {
    Dual<S, M> product(a.value * b);
    detail::static_for<M>([&](auto k) GNOMON_DETAIL_INLINED {
      product.derivatives[k.value] = a.derivatives[k.value] * b;
    });
    return product;
  } else {
    Dual<T, N> product = a * b.value + b * a.value;
    product.value = a.value * b.value;
    return product;
  }
}

template <class A, class T, int N>
GNOMON_INLINE detail::DualOf<A, Dual<T, N>> operator/(const A& a, const Dual<T, N>& b) {
  if constexpr (detail::is_constant_to<Dual<T, N>, A>) {
    A result(a.value / b);
    detail::static_for<detail::Members<A>::count - 1>([&](auto k) GNOMON_DETAIL_INLINED {
      result.derivatives[k.value] = a.derivatives[k.value] / b;
    });
    return result;
  } else {
    const T quotient = Dual<T, N>(a).value / b.value;
    Dual<T, N> result = (a - b * quotient) / b.value;
    result.value = quotient;
    return result;
  }
}
///@}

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

// Each function, with its slope in the argument `x` and the result `y`.
// clang-format off
#define GNOMON_DETAIL_SLOPES(X) \
  X(sqrt, T(0.5) / y) \
  X(cbrt, T(1) / (T(3) * y * y)) \
  X(square, x + x) \
  X(exp, y) \
  X(exp2, T(0.6931471805599453) * y) \
  X(expm1, math::exp(x)) \
  X(log, T(1) / x) \
  X(log2, T(1.4426950408889634) / x) \
  X(log10, T(0.4342944819032518) / x) \
  X(log1p, T(1) / (T(1) + x)) \
  X(sin, math::cos(x)) \
  X(cos, -math::sin(x)) \
  X(tan, T(1) + y * y) \
  X(asin, T(1) / math::sqrt(T(1) - x * x)) \
  X(acos, T(-1) / math::sqrt(T(1) - x * x)) \
  X(atan, T(1) / (T(1) + x * x)) \
  X(sinh, math::cosh(x)) \
  X(cosh, math::sinh(x)) \
  X(tanh, T(1) - y * y) \
  X(asinh, T(1) / math::hypot(x, T(1))) \
  X(acosh, T(1) / math::sqrt(x - T(1)) / math::sqrt(x + T(1))) \
  X(atanh, T(1) / (T(1) - x * x)) \
  X(erf, T(1.1283791670955126) * math::exp(-x * x)) \
  X(erfc, T(-1.1283791670955126) * math::exp(-x * x)) \
  X(abs, math::sign(x)) \
  X(sign, 0) \
  X(floor, 0) \
  X(ceil, 0) \
  X(trunc, 0) \
  X(round, 0) \
  X(radians, pi / 180) \
  X(sin_degrees, math::radians(math::cos_degrees(x))) \
  X(cos_degrees, -math::radians(math::sin_degrees(x))) \
  X(degrees, 180 / pi)
// clang-format on

/// @cond
// The slope of a nested Dual calls the other functions, so all are declared first.
#define GNOMON_DETAIL_DECLARE(name, slope) \
  template <class T, int N>                \
  GNOMON_INLINE Dual<T, N> name(const Dual<T, N>& dual);
GNOMON_DETAIL_SLOPES(GNOMON_DETAIL_DECLARE)
template <class A, class B, class D = detail::DualOf<A, B>>
GNOMON_INLINE D hypot(const A& first, const B& second);

#define GNOMON_DETAIL_DEFINE(name, slope)                 \
  template <class T, int N>                               \
  GNOMON_INLINE Dual<T, N> name(const Dual<T, N>& dual) { \
    const T x = dual.value, y = math::name(x);            \
    return detail::chain(dual, y, T(slope));              \
  }
GNOMON_DETAIL_SLOPES(GNOMON_DETAIL_DEFINE)
// NOLINTEND(bugprone-macro-parentheses)
#undef GNOMON_DETAIL_DEFINE
#undef GNOMON_DETAIL_DECLARE
#undef GNOMON_DETAIL_SLOPES
/// @endcond

/// The functions of math.hpp take dual numbers, and carry their derivatives by the chain rule.
///@{
template <class T, int N>
GNOMON_INLINE Dual<T, N> whole_power(const Dual<T, N>& x, Index power) {
  const T slope = power == 0 ? T(0) : static_cast<T>(power) * math::whole_power(x.value, power - 1);
  return detail::chain(x, math::whole_power(x.value, power), slope);
}

template <class A, class B, class D = detail::DualOf<A, B>>
GNOMON_INLINE D pow(const A& base, const B& power) {
  using T = decltype(D::value);
  const auto x = detail::value_within<D>(base);
  const auto n = detail::value_within<D>(power);
  const T y = math::pow(x, n);
  D result(y);
  if constexpr (std::is_same_v<A, D>)
    result = detail::chain(base, y, detail::times_change(math::pow(x, n - 1), T(n)));
  if constexpr (std::is_same_v<B, D>)
    result += detail::chain(power, T(0), detail::times_change(T(math::log(x)), y));
  return result;
}

template <class A, class B, class D = detail::DualOf<A, B>>
GNOMON_INLINE D atan2(const A& rise, const B& run) {
  const auto y = D(rise).value, x = D(run).value, length = math::hypot(x, y);
  return detail::chain(D(rise), D(run), math::atan2(y, x), x / length / length,
                       -y / length / length);
}

template <class A, class B, class D>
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
///@}

}  // namespace math
}  // namespace gnomon
