// Newton's method, kept inside a bracket by bisection. It runs in kernels and on the host.
#pragma once

#include <gnomon/solve/solution.hpp>

namespace gnomon {

/// A ValueAndSlope is what `find_root` needs of its function at a point.
template <class T>
struct ValueAndSlope {
  /// The function's value, f(x).
  T value;
  /// The function's derivative, f'(x).
  T slope;
};

/// RootOptions say when `find_root` stops. It allows an error of `absolute + relative * |x|`.
template <class T>
struct RootOptions {
  /// The error that is allowed, as a share of the root's size.
  T relative = 2 * math::epsilon<T>();
  /// The error that is allowed however small the root is.
  T absolute = 0;
  /// The number of iterations after which the search fails.
  int max_iterations = 200;
};

namespace detail {

/// The point that halves the orders of magnitude between two others, if there are several.
template <class T>
GNOMON_INLINE T middle_in_size(T low, T high) {
  if (low < 0 && high > 0) return 0;
  const T near = math::max(math::min(math::abs(low), math::abs(high)), T{least_normal<T>});
  const T far = math::max(math::abs(low), math::abs(high));
  if (far <= 4 * near) return low / 2 + high / 2;
  return math::sign(low + high) * math::sqrt(near) * math::sqrt(far);
}

}  // namespace detail

/// A root of `function`, which maps a `T` to a ValueAndSlope, between two points where it has
/// opposite signs. The points may come in either order, and it is never called outside them. A
/// wrong slope costs iterations, and no accuracy.
template <class F, class T>
GNOMON_INLINE Solution<T> find_root(const F& function, T first, T second,
                                    const RootOptions<T>& options = {}) {
  static_assert(std::is_floating_point_v<T>,
                "find_root takes a bracket of two floats or two doubles.");
  if (!math::isfinite(first) || !math::isfinite(second))
    return detail::no_solution<T>(Status::out_of_domain);
  const T at_first = function(first).value, at_second = function(second).value;
  if (math::isnan(at_first) || math::isnan(at_second))
    return detail::no_solution<T>(Status::not_a_number);
  if (at_first == 0 || at_second == 0)
    return make_solution(at_first == 0 ? first : second, 0, Status::converged);
  if ((at_first < 0) == (at_second < 0)) return detail::no_solution<T>(Status::not_bracketed);

  T negative = at_first < 0 ? first : second, positive = at_first < 0 ? second : first;
  T x = first / 2 + second / 2, step = math::abs(x - first), step_before = 2 * step;
  constexpr T rounding = math::epsilon<T>();
  const T half_width = step;
  // The size that the function has away from its change of sign.
  T usual = 0;
  const auto note = [&](T value) GNOMON_DETAIL_INLINED {
    if (math::isfinite(value)) usual = math::max(usual, math::abs(value));
  };
  note(at_first);
  note(at_second);
  // Where Newton's step led to x, the size of the value that it started from; else 0.
  T size_before = 0;
  bool newton_works = false, may_probe = true;
  for (int iteration = 1; iteration <= options.max_iterations; ++iteration) {
    const auto here = function(x);
    if (math::isnan(here.value)) return detail::no_solution<T>(Status::not_a_number, iteration);
    if (here.value == 0) return make_solution(x, iteration, Status::converged);
    if (iteration <= 4) note(here.value);
    // A choice between the variables themselves would put them on a GPU's stack.
    negative = here.value < 0 ? x : negative;
    positive = here.value < 0 ? positive : x;
    const T low = math::min(negative, positive), high = math::max(negative, positive);
    const T size = math::abs(here.value);

    // Newton's step must stay inside, and gain on bisection.
    const T newton = x - here.value / here.slope, newton_step = math::abs(newton - x);
    const bool is_near_zero = math::abs(x) < rounding * half_width;
    const bool is_inside = math::isfinite(here.slope) && newton >= low && newton <= high;
    const bool gains =
        is_inside && (is_near_zero ? 4 * newton_step <= step : 2 * newton_step <= step_before);
    // A short step says that the root is near only once such steps have been seen to close in.
    newton_works = gains && (newton_works || (2 * size <= size_before && 2 * newton_step <= step));
    const T allowed =
        options.absolute + options.relative * math::abs(x) + T{detail::least_normal<T>};
    if (newton_works && newton_step <= allowed)
      return make_solution(newton, iteration, Status::converged);

    const T middle = low / 2 + high / 2, gap = high / 2 - low / 2;
    const bool is_closed = middle <= low || middle >= high;
    if (gap <= allowed || is_closed) {
      // The value has vanished, or shrunk with the bracket, or is what the slope makes of rounding.
      const T share =
          math::max(math::sqrt(math::sqrt(rounding)), math::min(4 * gap / half_width, T(0.5)));
      const bool is_root =
          size <= share * usual ||
          ((here.slope > 0) == (positive > negative) && math::isfinite(here.slope) &&
           newton_step <= math::sqrt(rounding) * math::abs(x));
      if (is_root || is_closed) {
        return make_solution(is_root && is_inside ? newton : middle, iteration,
                             is_root ? Status::converged : Status::discontinuous);
      }
    }

    T next = is_near_zero ? detail::middle_in_size(low, high) : middle;
    size_before = 0;
    if (gains && newton_step > allowed) {
      next = newton;
      size_before = size;
      may_probe = true;
    } else if (is_inside && newton_step <= allowed && may_probe && gap > allowed) {
      // If the root is as near as the slope says, the sign changes within this.
      next = x + (x == low ? T(1.5) : T(-1.5)) * allowed;
      may_probe = false;
    }
    step_before = step;
    step = math::abs(next - x);
    x = next;
  }
  return make_solution(x, options.max_iterations, Status::too_many_iterations);
}

}  // namespace gnomon
