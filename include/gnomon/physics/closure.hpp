// What a closure is, and the fold that makes a tuple of them one. docs/reference/closures.md has an
// example.
//
// The device view of a closure gives its fluxes along `D`, at the point `p` across `D` from their
// field. It may return Zero{}, and may declare what a kernel's function may.
//   tracer_flux(Along<D>, Tracer<N>, p, grid, c)
//   momentum_flux(Along<C>, Along<D>, p, grid, velocity)    of the velocity's component `C`
#pragma once

#include <algorithm>
#include <gnomon/evaluation/kernel.hpp>

namespace gnomon {

/// A tracer's number: its place in a bundle, or what the caller says.
template <int N>
struct Tracer {};
constexpr int unnumbered = -1;  ///< The number of a lone tracer that is given none.

/// Stands in place of an ImmersedBoundary, on a grid that is all fluid.
struct NoSolid {
  /// Gives the value as it is, since every point is in the fluid.
  template <class L, class V, class K>
  GNOMON_INLINE V only_in_fluid(const V& value, GridIndex<K>) const {
    return value;
  }
};

/// Inside a kernel: the derivative of a field along `D`, at the point `p` across `D` from its own.
/// It is 0 where it touches the solid, which is the view of an ImmersedBoundary, or NoSolid.
template <int D, class F, class K, class Grid, class Solid>
GNOMON_INLINE auto fluid_derivative(const F& f, GridIndex<K> p, const Grid& grid,
                                    const Solid& solid) {
  return solid.template only_in_fluid<Across<typename F::location_type, D>>(
      derivative_at<D>(f, p, grid), p);
}

namespace physics_detail {

/// The grid as the closures within `immersed` get it.
template <class Grid, class Solid>
struct GridWithSolid : Grid {
  const Solid& solid;
};

template <class Grid>
constexpr bool has_solid = false;
template <class Grid, class Solid>
inline constexpr bool has_solid<GridWithSolid<Grid, Solid>> = true;

/// How far the flux of one component of the velocity reads the other two.
template <class Closure, class = void>
constexpr int cross_reach_of = declared_reach<Closure>;
template <class Closure>
inline constexpr int cross_reach_of<Closure, std::void_t<decltype(Closure::cross_reach)>> =
    Closure::cross_reach;

/// What the device view of a closure declares, or that of a tuple of them.
template <class Closure>
struct Declared {
  static constexpr int reach = declared_reach<Closure>, cross_reach = cross_reach_of<Closure>;
  static constexpr bool accepts_packs = gnomon::accepts_packs<Closure>,
                        keeps_within_reach = gnomon::keeps_within_reach<Closure>,
                        has_costly_fluxes = declares_costly<Closure>;
};

template <class... Closures>
struct Declared<Tuple<Closures...>> {
  static constexpr int reach = ((Declared<Closures>::reach == unknown_reach) || ...)
                                   ? unknown_reach
                                   : std::max({1, Declared<Closures>::reach...});
  static constexpr int cross_reach =
      reach == unknown_reach ? unknown_reach : std::max({1, Declared<Closures>::cross_reach...});
  static constexpr bool accepts_packs = (Declared<Closures>::accepts_packs && ...),
                        keeps_within_reach = (Declared<Closures>::keeps_within_reach && ...),
                        has_costly_fluxes = (Declared<Closures>::has_costly_fluxes || ...);
};

/// For the base of a kernel's function. It reads one cell away even where its closure does not.
template <class Closure>
using ReadsAs = Declared<Tuple<DeviceView<Closure>>>;

template <class Closure, class F>
GNOMON_INLINE auto sum_over(const Closure& closure, const F& term_of) {
  return term_of(closure);
}

template <class... Closures, class F>
GNOMON_INLINE auto sum_over(const Tuple<Closures...>& closures, const F& term_of);

template <class Closures, class F, std::size_t... I>
GNOMON_INLINE auto sum_over([[maybe_unused]] const Closures& closures,
                            [[maybe_unused]] const F& term_of, std::index_sequence<I...>) {
  return (Zero{} + ... + physics_detail::sum_over(get<I>(closures), term_of));
}

template <class... Closures, class F>
GNOMON_INLINE auto sum_over(const Tuple<Closures...>& closures, const F& term_of) {
  return physics_detail::sum_over(closures, term_of, std::index_sequence_for<Closures...>{});
}

/// Stands for the velocity, where a Tracer stands for a tracer.
struct Momentum {};

template <class Closure, class = void>
constexpr bool has_parts = false;
template <class Closure>
inline constexpr bool has_parts<Closure, std::void_t<decltype(Closure::has_parts)>> = true;

/// A closure without what only the fluxes of other fields read, so that a kernel neither stages nor
/// refreshes that.
template <class Closure, class Which>
auto part_for(const Closure& closure, [[maybe_unused]] Which which) {
  if constexpr (has_parts<Closure>) {
    return closure.part_for(which);
  } else {
    return closure;
  }
}

template <class... Closures, class Which>
auto part_for(const Tuple<Closures...>& closures, Which which);
template <class... Closures, class Which>
auto part_for(const std::tuple<Closures...>& closures, Which which);

template <class Closures, class Which, std::size_t... I>
auto parts_for([[maybe_unused]] const Closures& closures, [[maybe_unused]] Which which,
               std::index_sequence<I...>) {
  using gnomon::get;
  using std::get;
  return tuple_of(physics_detail::part_for(get<I>(closures), which)...);
}

template <class... Closures, class Which>
auto part_for(const Tuple<Closures...>& closures, Which which) {
  return parts_for(closures, which, std::index_sequence_for<Closures...>{});
}
template <class... Closures, class Which>
auto part_for(const std::tuple<Closures...>& closures, Which which) {
  return parts_for(closures, which, std::index_sequence_for<Closures...>{});
}

template <int C>
using VelocityLocation = Across<loc::CCC, C>;

/// The whole flux of a tracer along `D`, as something located.
template <int D, int N, class Closure, class Grid, class C>
struct TracerFlux {
  using location_type = Across<typename C::location_type, D>;
  static constexpr bool is_costly = Declared<Closure>::has_costly_fluxes;
  const Closure& closure;
  const Grid& grid;
  const C& c;

  template <class K>
  GNOMON_INLINE auto operator()(GridIndex<K> p) const {
    return sum_over(closure, [&](const auto& one) GNOMON_INLINE_LAMBDA {
      return one.tracer_flux(Along<D>{}, Tracer<N>{}, p, grid, c);
    });
  }
};

/// The same for the component `C` of the velocity.
template <int C, int D, class Closure, class Grid, class Velocity>
struct MomentumFlux {
  using location_type = Across<VelocityLocation<C>, D>;
  static constexpr bool is_costly = Declared<Closure>::has_costly_fluxes;
  const Closure& closure;
  const Grid& grid;
  const Velocity& velocity;

  template <class K>
  GNOMON_INLINE auto operator()(GridIndex<K> p) const {
    return sum_over(closure, [&](const auto& one) GNOMON_INLINE_LAMBDA {
      return one.momentum_flux(Along<C>{}, Along<D>{}, p, grid, velocity);
    });
  }
};

}  // namespace physics_detail
}  // namespace gnomon
