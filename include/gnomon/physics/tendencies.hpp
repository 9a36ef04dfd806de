// What a closure does to tracers and to momentum, and the variance and energy that it takes from
// them. Each is one lazy expression. A tendency and its dissipation are built on the same fluxes,
// so their budgets close to rounding.
#pragma once

#include <gnomon/operators/rectilinear/boundary_flux.hpp>
#include <gnomon/physics/closure.hpp>
#include <gnomon/physics/velocity.hpp>

namespace gnomon {
namespace physics_detail {

template <int N, class Closure>
struct TracerTendency : ReadsAs<Closure> {
  template <class K, class Grid, class View, class C>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const View& closure,
                                const C& c) const {
    const GridIndex<K> p{i, j, k};
    return -(
        derivative_at<dir::x>(TracerFlux<dir::x, N, View, Grid, C>{closure, grid, c}, p, grid) +
        derivative_at<dir::y>(TracerFlux<dir::y, N, View, Grid, C>{closure, grid, c}, p, grid) +
        derivative_at<dir::z>(TracerFlux<dir::z, N, View, Grid, C>{closure, grid, c}, p, grid));
  }
};

template <int C, class Closure>
struct MomentumTendency : ReadsAs<Closure> {
  template <class K, class Grid, class View, class U>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const View& closure,
                                const U& velocity) const {
    const GridIndex<K> p{i, j, k};
    return -(derivative_at<dir::x>(MomentumFlux<C, dir::x, View, Grid, U>{closure, grid, velocity},
                                   p, grid) +
             derivative_at<dir::y>(MomentumFlux<C, dir::y, View, Grid, U>{closure, grid, velocity},
                                   p, grid) +
             derivative_at<dir::z>(MomentumFlux<C, dir::z, View, Grid, U>{closure, grid, velocity},
                                   p, grid));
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

template <class Function, class Closure, class C>
auto over_tracer(const Closure& closure, const C& c) {
  static_assert(is_at<C, loc::CCC> && std::is_floating_point_v<typename C::value_type>,
                "A tracer is a scalar at loc::ccc. Give several as a bundle, with tie.");
  return kernel(c.space(), Function{}, closure, c);
}

template <int C, class Closure, class Velocity>
auto component_tendency(const Closure& closure, const Velocity& velocity) {
  const auto faces = centres_of(velocity).at(VelocityLocation<C>{});
  return kernel(faces, MomentumTendency<C, Closure>{}, closure, velocity) +
         boundary_flux(get<std::size_t{C}>(velocity));
}

}  // namespace physics_detail

/// Minus the divergence of the closure's flux, and of the tracer's flux conditions. `N` is the
/// tracer's number, which `per_tracer` needs.
template <int N = unnumbered, class Closure, class C>
auto tracer_tendency(const Closure& closure, const C& c) {
  return physics_detail::over_tracer<physics_detail::TracerTendency<N, Closure>>(closure, c) +
         boundary_flux(c);
}

/// The rate at which the closure takes from c^2, formed on the faces and then interpolated
/// with their volumes as weights.
template <int N = unnumbered, class Closure, class C>
auto variance_dissipation(const Closure& closure, const C& c) {
  return physics_detail::over_tracer<physics_detail::VarianceDissipation<N, Closure>>(closure, c);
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

// The same for each tracer of a bundle, numbered by its place there.

template <class Closure, class... Cs>
auto tracer_tendency(const Closure& closure, const Bundle<Cs...>& tracers) {
  return physics_detail::tendency_of_each(closure, tracers,
                                          std::make_integer_sequence<int, sizeof...(Cs)>{});
}

template <class Closure, class... Cs>
auto variance_dissipation(const Closure& closure, const Bundle<Cs...>& tracers) {
  return physics_detail::dissipation_of_each(closure, tracers,
                                             std::make_integer_sequence<int, sizeof...(Cs)>{});
}

/// The bundle of minus the divergence of each component's flux, and of its flux conditions.
template <class Closure, class Velocity>
auto momentum_tendency(const Closure& closure, const Velocity& velocity) {
  return gnomon::tie(physics_detail::component_tendency<dir::x>(closure, velocity),
                     physics_detail::component_tendency<dir::y>(closure, velocity),
                     physics_detail::component_tendency<dir::z>(closure, velocity));
}

/// The rate at which the closure takes from the kinetic energy, at centres. Its products are
/// interpolated there by plain means.
template <class Closure, class Velocity>
auto kinetic_energy_dissipation(const Closure& closure, const Velocity& velocity) {
  return kernel(physics_detail::centres_of(velocity), physics_detail::EnergyDissipation<Closure>{},
                closure, velocity);
}

}  // namespace gnomon
