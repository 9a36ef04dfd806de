// Reductions of fields and expressions. Each element is summed in a fixed order in double, and
// the elements are combined exactly, so a result does not depend on how the work was divided. All
// are collective, and give every rank the result.
#pragma once

#include <algorithm>
#include <cmath>
#include <gnomon/core/detail/collectives.hpp>
#include <gnomon/evaluation/detail/fold.hpp>
#include <gnomon/evaluation/detail/partials.hpp>
#include <gnomon/expression/grid_geometry.hpp>
#include <limits>

namespace gnomon {

/// A least or greatest value, and the first node that has it.
template <class Space>
struct Extremum {
  /// The least or greatest value.
  typename Space::Real value;
  /// The node's level, which is 0 on a space without levels.
  int level;
  ///@{
  /// The node's indices in its element, or on the whole of a rectilinear grid.
  int i, j;
  ///@}
  /// The node's element, as the mesh numbers it, whichever rank has it.
  Index element;
  /// The node's position.
  typename Space::Point point;
};

namespace detail {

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

/// Folds values into (value, node, level) for the first greatest of `Sign` times them, or the first
/// NaN. The node is -1 until there is one.
template <int Sign>
struct ExtremumFold {
  static constexpr bool is_sum = false;
  static constexpr float first_bar = std::numeric_limits<float>::quiet_NaN();

  /// A NaN stands for no bar. To compare with it would stop a program that traps invalid
  /// operations.
  template <class S, class T>
  static GNOMON_INLINE bool may_beat(const S& values, T bar) {
    return math::isnan(bar) || math::any_lane(!(Sign > 0 ? values <= S(bar) : values >= S(bar)));
  }

  template <class T>
  static GNOMON_INLINE void raise(T& bar, const Array<T, 3>& best) {
    if (best[1] >= 0 && may_beat(best[0], bar)) bar = best[0];
  }

  template <class T>
  static GNOMON_INLINE Array<T, 3> start() {
    return {{0, -1, 0}};
  }

  template <class T>
  static GNOMON_INLINE Array<T, 3> term(T value, int node, int level) {
    return {{value, static_cast<T>(node), static_cast<T>(level)}};
  }

  /// A later chunk of levels may hold an earlier node.
  template <class T>
  static GNOMON_INLINE void add(Array<T, 3>& best, const Array<T, 3>& other) {
    if (best[1] < 0 || beats(Sign, other[0], best[0]) ||
        (other[1] < best[1] && !beats(Sign, best[0], other[0]))) {
      best = other;
    }
  }

  template <class T>
  static GNOMON_INLINE void join(Array<T, 3>& best, const Array<T, 3>& other) {
    if (other[1] < 0) return;
    const bool is_lower = other[1] == best[1] && other[2] < best[2];
    if (is_lower && !beats(Sign, best[0], other[0])) best = other;
    add(best, other);
  }
};

/// Collective: of each rank's winner, the first with the greatest `sign` times its value. Returns
/// that value too, in double.
template <class Space>
std::pair<Extremum<Space>, double> best_of_ranks(const Space& space, const Winner& own, int sign) {
  Extremum<Space> found{};
  Candidate candidate{0};
  static_assert(sizeof found <= sizeof candidate.details);
  if (const auto [value, element, node, level] = own; element >= 0) {
    const int i = node % space.ni(), j = node / space.ni();
    found = {static_cast<typename Space::Real>(value), level, i, j,
             space.site().mesh_element(element),       {}};
    if constexpr (is_rectilinear<Space>) {
      found.i = static_cast<int>(found.element % space.count(dir::x));
      found.j = static_cast<int>(found.element / space.count(dir::x));
      found.point = space.point(found.i, found.j, level);
    } else if constexpr (is_extruded<Space>) {
      found.point = space.point(level, i, j, element);
    } else {
      found.point = space.point(i, j, element);
    }
    candidate = {sign * value, found.element};
    std::memcpy(candidate.details, &found, sizeof found);
  }
  const Candidate best = greatest_candidate(space.comm(), candidate);
  std::memcpy(&found, best.details, sizeof found);
  return {found, sign * best.value};
}

template <int Sign, class X>
Extremum<typename X::space_type> locate(const char* operation, const X& x) {
  using Real = typename X::space_type::Real;
  const auto values = as_number(x);
  static_assert(std::is_same_v<typename decltype(values)::value_type, Real>,
                "Only scalars have a least and a greatest. Take a component, or the norm.");
  const KernelEpilogue epilogue;
  const Real* const partials = fold_elements<ExtremumFold<Sign>>(operation, values);
  const auto& space = x.space();
  const auto found = best_of_ranks(space, best_partial(space.grid(), partials, Sign), Sign).first;
  epilogue.run({operation});
  return found;
}

template <class X>
using SumOf = Rebind<typename X::value_type, double>;

}  // namespace detail

/// Collective: the integral over the space, in double. It is the sum of each value times its
/// `node_area` or `node_volume`. No reduction counts masked columns.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
detail::SumOf<X> sum(const X& x) {
  return detail::finished_integral<detail::Identity>("sum", x, detail::as_it_is);
}

/// Collective: the mean over the space, which is the integral divided by the area or volume.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
detail::SumOf<X> mean(const X& x) {
  return detail::finished_integral<detail::Identity>("mean", x, detail::over_area);
}

/// Collective: the L1 norm, which is the integral of `norm(x)`.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
double norm_l1(const X& x) {
  return detail::finished_integral<detail::lazy::norm_of>("norm_l1", x, detail::as_it_is);
}

/// Collective: the L2 norm, which is the square root of the integral of `norm_sqr(x)`.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
double norm_l2(const X& x) {
  return detail::finished_integral<detail::lazy::norm_sqr_of>("norm_l2", x, detail::root_of);
}

/// Collective: the maximum norm, which is the greatest `norm(x)`.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
double norm_linf(const X& x) {
  return static_cast<double>(detail::locate<1>("norm_linf", gnomon::norm(x)).value);
}

/// Collective: the least value and where it is. If there is a NaN, it is the first NaN.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
Extremum<typename X::space_type> locate_min(const X& x) {
  return detail::locate<-1>("min", x);
}

/// Collective: the greatest value and where it is. If there is a NaN, it is the first NaN.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
Extremum<typename X::space_type> locate_max(const X& x) {
  return detail::locate<1>("max", x);
}

/// Collective: the least value of a scalar field or expression, or NaN if it has one.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
typename X::space_type::Real min(const X& x) {
  return locate_min(x).value;
}

/// Collective: the greatest value of a scalar field or expression, or NaN if it has one.
template <class X, detail::Requires<detail::is_spatial<X>> = 0>
typename X::space_type::Real max(const X& x) {
  return locate_max(x).value;
}

/// Collective: whether a condition holds at any node.
template <class X, detail::Requires<detail::is_condition<X>()> = 0>
bool any(const X& condition) {
  return gnomon::max(condition) > 0;
}

/// Collective: whether a condition holds at every node.
template <class X, detail::Requires<detail::is_condition<X>()> = 0>
bool all(const X& condition) {
  return gnomon::min(condition) > 0;
}

}  // namespace gnomon
