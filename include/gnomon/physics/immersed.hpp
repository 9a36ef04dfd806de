// A closure round a solid.
#pragma once

#include <gnomon/operators/rectilinear/immersed_boundary.hpp>
#include <gnomon/physics/closure.hpp>

namespace gnomon {
namespace physics_detail {

template <class Solid, class Inner>
struct ImmersedFluxes {
  using All = Declared<Tuple<Inner>>;
  static constexpr int reach = All::reach, cross_reach = All::cross_reach;
  static constexpr bool accepts_packs = All::accepts_packs,
                        keeps_within_reach = All::keeps_within_reach,
                        is_costly = All::has_costly_fluxes;
  Solid solid;
  Inner inner;

  template <class F>
  GNOMON_INLINE auto with_operands(const F& f) const {
    return ImmersedFluxes<Solid, decltype(f(inner))>{solid, f(inner)};
  }

  template <int D, int N, class K, class Grid, class C>
  GNOMON_INLINE auto tracer_flux(Along<D>, Tracer<N>, GridIndex<K> p, const Grid& grid,
                                 const C& c) const {
    const GridWithSolid<Grid, Solid> within{grid, solid};
    using Flux = TracerFlux<D, N, Inner, GridWithSolid<Grid, Solid>, C>;
    return solid.template only_in_fluid<typename Flux::location_type>(Flux{inner, within, c}(p), p);
  }

  template <int C, int D, class K, class Grid, class Velocity>
  GNOMON_INLINE auto momentum_flux(Along<C>, Along<D>, GridIndex<K> p, const Grid& grid,
                                   const Velocity& velocity) const {
    const GridWithSolid<Grid, Solid> within{grid, solid};
    using Flux = MomentumFlux<C, D, Inner, GridWithSolid<Grid, Solid>, Velocity>;
    return solid.template only_in_fluid<typename Flux::location_type>(
        Flux{inner, within, velocity}(p), p);
  }
};

template <class T, class Closure>
struct ImmersedClosure {
  static constexpr bool has_parts = true;
  ImmersedBoundary<T> solid;
  Closure closure;

  template <class Which>
  auto part_for(Which which) const {
    auto part = physics_detail::part_for(closure, which);
    return ImmersedClosure<T, decltype(part)>{solid, part};
  }

  auto device_view() const {
    return ImmersedFluxes<SolidAccessor<T>, DeviceView<Closure>>{solid.device_view(),
                                                                 gnomon::device_view(closure)};
  }
};

}  // namespace physics_detail

/// The closure, or tuple of them, with no flux wherever that would touch the solid: free slip, and
/// nothing in or out. Advection lowers its order near the solid. `on_solid` gives other conditions.
template <class T, class Closure>
physics_detail::ImmersedClosure<T, Closure> immersed(const ImmersedBoundary<T>& solid,
                                                     const Closure& closure) {
  return {solid, closure};
}

/// The closure as it is, for a grid with no solid.
template <class Closure>
Closure immersed(NoSolid, const Closure& closure) {
  return closure;
}

}  // namespace gnomon
