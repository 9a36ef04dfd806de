// What acts on a Boussinesq fluid besides advection, mixing and pressure: rotation, drag and
// sponges.
#pragma once

#include <gnomon/operators/rectilinear/given_flux.hpp>
#include <gnomon/physics/coefficient.hpp>
#include <gnomon/physics/velocity.hpp>

namespace gnomon {
namespace physics_detail {

template <class X>
struct AsCoefficient {
  X values;

  auto device_view() const { return view_of_coefficient(values); }
};

/// For the component `C`, from the other horizontal one. The product with f is formed at centres,
/// and weighted by their sizes, so that the force does no work on any grid.
template <int C>
struct CoriolisForce {
  static constexpr int reach = 1;
  static constexpr bool accepts_packs = true, keeps_within_reach = true;

  template <class K, class Grid, class Other, class Parameter>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const Other& other,
                                const Parameter& f) const {
    const GridIndex<K> p{i, j, k};
    const auto in_cell = [&](GridIndex<K> q) GNOMON_INLINE_LAMBDA {
      return mean_at<1 - C>(other, q) * coefficient_at<loc::CCC>(f, q, grid) *
             grid.spacing(Along<C>{}, Place::centre, q);
    };
    const auto force = mean_at<C>(located<loc::CCC>(in_cell), p) *
                       grid.inverse_spacing(Along<C>{}, Place::face, p);
    return C == dir::x ? force : -force;
  }
};

}  // namespace physics_detail

/// The lazy Coriolis parameter f_0 + beta y.
template <class T, class L>
auto beta_plane(const RectilinearGrid<T, L>& grid, double f_0, double beta) {
  return f_0 + beta * position<dir::y>(grid.at(Reduced<loc::CCC, dir::x, dir::z>{}));
}

/// The lazy bundle of f v for u, and -f u for v. The Coriolis parameter `f` is a number, or a field
/// or an expression at centres, such as a `beta_plane`.
template <class Velocity, class Parameter>
auto coriolis_acceleration(const Velocity& velocity, const Parameter& f) {
  using physics_detail::AsCoefficient;
  const auto grid = physics_detail::centres_of(velocity);
  const auto on = [&](auto force, auto location, const auto& other) {
    return kernel(grid.at(location), force, AsCoefficient<std::decay_t<decltype(other)>>{other},
                  AsCoefficient<Parameter>{f});
  };
  return tie(on(physics_detail::CoriolisForce<dir::x>{}, loc::fcc, get<1>(velocity)),
             on(physics_detail::CoriolisForce<dir::y>{}, loc::cfc, get<0>(velocity)));
}

/// The lazy bundle of the stress C_d |u| u, at each component's own points. It is an outward flux,
/// for `boundary_flux(velocity, bottom(SetFlux(stress)))` or `on_solid`.
template <class Velocity>
auto quadratic_drag(const Velocity& velocity, double coefficient) {
  physics_detail::check_coefficient("quadratic_drag", "the coefficient", coefficient);
  physics_detail::centres_of(velocity);
  const auto on = [&](const auto& own, const auto& second, const auto& third) {
    const typename std::decay_t<decltype(own)>::space_type::location_type here;
    return coefficient * own *
           sqrt(square(own) + square(at(here, second)) + square(at(here, third)));
  };
  const auto& [u, v, w] = velocity;
  return tie(on(u, v, w), on(v, u, w), on(w, u, v));
}

/// The lazy share of a sponge along `D`. It is 0 up to `inner`, rises as a squared sine to 1 at
/// `outer`, which may lie on either side, and stays so beyond.
template <int D, class T, class L>
auto sponge_layer(const RectilinearGrid<T, L>& grid, double inner, double outer) {
  if (!(std::abs(outer - inner) > 0))
    fail("sponge_layer: it goes from ", inner, " to ", outer, ". Give it a thickness.");
  return square(sin_degrees(90 * clamp((position<D>(grid) - inner) / (outer - inner), 0, 1)));
}

/// The lazy rate (target - x), which draws a field or a bundle to its target. The rate and the
/// target are numbers, fields or expressions, such as a multiple of a `sponge_layer`.
template <class X, class Rate, class Target = int>
auto relaxation(const X& x, const Rate& rate, const Target& target = 0) {
  return -((x - target) * rate);
}

}  // namespace gnomon
