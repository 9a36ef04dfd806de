// A viscosity or a diffusivity: a number, a function of the XYZPoint, a field or an expression.
#pragma once

#include <gnomon/physics/closure.hpp>

namespace gnomon {
namespace physics_detail {

/// One coefficient for each tracer, as `per_tracer` makes it.
template <class... Coefficients>
struct PerTracer {
  Tuple<Coefficients...> each;

  template <class F>
  GNOMON_INLINE auto with_operands(const F& f) const {
    return holding(f(each));
  }
  template <class... Others>
  static GNOMON_INLINE PerTracer<Others...> holding(const Tuple<Others...>& others) {
    return {others};
  }
};

}  // namespace physics_detail

/// A diffusivity for each tracer, in the order of their numbers.
template <class... Coefficients>
physics_detail::PerTracer<Coefficients...> per_tracer(const Coefficients&... coefficients) {
  return {tuple_of(coefficients...)};
}

namespace physics_detail {

/// A constant coefficient in both precisions, so that a float kernel has no double to convert.
struct Number {
  float narrow;
  double wide;
};

/// A coefficient that takes differences, as an eddy viscosity does. Those of a wall's halo mean
/// nothing, so it has no gradient there, like a stored one.
template <class X>
struct EddyValues {
  static constexpr bool is_costly = declares_costly<X>;
  X values;

  template <class F>
  GNOMON_INLINE auto with_operands(const F& f) const {
    return EddyValues<decltype(f(values))>{f(values)};
  }
};

/// A flux reads a coefficient no further than the cells beside it.
template <class X>
auto view_of_coefficient(const X& x) {
  if constexpr (std::is_arithmetic_v<X>) {
    return Number{static_cast<float>(x), static_cast<double>(x)};
  } else {
    return coefficient_view(x);
  }
}

template <class X>
auto view_of_coefficient(const EddyValues<X>& x) {
  return EddyValues<decltype(coefficient_view(x.values))>{coefficient_view(x.values)};
}

template <std::size_t... I, class... Xs>
auto view_of_coefficient(const PerTracer<Xs...>& x, std::index_sequence<I...>) {
  return per_tracer(view_of_coefficient(get<I>(x.each))...);
}

template <class... Xs>
auto view_of_coefficient(const PerTracer<Xs...>& x) {
  return view_of_coefficient(x, std::index_sequence_for<Xs...>{});
}

/// Each flux reads its coefficient at two points or more, so a costly one is computed once.
template <class X>
auto as_coefficient(const X& x) {
  if constexpr (takes_differences<X>) {
    return EddyValues<decltype(shared_if_costly(x))>{shared_if_costly(x)};
  } else {
    return shared_if_costly(x);
  }
}

template <std::size_t... I, class... Xs>
auto as_coefficient(const PerTracer<Xs...>& x, std::index_sequence<I...>) {
  return per_tracer(as_coefficient(get<I>(x.each))...);
}

template <class... Xs>
auto as_coefficient(const PerTracer<Xs...>& x) {
  return as_coefficient(x, std::index_sequence_for<Xs...>{});
}

template <class X>
constexpr bool is_costly_coefficient = declares_costly<X>;
template <class... Xs>
inline constexpr bool is_costly_coefficient<PerTracer<Xs...>> =
    std::max({false, declares_costly<Xs>...});

template <int N, class X>
GNOMON_INLINE const X& of_tracer(const X& x) {
  return x;
}

template <int N, class... Xs>
GNOMON_INLINE const auto& of_tracer(const PerTracer<Xs...>& x) {
  static_assert(N != unnumbered,
                "This closure has a diffusivity for each tracer. Pass a bundle of "
                "tracers, or say which this is, as in tracer_tendency<1>(closure, c).");
  static_assert(N < int{sizeof...(Xs)},
                "per_tracer has fewer diffusivities than there are tracers.");
  return get<std::size_t{N + int{N == unnumbered}}>(x.each);
}

template <class L, class X, class K, class Grid>
GNOMON_INLINE auto coefficient_at(const X& x, [[maybe_unused]] GridIndex<K> p,
                                  [[maybe_unused]] const Grid& grid) {
  if constexpr (!std::is_same_v<X, Number>) {
    return value_at<L>(x, p, grid);
  } else if constexpr (std::is_same_v<typename Grid::Real, float>) {
    return x.narrow;
  } else {
    return x.wide;
  }
}

template <class From, class L, int D>
constexpr bool moves_to_faces = place_of<From, D> == Place::centre && place_of<L, D> == Place::face;

/// Moves `x` to `L` by means. On a wall it takes the value inside.
template <class L, class X, class K, class Grid>
GNOMON_INLINE auto value_within_walls(const X& x, GridIndex<K> p, const Grid& grid) {
  using From = typename X::location_type;
  constexpr int d = moves_to_faces<From, L, dir::x>
                        ? dir::x
                        : (moves_to_faces<From, L, dir::y> ? dir::y : dir::z);
  if constexpr (!moves_to_faces<From, L, d>) {
    return value_at<L>(x, p, grid);
  } else {
    const auto on_faces = [&](GridIndex<K> q) GNOMON_INLINE_LAMBDA {
      const auto below = x(moved<d>(q, -1)), above = x(q);
      return math::select(grid.room(Along<d>{}, Place::face, q) < 1,
                          math::select(grid.index(Along<d>{}, q) < 1, above, below),
                          (below + above) * typename Grid::Real(0.5));
    };
    return physics_detail::value_within_walls<L>(located<Across<From, d>>(on_faces), p, grid);
  }
}

template <class L, class X, class K, class Grid>
GNOMON_INLINE auto coefficient_at(const EddyValues<X>& x, GridIndex<K> p, const Grid& grid) {
  return physics_detail::value_within_walls<L>(x.values, p, grid);
}

/// Throws for a number that would make the equations ill-posed.
template <class X>
void check_coefficient([[maybe_unused]] const char* closure, [[maybe_unused]] const char* name,
                       [[maybe_unused]] const X& x) {
  if constexpr (std::is_arithmetic_v<X>) {
    if (!(x >= 0) || !math::isfinite(x))
      fail(closure, ": ", name, " is ", x, ". Give one that is finite and not negative.");
  }
}

template <std::size_t... I, class... Xs>
void check_coefficient(const char* closure, const char* name, const PerTracer<Xs...>& x,
                       std::index_sequence<I...>) {
  (check_coefficient(closure, name, get<I>(x.each)), ...);
}

template <class... Xs>
void check_coefficient(const char* closure, const char* name, const PerTracer<Xs...>& x) {
  check_coefficient(closure, name, x, std::index_sequence_for<Xs...>{});
}

}  // namespace physics_detail
}  // namespace gnomon
