// Fluxes through walls and solids that are given where they are used, and so may depend on the
// state and the time.
#pragma once

#include <gnomon/operators/rectilinear/boundary_flux.hpp>
#include <gnomon/operators/rectilinear/immersed_boundary.hpp>
#include <gnomon/operators/rectilinear/walls.hpp>

namespace gnomon {
namespace detail {

template <class T, class Condition, class Coefficient>
struct OnSolid {
  ImmersedBoundary<T> solid;
  Condition condition;
  Coefficient coefficient;
};

/// Minus `x` times a weight. Most points have no weight, and do not evaluate it.
template <class L, class S, class X, class K, class Grid>
GNOMON_INLINE S taken_out(S weight, const X& x, GridIndex<K> p, const Grid& grid) {
  if (!math::any_lane(weight != 0)) return S(0);
  return math::select(weight != 0, -weight * value_at<L>(x, p, grid), S(0));
}

template <class L, int D, int Upper>
struct ThroughWall {
  static constexpr int reach = 0;
  static constexpr bool accepts_packs = true, keeps_within_reach = true, is_costly = false;

  template <class K, class Grid, class Flux>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const Flux& flux) const {
    using S = typename Grid::template Scalar<K>;
    const GridIndex<K> p{i, j, k};
    const int cells = D == dir::x ? grid.nx : (D == dir::y ? grid.ny : grid.nz);
    const S weight = math::select(grid.index(Along<D>{}, p) == S(Upper * (cells - 1)),
                                  grid.inverse_spacing(Along<D>{}, Place::centre, p), S(0));
    return taken_out<L>(weight, flux, p, grid);
  }
};

/// With `OverHalfCell`, the flux is what is given over the distance to the solid.
template <class L, bool OverHalfCell>
struct ThroughSolid {
  static constexpr int reach = 0;
  static constexpr bool accepts_packs = true, keeps_within_reach = true;

  template <class K, class Grid, class Solid, class Flux>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const Solid& solid,
                                const Flux& flux) const {
    using S = typename Grid::template Scalar<K>;
    const GridIndex<K> p{i, j, k};
    if (!solid.exists) return S(0);
    const S weight = sides<dir::x>(p, grid, solid) + sides<dir::y>(p, grid, solid) +
                     sides<dir::z>(p, grid, solid);
    return taken_out<L>(solid.template only_in_fluid<L>(weight, p), flux, p, grid);
  }

  template <int D, class K, class Grid, class Solid>
  static GNOMON_INLINE auto sides(GridIndex<K> p, const Grid& grid, const Solid& solid) {
    using S = typename Grid::template Scalar<K>;
    if constexpr (place_of<L, D> == Place::face) {
      return S(0);
    } else {
      const S per_size = grid.inverse_spacing(Along<D>{}, Place::centre, p);
      const S weight = OverHalfCell ? 2 * per_size * per_size : per_size;
      const auto side = [&](GridIndex<K> q) GNOMON_DETAIL_INLINED {
        return math::select(solid.template is_open<Across<L, D>>(q), S(0), weight);
      };
      return side(p) + side(moved<D>(p, 1));
    }
  }
};

/// Member `I` of what a condition holds, as a number or at the location `L`.
template <std::size_t I, class L, class X>
auto given_at(const X& x) {
  if constexpr (any_lazy<X>) {
    return at(L{}, member_or_whole<I>(x));
  } else if constexpr (std::is_arithmetic_v<X>) {
    return static_cast<double>(x);
  } else {
    return x;
  }
}

template <std::size_t I, class X, int D, int Upper, class Condition>
auto given_flux(const X& x, const OnWall<D, Upper, Condition>& wall) {
  using L = LocationOf<X>;
  static_assert(
      Condition::rule == Rule::flux,
      "boundary_flux takes SetFlux for a wall. Give a value or a gradient to make_field.");
  if (!x.space().axis(D).is_bounded()) {
    fail("boundary_flux: \"", x.name(), "\" has a flux at the ", wall_name(D, Upper), ", but ",
         direction_names[D], " has no wall. Leave the condition out.");
  }
  if constexpr (place_of<L, D> == Place::face) {
    return kernel(x.space(), ThroughWall<L, D, Upper>{}, 0.0);
  } else {
    return kernel(x.space(), ThroughWall<L, D, Upper>{}, given_at<I, L>(wall.condition.value));
  }
}

template <std::size_t I, class X, class T, class Condition, class Coefficient>
auto given_flux(const X& x, const OnSolid<T, Condition, Coefficient>& on) {
  using L = LocationOf<X>;
  const auto given = given_at<I, L>(on.condition.value);
  const auto coefficient = given_at<I, L>(on.coefficient);
  if constexpr (Condition::rule == Rule::value) {
    return kernel(x.space(), ThroughSolid<L, true>{}, on.solid, (x - given) * coefficient);
  } else if constexpr (Condition::rule == Rule::gradient) {
    return kernel(x.space(), ThroughSolid<L, false>{}, on.solid, given * coefficient);
  } else {
    return kernel(x.space(), ThroughSolid<L, false>{}, on.solid, given);
  }
}

template <std::size_t I, class X, class... Conditions>
auto sum_of_fluxes(const X& x, const Conditions&... conditions) {
  return (... + given_flux<I>(x, conditions));
}

template <std::size_t... I, class X, class... Conditions>
auto fluxes_of_each(std::index_sequence<I...>, const X& x, const Conditions&... conditions) {
  return gnomon::tie(sum_of_fluxes<I>(get<I>(x), conditions...)...);
}

}  // namespace detail

/// Makes a condition for `boundary_flux`: this flux goes into the solid through each side that a
/// point shares with it.
template <class T, class X>
detail::OnSolid<T, SetFlux<X>, int> on_solid(const ImmersedBoundary<T>& solid,
                                             const SetFlux<X>& condition) {
  return {solid, condition, 1};
}

/// Makes a condition for `boundary_flux`: the flux into the solid that a diffusivity gives with
/// `SetValue` on the solid, or with `SetGradient` away from it.
template <class T, class Condition, class Coefficient>
detail::OnSolid<T, Condition, Coefficient> on_solid(const ImmersedBoundary<T>& solid,
                                                    const Condition& condition,
                                                    const Coefficient& diffusivity) {
  static_assert(Condition::rule == detail::Rule::value || Condition::rule == detail::Rule::gradient,
                "With a diffusivity, on_solid takes SetValue or SetGradient.");
  return {solid, condition, diffusivity};
}

/// Gives the lazy rate at which these outward fluxes, such as `bottom(SetFlux(q))` or
/// `on_solid(solid, SetFlux(q))`, change `x`. Its own conditions do not count. Each holds a number,
/// a field or an expression, which is read at the points of `x` beside the wall; for a bundle it
/// may hold a bundle.
template <class X, class First, class... Rest, detail::Requires<detail::lies_on_cells<X>> = 0>
auto boundary_flux(const X& x, const First& first, const Rest&... rest) {
  if constexpr (detail::is_bundle<X>) {
    return detail::fluxes_of_each(std::make_index_sequence<X::size>{}, x, first, rest...);
  } else {
    return detail::sum_of_fluxes<0>(x, first, rest...);
  }
}

}  // namespace gnomon
