// Lambert's W: the real solutions of w exp(w) = x.
#pragma once

#include <gnomon/expression/pointwise.hpp>
#include <gnomon/solve/solution.hpp>

namespace gnomon {
namespace detail {

constexpr int lambert_iterations = 8;

/// About the branch point, in p = +-sqrt(2 (e x + 1)). Corless et al. (1996), equation 4.22.
template <class T>
GNOMON_INLINE T lambert_series(T p) {
  const T tail = T(-43.0 / 540) + p * (T(769.0 / 17280) + p * T(-221.0 / 8505));
  return T(-1) + p * (T(1) + p * (T(-1.0 / 3) + p * (T(11.0 / 72) + p * tail)));
}

template <bool IsLower, class T>
GNOMON_INLINE T lambert_guess(T x) {
  if constexpr (IsLower) {
    const T outer = math::log(-x), inner = math::log(-outer);
    return outer - inner + inner / outer;
  } else {
    // Winitzki (2003).
    const T outer = math::log1p(x);
    return outer * (T(1) - math::log1p(outer) / (T(2) + outer));
  }
}

/// Halley's method on w + log(w / x), which neither overflows nor loses digits for any x.
template <bool IsLower, class T>
GNOMON_INLINE Solution<T> lambert(T x, int max_iterations) {
  static_assert(std::is_floating_point_v<T>, "Lambert's W takes a float or a double.");
  constexpr bool is_single = sizeof(T) == 4;
  // The rounded 1 / e is too large, and its negative counts as the branch point.
  constexpr T inverse_e = T(0.36787944117144233),
              excess = T(is_single ? 9.149755175741718e-9 : 1.2428753672788363e-17);
  if (!(x >= -inverse_e) || (IsLower && x > 0)) return no_solution<T>(Status::out_of_domain);
  if (x == 0 || !math::isfinite(x))
    return make_solution(IsLower ? math::log(T(0)) : x, 0, Status::converged);

  T w = 0;
  if (x < T(-0.25)) {
    const T p = math::sqrt(T(2 * 2.718281828459045) * math::max((x + inverse_e) - excess, T(0)));
    w = lambert_series(IsLower ? -p : p);
    if (p < T(is_single ? 0.1 : 0.005)) return make_solution(w, 0, Status::converged);
  } else {
    w = lambert_guess<IsLower>(x);
  }
  // Convergence is cubic, so after a step this small the error is below rounding.
  constexpr T small_step = T(is_single ? 3e-4 : 1.5e-8);
  for (int iteration = 1; iteration <= max_iterations; ++iteration) {
    const T residual =
        w + (IsLower && x > T(-1e-30) ? math::log(-w) - math::log(-x) : math::log(w / x));
    const T step = residual * w / (T(1) + w + residual / (T(2) + T(2) * w));
    w -= step;
    if (math::abs(step) <= small_step * math::abs(w) * math::min(T(1), math::abs(T(1) + w))) {
      return make_solution(w, iteration, Status::converged);
    }
  }
  return make_solution(w, max_iterations, Status::too_many_iterations);
}

template <bool IsLower>
struct Lambert {
  int max_iterations;

  template <class T>
  GNOMON_INLINE Solution<T> operator()(T x) const {
    return lambert<IsLower>(x, max_iterations);
  }
};

}  // namespace detail

/// The principal branch of Lambert's W is the w >= -1 with w exp(w) = x, for x >= -1 / e.
template <class T, detail::Requires<!detail::any_lazy<T>> = 0>
GNOMON_INLINE Solution<T> lambert_w0(T x, int max_iterations = detail::lambert_iterations) {
  return detail::lambert<false>(x, max_iterations);
}

/// The lower branch of Lambert's W is the w <= -1 with w exp(w) = x, for -1 / e <= x <= 0.
template <class T, detail::Requires<!detail::any_lazy<T>> = 0>
GNOMON_INLINE Solution<T> lambert_wm1(T x, int max_iterations = detail::lambert_iterations) {
  return detail::lambert<true>(x, max_iterations);
}

/// The principal branch of Lambert's W of a field or an expression, as lazy solutions for
/// `on_failure`.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto lambert_w0(const X& x, int max_iterations = detail::lambert_iterations) {
  return pointwise(detail::Lambert<false>{max_iterations}, x);
}

/// The lower branch of Lambert's W of a field or an expression, as lazy solutions for `on_failure`.
template <class X, detail::Requires<detail::any_lazy<X>> = 0>
auto lambert_wm1(const X& x, int max_iterations = detail::lambert_iterations) {
  return pointwise(detail::Lambert<true>{max_iterations}, x);
}

}  // namespace gnomon
