// Integrals over a space: the fold that sums an element, and the total of all elements and ranks.
#pragma once

#include <algorithm>
#include <cmath>
#include <gnomon/evaluation/detail/fold.hpp>
#include <gnomon/evaluation/detail/partials.hpp>
#include <gnomon/expression/grid_geometry.hpp>

namespace gnomon::detail {

/// Folds (value, area) into the integrals of `Integrand{}(value)` and of 1.
template <class Integrand>
struct IntegralFold {
  static constexpr bool is_sum = true;

  template <class V>
  static GNOMON_INLINE auto term(const V& node, int = 0, int = 0) {
    const auto wide =
        with_scalar<std::conditional_t<is_pack<ScalarOf<V>>, ScalarOf<V>, double>>(node);
    return tuple_of(Integrand{}(get<0>(wide)) * get<1>(wide), get<1>(wide));
  }

  template <class V>
  static GNOMON_INLINE auto start() {
    return decltype(term(V{})){};
  }

  template <class Partial>
  static GNOMON_INLINE void add(Partial& partial, const Partial& more) {
    partial = partial + more;
  }

  template <class Partial>
  static GNOMON_INLINE void join(Partial& partial, const Partial& other) {
    add(partial, other);
  }
};

struct Identity {
  template <class V>
  GNOMON_INLINE V operator()(const V& value) const {
    return value;
  }
};

/// What an IntegralFold takes: each value with its area.
template <class X>
auto with_areas(const char* operation, const X& x) {
  return detail::apply(operation, MakeTuple{}, as_number(x), measure(x.space()));
}

/// The `Result` that the elements' `partials` of that type sum to, over all ranks.
template <class Result, class Space>
Result total_of(const Space& space, const double* partials) {
  constexpr int width = component_count<Result>;
  Array<double, width> totals{};
  const Index counted = space.site().is_primary() ? space.element_count() : 0;
  sum_partials(space.grid(), space.comm(), partials, counted, width, totals.items);
  return gather<Result>(totals.items, 1);
}

/// A Tuple of the integral of `Integrand{}(scale * x)` and the space's area. Floats are summed in
/// double, whose range holds all that they can give, so they are never scaled.
template <class Integrand, class X>
auto integrate(const char* operation, const X& x, [[maybe_unused]] double scale) {
  const auto nodes = [&] {
    if constexpr (std::is_same_v<typename X::space_type::Real, double>) {
      return with_areas(operation, x * scale);
    } else {
      return with_areas(operation, x);
    }
  }();
  using Result = decltype(IntegralFold<Integrand>::term(typename decltype(nodes)::value_type{}));
  return total_of<Result>(x.space(), fold_elements<IntegralFold<Integrand>>(operation, nodes));
}

/// What is made of an integral and the area. It must leave the result in proportion to the values.
using Finish = double (*)(double integral, double area);

/// `finish` of each component's integral. Where that has left the range of double, which the result
/// may not, it is taken again from scaled values.
template <class Integrand, class X>
auto finished_integral(const char* operation, const X& x, Finish finish) {
  const KernelEpilogue epilogue;
  const auto first = integrate<Integrand>(operation, x, 1);
  using V = Plain<decltype(get<0>(first))>;
  constexpr int width = component_count<V>;
  const double area = get<1>(first);
  Array<double, width> integrals{}, scaled{}, results{};
  scatter(get<0>(first), integrals.items, 1);
  for (int k = 0; k < width; ++k) results[k] = finish(integrals[k], area);
  if constexpr (std::is_same_v<typename X::space_type::Real, double>) {
    for (const double scale : {1 / range_scale<double>, range_scale<double>}) {
      const auto needs_it = [&](double integral) {
        constexpr double tiny = 1e-280;
        return scale < 1 ? !std::isfinite(integral)
                         : std::abs(integral) < tiny && finish(tiny, area) > 2 * tiny;
      };
      if (std::none_of(integrals.items, integrals.items + width, needs_it)) continue;
      scatter(get<0>(integrate<Integrand>(operation, x, scale)), scaled.items, 1);
      for (int k = 0; k < width; ++k) {
        if (needs_it(integrals[k]) && std::isfinite(scaled[k]))
          results[k] = finish(scaled[k], area) / scale;
      }
    }
  }
  epilogue.run({operation});
  return gather<V>(results.items, 1);
}

inline double as_it_is(double integral, double) { return integral; }
inline double over_area(double integral, double area) { return integral / area; }
inline double root_of(double integral, double) { return std::sqrt(integral); }

/// The type of an integral of `X`: its values, in double.
template <class X>
using SumOf = Rebind<typename X::value_type, double>;

}  // namespace gnomon::detail
