// The closures whose fluxes are a coefficient times a derivative: scalar and biharmonic
// diffusivity.
#pragma once

#include <gnomon/physics/coefficient.hpp>

namespace gnomon {

/// The directions in which a closure has fluxes.
enum class Mixing {
  three_dimensional,  ///< It mixes along x, y and z.
  horizontal,         ///< It mixes along x and y.
  vertical,           ///< It mixes along z.
};

namespace physics_detail {

template <Mixing M, int D>
constexpr bool mixes = M == Mixing::three_dimensional || (M == Mixing::vertical) == (D == dir::z);

/// The derivative along `D`, as something located. It vanishes where `M` does not mix.
template <Mixing M, int D, class F, class Grid, bool StopsAtSolid = false>
struct Derivative {
  using location_type = Across<typename F::location_type, D>;
  static constexpr bool is_costly = gnomon::declares_costly<F>;
  const F& f;
  const Grid& grid;

  template <class K>
  GNOMON_INLINE auto operator()([[maybe_unused]] GridIndex<K> p) const {
    if constexpr (!mixes<M, D>) {
      return Zero{};
    } else if constexpr (StopsAtSolid && has_solid<Grid>) {
      return fluid_derivative<D>(f, p, grid, grid.solid);
    } else {
      return derivative_at<D>(f, p, grid);
    }
  }
};

template <Mixing M, class F, class Grid>
struct Laplacian {
  using location_type = typename F::location_type;
  static constexpr bool is_costly = true;
  const F& f;
  const Grid& grid;

  template <class K>
  GNOMON_INLINE auto operator()(GridIndex<K> p) const {
    return along<dir::x>(p) + along<dir::y>(p) + along<dir::z>(p);
  }

  template <int D, class K>
  GNOMON_INLINE auto along(GridIndex<K> p) const {
    return derivative_at<D>(Derivative<M, D, F, Grid, true>{f, grid}, p, grid);
  }
};

/// `Order` is 1 for scalar diffusivity, and 2 for biharmonic.
template <Mixing M, int Order, class Viscosity, class Diffusivity>
struct DiffusiveFluxes {
  static constexpr int reach = Order;
  static constexpr bool accepts_packs = true, keeps_within_reach = true;
  static constexpr bool is_costly =
      Order > 1 || is_costly_coefficient<Viscosity> || is_costly_coefficient<Diffusivity>;
  Viscosity viscosity;
  Diffusivity diffusivity;

  template <class F>
  GNOMON_INLINE auto with_operands(const F& f) const {
    return DiffusiveFluxes<M, Order, decltype(f(viscosity)), decltype(f(diffusivity))>{
        f(viscosity), f(diffusivity)};
  }

  template <int D, int N, class K, class Grid, class C>
  GNOMON_INLINE auto tracer_flux(Along<D>, Tracer<N>, GridIndex<K> p, const Grid& grid,
                                 const C& c) const {
    return times<Across<typename C::location_type, D>>(of_tracer<N>(diffusivity),
                                                       unit_flux<D>(c, p, grid), p, grid);
  }

  template <int C, int D, class K, class Grid, class Velocity>
  GNOMON_INLINE auto momentum_flux(Along<C>, Along<D>, GridIndex<K> p, const Grid& grid,
                                   const Velocity& velocity) const {
    using L = Across<VelocityLocation<C>, D>;
    const auto own = unit_flux<D>(get<std::size_t{C}>(velocity), p, grid);
    if constexpr (M != Mixing::three_dimensional || Order > 1) {
      return times<L>(viscosity, own, p, grid);
    } else if constexpr (C == D) {
      return times<L>(viscosity, own + own, p, grid);
    } else {
      return times<L>(viscosity, own + unit_flux<C>(get<std::size_t{D}>(velocity), p, grid), p,
                      grid);
    }
  }

 private:
  /// The flux for a coefficient of 1.
  template <int D, class F, class K, class Grid>
  static GNOMON_INLINE auto unit_flux(const F& f, GridIndex<K> p, const Grid& grid) {
    if constexpr (Order == 1) {
      return -Derivative<M, D, F, Grid>{f, grid}(p);
    } else {
      const Laplacian<M, F, Grid> inner{f, grid};
      return Derivative<M, D, Laplacian<M, F, Grid>, Grid>{inner, grid}(p);
    }
  }

  template <class L, class X, class V, class K, class Grid>
  static GNOMON_INLINE V times([[maybe_unused]] const X& coefficient, const V& value,
                               [[maybe_unused]] GridIndex<K> p, [[maybe_unused]] const Grid& grid) {
    if constexpr (std::is_same_v<V, Zero>) {
      return value;
    } else {
      return value * coefficient_at<L>(coefficient, p, grid);
    }
  }
};

/// A scalar or biharmonic diffusivity. It holds its fields by handle, and reads them whenever it is
/// used.
template <Mixing M, int Order, class Viscosity, class Diffusivity>
struct DiffusiveClosure {
  static constexpr bool has_parts = true;
  Viscosity viscosity;
  Diffusivity diffusivity;

  DiffusiveClosure<M, Order, Viscosity, int> part_for(Momentum) const { return {viscosity, 0}; }
  template <int N>
  auto part_for(Tracer<N>) const {
    using Own = std::decay_t<decltype(of_tracer<N>(diffusivity))>;
    return DiffusiveClosure<M, Order, int, Own>{0, of_tracer<N>(diffusivity)};
  }

  auto device_view() const {
    auto nu = physics_detail::view_of_coefficient(viscosity);
    auto kappa = physics_detail::view_of_coefficient(diffusivity);
    return physics_detail::DiffusiveFluxes<M, Order, decltype(nu), decltype(kappa)>{nu, kappa};
  }
};

template <Mixing M, int Order, class Viscosity, class Diffusivity>
auto make_diffusive(const char* name, const Viscosity& viscosity, const Diffusivity& diffusivity) {
  check_coefficient(name, "the viscosity", viscosity);
  check_coefficient(name, "a diffusivity", diffusivity);
  auto nu = as_coefficient(viscosity);
  auto kappa = as_coefficient(diffusivity);
  return DiffusiveClosure<M, Order, decltype(nu), decltype(kappa)>{nu, kappa};
}

}  // namespace physics_detail

/// The closure of plain diffusion. A tracer's flux is -kappa grad c. That of momentum is -2 nu S in
/// three dimensions, and otherwise -nu grad u for each component.
template <Mixing M = Mixing::three_dimensional, class Viscosity, class Diffusivity>
auto scalar_diffusivity(const Viscosity& viscosity, const Diffusivity& diffusivity) {
  return physics_detail::make_diffusive<M, 1>("scalar_diffusivity", viscosity, diffusivity);
}

/// The closure of plain diffusion, with one coefficient for momentum and tracers.
template <Mixing M = Mixing::three_dimensional, class Coefficient>
auto scalar_diffusivity(const Coefficient& both) {
  const auto once = shared_if_costly(both);
  return scalar_diffusivity<M>(once, once);
}

/// The closure of biharmonic diffusion. The flux of a tracer, or of a component of the velocity, is
/// its coefficient times the gradient of its Laplacian, both in the directions that are mixed.
template <Mixing M = Mixing::three_dimensional, class Viscosity, class Diffusivity>
auto biharmonic_diffusivity(const Viscosity& viscosity, const Diffusivity& diffusivity) {
  return physics_detail::make_diffusive<M, 2>("biharmonic_diffusivity", viscosity, diffusivity);
}

/// The closure of biharmonic diffusion, with one coefficient for momentum and tracers.
template <Mixing M = Mixing::three_dimensional, class Coefficient>
auto biharmonic_diffusivity(const Coefficient& both) {
  const auto once = shared_if_costly(both);
  return biharmonic_diffusivity<M>(once, once);
}

}  // namespace gnomon
