// Math functions for kernels. Each takes a `float`, a `double` or a pack, and keeps its precision.
#pragma once

#include <gnomon/core/detail/vector_math.hpp>
#include <gnomon/core/pack.hpp>

/// The functions of one argument that are not taken from SLEEF, and so go through a pack a lane at
/// a time.
#define GNOMON_DETAIL_LANE_FUNCTIONS(X) X(erfc) X(tgamma) X(floor) X(ceil) X(trunc)

namespace gnomon::math {

/// The ratio of a circle's circumference to its diameter.
constexpr double pi = 3.14159265358979323846;

/// Gives `yes` where the condition holds, else `no`, lane by lane. Both are evaluated.
template <class S, detail::Requires<detail::is_scalar<S>> = 0>
GNOMON_INLINE S select(typename detail::LaneTraits<S>::Truth condition, S yes, S no) {
  if constexpr (detail::is_pack<S>) {
    return S::of(condition.lanes ? yes.lanes : no.lanes);
  } else {
    return condition ? yes : no;
  }
}

/// Whether a comparison holds in any lane of a pack, or of a single number. It lets a function that
/// accepts packs skip work, or end an iteration.
template <class Truth, detail::Requires<detail::is_truth<Truth>> = 0>
GNOMON_INLINE bool any_lane(const Truth& truth) {
  if constexpr (detail::is_mask<Truth>) {
    return truth.any();
  } else {
    return truth;
  }
}

/// The gap between 1 and the next number, in the precision of a number or a pack.
template <class S, detail::Requires<detail::is_scalar<S>> = 0>
GNOMON_INLINE constexpr S epsilon() {
  return S(sizeof(typename detail::LaneTraits<S>::Real) == 4 ? 0x1p-23F : 0x1p-52F);
}

#define GNOMON_DETAIL_UNARY(name)                                      \
  template <class S, detail::Requires<detail::is_scalar<S>> = 0>       \
  GNOMON_INLINE auto name(S x) {                                       \
    if constexpr (detail::is_pack<S>) {                                \
      detail::LaneValues<S> values;                                    \
      x.store(values);                                                 \
      detail::vector_math::name(values, detail::LaneTraits<S>::count); \
      return S::load(values);                                          \
    } else {                                                           \
      return detail::kokkos_math::name(x);                             \
    }                                                                  \
  }
///@{
/// The function of the same name in `<cmath>`, of a number or a pack. It takes a whole pack at
/// once.
GNOMON_DETAIL_VECTOR_FUNCTIONS(GNOMON_DETAIL_UNARY)
///@}
#undef GNOMON_DETAIL_UNARY

#define GNOMON_DETAIL_UNARY_BY_LANE(name)                               \
  template <class S, detail::Requires<detail::is_scalar<S>> = 0>        \
  GNOMON_INLINE auto name(S x) {                                        \
    if constexpr (detail::is_pack<S>) {                                 \
      for (int lane = 0; lane < detail::LaneTraits<S>::count; ++lane) { \
        x.set(lane, detail::kokkos_math::name(x[lane]));                \
      }                                                                 \
      return x;                                                         \
    } else {                                                            \
      return detail::kokkos_math::name(x);                              \
    }                                                                   \
  }
///@{
/// The function of the same name in `<cmath>`, of a number or of each lane of a pack.
GNOMON_DETAIL_LANE_FUNCTIONS(GNOMON_DETAIL_UNARY_BY_LANE)
GNOMON_DETAIL_UNARY_BY_LANE(sqrt)
///@}
#undef GNOMON_DETAIL_UNARY_BY_LANE

#if GNOMON_DETAIL_AVX
///@{
/// The square root of each lane, as one AVX instruction. Setting errno would keep the compiler from
/// vectorising the general form.
GNOMON_INLINE Pack<double, 4> sqrt(Pack<double, 4> x) {
  return Pack<double, 4>::of(detail::avx::sqrt(x.lanes));
}
GNOMON_INLINE Pack<float, 8> sqrt(Pack<float, 8> x) {
  return Pack<float, 8>::of(detail::avx::sqrt(x.lanes));
}
///@}
#endif

#if GNOMON_DETAIL_AVX512
///@{
/// The square root of each lane, as one AVX-512 instruction.
GNOMON_INLINE Pack<double, 8> sqrt(Pack<double, 8> x) {
  return Pack<double, 8>::of(detail::avx::sqrt(x.lanes));
}
GNOMON_INLINE Pack<float, 16> sqrt(Pack<float, 16> x) {
  return Pack<float, 16>::of(detail::avx::sqrt(x.lanes));
}
///@}
#endif

#define GNOMON_DETAIL_BINARY(name)                                                                \
  template <class A, class B, detail::Requires<detail::is_scalar<A> && detail::is_scalar<B>> = 0> \
  GNOMON_INLINE auto name(A first, B second) {                                                    \
    using S = detail::CommonScalar<A, B>;                                                         \
    const S a = static_cast<S>(first), b = static_cast<S>(second);                                \
    if constexpr (detail::is_pack<S>) {                                                           \
      detail::LaneValues<S> values, others;                                                       \
      a.store(values);                                                                            \
      b.store(others);                                                                            \
      detail::vector_math::name(values, others, detail::LaneTraits<S>::count);                    \
      return S::load(values);                                                                     \
    } else {                                                                                      \
      return detail::kokkos_math::name(a, b);                                                     \
    }                                                                                             \
  }
///@{
/// The function of the same name in `<cmath>`, of numbers or packs. It takes whole packs at once. A
/// `float` with a `double` gives a `float`.
GNOMON_DETAIL_BINARY(pow)
GNOMON_DETAIL_BINARY(atan2)
///@}
#undef GNOMON_DETAIL_BINARY

#define GNOMON_DETAIL_BINARY_BY_LANE(name)                                                        \
  template <class A, class B, detail::Requires<detail::is_scalar<A> && detail::is_scalar<B>> = 0> \
  GNOMON_INLINE auto name(A first, B second) {                                                    \
    using S = detail::CommonScalar<A, B>;                                                         \
    S a = static_cast<S>(first);                                                                  \
    const S b = static_cast<S>(second);                                                           \
    if constexpr (detail::is_pack<S>) {                                                           \
      for (int lane = 0; lane < detail::LaneTraits<S>::count; ++lane) {                           \
        a.set(lane, detail::kokkos_math::name(a[lane], b[lane]));                                 \
      }                                                                                           \
      return a;                                                                                   \
    } else {                                                                                      \
      return detail::kokkos_math::name(a, b);                                                     \
    }                                                                                             \
  }
///@{
/// The function of the same name in `<cmath>`, of numbers or of each lane of packs. A `float` with
/// a `double` gives a `float`.
GNOMON_DETAIL_BINARY_BY_LANE(hypot)
GNOMON_DETAIL_BINARY_BY_LANE(fmod)
///@}
#undef GNOMON_DETAIL_BINARY_BY_LANE

/// The square of a number or a pack: `x * x`.
template <class S, detail::Requires<detail::is_scalar<S>> = 0>
GNOMON_INLINE S square(S x) {
  return x * x;
}

/// Raises `x` to a whole power, which may be negative, by multiplication.
template <class S, detail::Requires<detail::is_scalar<S>> = 0>
GNOMON_INLINE S whole_power(S x, Index power) {
  S result(1);
  for (Index rest = power; rest != 0; rest /= 2) {
    if (rest % 2 != 0) result *= x;
    if (rest / 2 != 0) x *= x;
  }
  return power < 0 ? S(1) / result : result;
}

/// The absolute value of a number or a pack.
template <class S, detail::Requires<detail::is_scalar<S>> = 0>
GNOMON_INLINE S abs(S x) {
  if constexpr (detail::is_pack<S>) {
    using Bits = typename S::Truth::Native;
    const S sign_bit = -S(0);
    return S::of(reinterpret_cast<typename S::Native>(reinterpret_cast<Bits>(x.lanes) &
                                                      ~reinterpret_cast<Bits>(sign_bit.lanes)));
  } else if constexpr (std::is_floating_point_v<S>) {
    return detail::kokkos_math::fabs(x);
  } else {
    return select(x <= S(0), S(0) - x, x);
  }
}

/// The sign of a number or a pack: -1, 0 or 1. A NaN stays NaN.
template <class S, detail::Requires<detail::is_scalar<S>> = 0>
GNOMON_INLINE S sign(S x) {
  return select(x > S(0), S(1), select(x < S(0), S(-1), x));
}

/// The nearest whole number. Halves go away from zero.
template <class S, detail::Requires<detail::is_scalar<S>> = 0>
GNOMON_INLINE S round(S x) {
  const S whole = math::trunc(x);
  return select(math::abs(x - whole) >= S(0.5), whole + math::sign(x), whole);
}

/// Whether a number, or each lane of a pack, is NaN.
template <class S, detail::Requires<detail::is_scalar<S>> = 0>
GNOMON_INLINE typename detail::LaneTraits<S>::Truth isnan(S x) {
  return x != x;  // NOLINT(misc-redundant-expression): true of NaN alone
}

/// Whether a number, or each lane of a pack, is neither infinite nor NaN.
template <class S, detail::Requires<detail::is_scalar<S>> = 0>
GNOMON_INLINE typename detail::LaneTraits<S>::Truth isfinite(S x) {
  return x * S(0) == S(0);
}

/// The smaller of two numbers or packs, or NaN if either is NaN.
template <class A, class B, detail::Requires<detail::is_scalar<A> && detail::is_scalar<B>> = 0>
GNOMON_INLINE detail::CommonScalar<A, B> min(A first, B second) {
  using S = detail::CommonScalar<A, B>;
  const S a = static_cast<S>(first), b = static_cast<S>(second);
  return select(a < b || math::isnan(a), a, b);
}

/// The larger of two numbers or packs, or NaN if either is NaN.
template <class A, class B, detail::Requires<detail::is_scalar<A> && detail::is_scalar<B>> = 0>
GNOMON_INLINE detail::CommonScalar<A, B> max(A first, B second) {
  using S = detail::CommonScalar<A, B>;
  const S a = static_cast<S>(first), b = static_cast<S>(second);
  return select(a > b || math::isnan(a), a, b);
}

/// Converts an angle from degrees to radians.
template <class S, detail::Requires<detail::is_scalar<S> && !std::is_integral_v<S>> = 0>
GNOMON_INLINE S radians(S degrees) {
  return degrees * S(pi / 180);
}

/// Converts an angle from radians to degrees.
template <class S, detail::Requires<detail::is_scalar<S> && !std::is_integral_v<S>> = 0>
GNOMON_INLINE S degrees(S radians) {
  return radians * S(180 / pi);
}

}  // namespace gnomon::math

namespace gnomon::detail {

/// A power of 2. Numbers whose squares sum to more than it, or to less than its inverse, can be
/// squared safely once they are divided, or multiplied, by it.
template <class T>
constexpr T range_scale = static_cast<T>(sizeof(T) == 4 ? 0x1p100 : 0x1p600);

/// The sine of an angle in degrees and so many right angles more.
template <class S>
GNOMON_INLINE S turned_sine(S degrees, int right_angles) {
  const S nearest = math::floor(degrees * S(1.0 / 90) + S(0.5));
  const S x = math::radians(degrees - nearest * S(90)), x_sqr = x * x;
  // Within 45 degrees, the later terms of Taylor's series are below rounding.
  constexpr int terms = sizeof(typename LaneTraits<S>::Real) == 8 ? 8 : 5;
  S sine(1), cosine(1);
  static_for<terms>([&](auto k) GNOMON_DETAIL_INLINED {
    constexpr int power = 2 * (terms - decltype(k)::value);
    sine = S(1) - sine * x_sqr * S(1.0 / (power * (power + 1)));
    cosine = S(1) - cosine * x_sqr * S(1.0 / (power * (power - 1)));
  });
  const S turned = nearest + S(right_angles), quadrant = turned - S(4) * math::floor(turned / S(4));
  const S size = math::select(quadrant == S(1) || quadrant == S(3), cosine, x * sine);
  return math::select(quadrant >= S(2), S(0) - size, size);
}

}  // namespace gnomon::detail

namespace gnomon::math {

///@{
/// The sine, or the cosine, of an angle in degrees, up to 10^7 in size. It is exact at right
/// angles. Unlike with `sin`, a GPU needs no `double` for it in `float`.
template <class S, detail::Requires<detail::is_scalar<S> && !std::is_integral_v<S>> = 0>
GNOMON_INLINE S sin_degrees(S angle) {
  return detail::turned_sine(angle, 0);
}

template <class S, detail::Requires<detail::is_scalar<S> && !std::is_integral_v<S>> = 0>
GNOMON_INLINE S cos_degrees(S angle) {
  return detail::turned_sine(angle, 1);
}
///@}

}  // namespace gnomon::math
