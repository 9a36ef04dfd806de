// What a closure does to tracers and to momentum, and the variance and energy that it takes from
// them. Each is one lazy expression. A tendency and its dissipation are built on the same fluxes,
// so their budgets close to rounding.
#pragma once

#include <gnomon/evaluation/flux_convergence.hpp>
#include <gnomon/operators/rectilinear/boundary_flux.hpp>
#include <gnomon/physics/closure.hpp>
#include <gnomon/physics/velocity.hpp>

namespace gnomon {
namespace physics_detail {

template <int N, class Closure>
struct TracerFluxes : ReadsAs<Closure> {
  static constexpr bool is_costly = ReadsAs<Closure>::has_costly_fluxes;

  template <int D, class K, class Grid, class View, class C>
  GNOMON_INLINE auto operator()(Along<D>, GridIndex<K> p, const Grid& grid, const View& closure,
                                const C& c) const {
    return TracerFlux<D, N, View, Grid, C>{closure, grid, c}(p);
  }
};

template <int C, class Closure>
struct MomentumFluxes : ReadsAs<Closure> {
  static constexpr bool is_costly = ReadsAs<Closure>::has_costly_fluxes;

  template <int D, class K, class Grid, class View, class U>
  GNOMON_INLINE auto operator()(Along<D>, GridIndex<K> p, const Grid& grid, const View& closure,
                                const U& velocity) const {
    return MomentumFlux<C, D, View, Grid, U>{closure, grid, velocity}(p);
  }
};

template <int D, int N, class Closure>
struct FluxOfTracer : ReadsAs<Closure> {
  template <class K, class Grid, class View, class C>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const View& closure,
                                const C& c) const {
    return TracerFlux<D, N, View, Grid, C>{closure, grid, c}(GridIndex<K>{i, j, k});
  }
};

template <int N, class Closure>
struct VarianceDissipation : ReadsAs<Closure> {
  template <class K, class Grid, class View, class C>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const View& closure,
                                const C& c) const {
    const GridIndex<K> p{i, j, k};
    return (along<dir::x>(p, grid, closure, c) + along<dir::y>(p, grid, closure, c) +
            along<dir::z>(p, grid, closure, c)) *
           typename Grid::Real(-2);
  }

  template <int D, class K, class Grid, class View, class C>
  static GNOMON_INLINE auto along(GridIndex<K> p, const Grid& grid, const View& closure,
                                  const C& c) {
    using Flux = TracerFlux<D, N, View, Grid, C>;
    const auto product = [&](GridIndex<K> q) GNOMON_INLINE_LAMBDA {
      return difference_at<D>(c, q) * Flux{closure, grid, c}(q);
    };
    return mean_at<D>(located<typename Flux::location_type, Flux::is_costly>(product), p) *
           grid.inverse_spacing(Along<D>{}, Place::centre, p);
  }
};

template <class Closure>
struct EnergyDissipation : ReadsAs<Closure> {
  template <class K, class Grid, class View, class U>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const View& closure,
                                const U& velocity) const {
    const GridIndex<K> p{i, j, k};
    return -(of<dir::x>(p, grid, closure, velocity) + of<dir::y>(p, grid, closure, velocity) +
             of<dir::z>(p, grid, closure, velocity));
  }

  template <int C, class K, class Grid, class View, class U>
  static GNOMON_INLINE auto of(GridIndex<K> p, const Grid& grid, const View& closure,
                               const U& velocity) {
    return along<C, dir::x>(p, grid, closure, velocity) +
           along<C, dir::y>(p, grid, closure, velocity) +
           along<C, dir::z>(p, grid, closure, velocity);
  }

  template <int C, int D, class K, class Grid, class View, class U>
  static GNOMON_INLINE auto along(GridIndex<K> p, const Grid& grid, const View& closure,
                                  const U& velocity) {
    using Flux = MomentumFlux<C, D, View, Grid, U>;
    const auto product = [&](GridIndex<K> q) GNOMON_INLINE_LAMBDA {
      return derivative_at<D>(get<std::size_t{C}>(velocity), q, grid) *
             Flux{closure, grid, velocity}(q);
    };
    return value_at<loc::CCC>(located<typename Flux::location_type, Flux::is_costly>(product), p,
                              grid);
  }
};

template <int N, class Closure>
using TracerPart = decltype(physics_detail::part_for(std::declval<const Closure&>(), Tracer<N>{}));
template <class Closure>
using MomentumPart = decltype(physics_detail::part_for(std::declval<const Closure&>(), Momentum{}));

template <class C>
auto centres_of_tracer(const C& c) {
  static_assert(is_at<C, loc::CCC> && std::is_floating_point_v<typename C::value_type>,
                "A tracer is a scalar at loc::ccc. Give several as a bundle, with tie.");
  return c.space().at(loc::ccc);
}

template <class Function, int N, class L = loc::CCC, class Closure, class C>
auto over_tracer(const Closure& closure, const C& c) {
  return kernel(centres_of_tracer(c).at(L{}), Function{},
                physics_detail::part_for(closure, Tracer<N>{}), c);
}

template <int N, class Closure, class C>
auto tracer_flux_convergence(const Closure& closure, const C& c) {
  return flux_convergence(centres_of_tracer(c), TracerFluxes<N, TracerPart<N, Closure>>{},
                          physics_detail::part_for(closure, Tracer<N>{}), c);
}

/// The velocity as the fluxes of its component `C` read it. The halo would otherwise need one more
/// cell, for the other two end before the last face of this one.
template <int C, int CrossReach, class Velocity>
struct SeenFromComponent {
  Velocity velocity;

  auto device_view() const { return tuple_of(view<dir::x>(), view<dir::y>(), view<dir::z>()); }

  template <int D>
  auto view() const {
    const auto& component = get<std::size_t{D}>(velocity);
    if constexpr (D == C) {
      return gnomon::device_view(component);
    } else {
      return device_view_within(CrossReach, component);
    }
  }
};

template <int C, class Closure, class Velocity>
auto momentum_flux_convergence(const Closure& closure, const Velocity& velocity) {
  using Function = MomentumFluxes<C, MomentumPart<Closure>>;
  const auto faces = centres_of(velocity).at(VelocityLocation<C>{});
  const auto part = physics_detail::part_for(closure, Momentum{});
  if constexpr (Function::cross_reach == Function::reach) {
    return flux_convergence(faces, Function{}, part, velocity);
  } else {
    return flux_convergence(faces, Function{}, part,
                            SeenFromComponent<C, Function::cross_reach, Velocity>{velocity});
  }
}

/// The bundle of those of the three components.
template <class Closure, class Velocity>
auto momentum_flux_convergence(const Closure& closure, const Velocity& velocity) {
  return gnomon::tie(momentum_flux_convergence<dir::x>(closure, velocity),
                     momentum_flux_convergence<dir::y>(closure, velocity),
                     momentum_flux_convergence<dir::z>(closure, velocity));
}

}  // namespace physics_detail

/// The lazy rate of change of a tracer: minus the divergence of the closure's flux, and of the
/// tracer's flux conditions. `N` is the tracer's number, which `per_tracer` needs.
template <int N = unnumbered, class Closure, class C>
auto tracer_tendency(const Closure& closure, const C& c) {
  return physics_detail::tracer_flux_convergence<N>(closure, c) + boundary_flux(c);
}

/// The closure's flux of a tracer along `D`, on those faces. It leaves out flux conditions.
template <int D, int N = unnumbered, class Closure, class C>
auto closure_flux(const Closure& closure, const C& c) {
  using Function = physics_detail::FluxOfTracer<D, N, physics_detail::TracerPart<N, Closure>>;
  return physics_detail::over_tracer<Function, N, Across<loc::CCC, D>>(closure, c);
}

/// The rate at which the closure takes from c^2, formed on the faces and then interpolated
/// with their volumes as weights.
template <int N = unnumbered, class Closure, class C>
auto variance_dissipation(const Closure& closure, const C& c) {
  using Function = physics_detail::VarianceDissipation<N, physics_detail::TracerPart<N, Closure>>;
  return physics_detail::over_tracer<Function, N>(closure, c);
}

namespace physics_detail {

template <class Closure, class Tracers, int... N>
auto tendency_of_each(const Closure& closure, const Tracers& tracers,
                      std::integer_sequence<int, N...>) {
  return gnomon::tie(tracer_tendency<N>(closure, get<std::size_t{N}>(tracers))...);
}

template <class Closure, class Tracers, int... N>
auto dissipation_of_each(const Closure& closure, const Tracers& tracers,
                         std::integer_sequence<int, N...>) {
  return gnomon::tie(variance_dissipation<N>(closure, get<std::size_t{N}>(tracers))...);
}

}  // namespace physics_detail

/// The bundle of the rates of change of a bundle of tracers, each numbered by its place there.
template <class Closure, class... Cs>
auto tracer_tendency(const Closure& closure, const Bundle<Cs...>& tracers) {
  return physics_detail::tendency_of_each(closure, tracers,
                                          std::make_integer_sequence<int, sizeof...(Cs)>{});
}

/// The bundle of the rates at which the closure takes from each tracer's square. Each is numbered
/// by its place in the bundle.
template <class Closure, class... Cs>
auto variance_dissipation(const Closure& closure, const Bundle<Cs...>& tracers) {
  return physics_detail::dissipation_of_each(closure, tracers,
                                             std::make_integer_sequence<int, sizeof...(Cs)>{});
}

/// The bundle of minus the divergence of each component's flux, and of its flux conditions.
template <class Closure, class Velocity>
auto momentum_tendency(const Closure& closure, const Velocity& velocity) {
  return physics_detail::momentum_flux_convergence(closure, velocity) + boundary_flux(velocity);
}

/// The rate at which the closure takes from the kinetic energy, at centres. Its products are
/// interpolated there by plain means.
template <class Closure, class Velocity>
auto kinetic_energy_dissipation(const Closure& closure, const Velocity& velocity) {
  return kernel(physics_detail::centres_of(velocity),
                physics_detail::EnergyDissipation<physics_detail::MomentumPart<Closure>>{},
                physics_detail::part_for(closure, physics_detail::Momentum{}), velocity);
}

}  // namespace gnomon
