// Newton's method, kept inside a bracket by bisection. It runs in kernels and on the host.
#pragma once

#include <gnomon/solve/solution.hpp>

namespace gnomon {

template <class T>
struct ValueAndSlope {
  T value, slope;
};

template <class T>
struct RootOptions {
  /// It stops at a step no larger than `absolute + relative * |x|`. Whatever these are, the square
  /// of the rounding unit times the bracket's width, or 1 if that is less, is small enough, for a
  /// root may be 0.
  T relative = 2 * detail::rounding_unit<T>, absolute = 0;
  int max_iterations = 200;
};

/// A root of `function`, which maps a `T` to a ValueAndSlope, between two points where it has
/// opposite signs. The points may come in either order, and it is never called outside them.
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
  constexpr T rounding = detail::rounding_unit<T>;
  const T least_step = options.absolute + rounding * rounding * math::min(2 * step, T(1));
  for (int iteration = 1; iteration <= options.max_iterations; ++iteration) {
    const auto here = function(x);
    if (math::isnan(here.value)) return detail::no_solution<T>(Status::not_a_number, iteration);
    if (here.value == 0) return make_solution(x, iteration, Status::converged);
    // A choice between the variables themselves would put them on a GPU's stack.
    negative = here.value < 0 ? x : negative;
    positive = here.value < 0 ? positive : x;
    // Newton's step must stay inside, and gain on bisection.
    const T newton = x - here.value / here.slope;
    const bool trusts_newton =
        math::isfinite(here.slope) && newton >= math::min(negative, positive) &&
        newton <= math::max(negative, positive) && 2 * math::abs(newton - x) <= step_before;
    const T next = trusts_newton ? newton : negative / 2 + positive / 2;
    step_before = step;
    step = math::abs(next - x);
    x = next;
    if (step <= least_step + options.relative * math::abs(x))
      return make_solution(x, iteration, Status::converged);
  }
  return make_solution(x, options.max_iterations, Status::too_many_iterations);
}

}  // namespace gnomon
