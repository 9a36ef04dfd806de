// Diagnostics of a velocity, `tie(u, v, w)`, and of a buoyancy at centres. Each is one lazy
// expression, at centres unless it says otherwise.
#pragma once

#include <gnomon/physics/velocity_gradient.hpp>

namespace gnomon {
namespace physics_detail {

template <class L, class A, class B, class C>
auto squares_at(L location, const A& a, const B& b, const C& c) {
  return at(location, square(a)) + at(location, square(b)) + at(location, square(c));
}

/// Of the mean's derivatives along `Directions`.
template <int... Directions>
struct ShearProduction {
  static constexpr int reach = 1;
  static constexpr bool accepts_packs = true, keeps_within_reach = true;

  template <class K, class Grid, class Velocity, class Mean>
  GNOMON_INLINE auto operator()(int i, int j, K k, const Grid& grid, const Velocity& velocity,
                                const Mean& mean) const {
    const GridIndex<K> p{i, j, k};
    const auto centred = [&](const auto& x)
                             GNOMON_INLINE_LAMBDA { return value_at<loc::CCC>(x, p, grid); };
    const auto u = centred(get<0>(velocity)) - centred(get<0>(mean)),
               v = centred(get<1>(velocity)) - centred(get<1>(mean)),
               w = centred(get<2>(velocity)) - centred(get<2>(mean));
    const auto advected = [&](const auto& x)
                              GNOMON_INLINE_LAMBDA { return along(x, tuple_of(u, v, w), p, grid); };
    return -(u * advected(get<0>(mean)) + v * advected(get<1>(mean)) + w * advected(get<2>(mean)));
  }

  template <class F, class Eddies, class K, class Grid>
  static GNOMON_INLINE auto along(const F& f, const Eddies& eddies, GridIndex<K> p,
                                  const Grid& grid) {
    return (... +
            (get<std::size_t{Directions}>(eddies) * centred_derivative<Directions>(f, p, grid)));
  }

  template <int D, class F, class K, class Grid>
  static GNOMON_INLINE auto centred_derivative(const F& f, GridIndex<K> p, const Grid& grid) {
    const auto own = [&](GridIndex<K> q)
                         GNOMON_INLINE_LAMBDA { return derivative_at<D>(f, q, grid); };
    return value_at<loc::CCC>(located<Across<typename F::location_type, D>>(own), p, grid);
  }
};

}  // namespace physics_detail

/// The curl of the velocity, as the bundle of its components at loc::cff, loc::fcf and loc::ffc.
template <class Velocity>
auto vorticity(const Velocity& velocity) {
  physics_detail::centres_of(velocity);
  return curl(velocity);
}

/// The strain rate S_ij = (du_i/dx_j + du_j/dx_i) / 2, as the bundle of xx, yy and zz at centres,
/// and xy, xz and yz on their edges.
template <class Velocity>
auto strain_rate(const Velocity& velocity) {
  physics_detail::centres_of(velocity);
  const auto& [u, v, w] = velocity;
  return tie(ddx(u), ddy(v), ddz(w), 0.5 * (ddy(u) + ddx(v)), 0.5 * (ddz(u) + ddx(w)),
             0.5 * (ddz(v) + ddy(w)));
}

namespace physics_detail {

/// Omega_ij Omega_ij. Each square is formed where its derivatives lie, and then interpolated.
template <class Velocity>
auto rotation_squared(const Velocity& velocity) {
  const auto curl = vorticity(velocity);
  return 0.5 * squares_at(loc::ccc, get<0>(curl), get<1>(curl), get<2>(curl));
}

}  // namespace physics_detail

/// The specific kinetic energy, (u^2 + v^2 + w^2) / 2.
template <class Velocity>
auto kinetic_energy(const Velocity& velocity) {
  physics_detail::centres_of(velocity);
  return 0.5 *
         physics_detail::squares_at(loc::ccc, get<0>(velocity), get<1>(velocity), get<2>(velocity));
}

/// The shear production of turbulent kinetic energy, -u'_i u'_j dU_i/dx_j, where U is the `mean`
/// and u' is the velocity less that. The mean may be reduced, as `average` leaves it.
/// With directions, as in `shear_production<dir::z>`, only the derivatives along those count.
template <int... D, class Velocity, class Mean>
auto shear_production(const Velocity& velocity, const Mean& mean) {
  using Function =
      std::conditional_t<sizeof...(D) == 0, physics_detail::ShearProduction<dir::x, dir::y, dir::z>,
                         physics_detail::ShearProduction<D...>>;
  return kernel(physics_detail::centres_of(velocity), Function{}, velocity, mean);
}

/// The buoyancy production w b, formed on w's faces. For the turbulent part, give the departures
/// from the means.
template <class Velocity, class Buoyancy>
auto buoyancy_production(const Velocity& velocity, const Buoyancy& buoyancy) {
  physics_detail::centres_of(velocity);
  return at(loc::ccc, get<2>(velocity) * at(loc::ccf, buoyancy));
}

/// The strain rate sqrt(S_ij S_ij), where S is the symmetric part of the velocity's gradient.
template <class Velocity>
auto strain_magnitude(const Velocity& velocity) {
  return sqrt(physics_detail::strain_squared(velocity));
}

/// The rotation rate sqrt(Omega_ij Omega_ij), where Omega is the antisymmetric part of the
/// velocity's gradient. The vorticity vector is sqrt(2) times as long.
template <class Velocity>
auto vorticity_magnitude(const Velocity& velocity) {
  return sqrt(physics_detail::rotation_squared(velocity));
}

/// The Q-criterion (Omega_ij Omega_ij - S_ij S_ij) / 2, which is positive in vortices.
template <class Velocity>
auto q_criterion(const Velocity& velocity) {
  return 0.5 *
         (physics_detail::rotation_squared(velocity) - physics_detail::strain_squared(velocity));
}

/// The gradient Richardson number: db/dz over the square of the horizontal velocity's vertical
/// shear, at loc::ccf.
template <class Velocity, class Buoyancy>
auto richardson_number(const Velocity& velocity, const Buoyancy& buoyancy) {
  physics_detail::centres_of(velocity);
  return at(loc::ccf, ddz(buoyancy)) / (at(loc::ccf, square(ddz(get<0>(velocity)))) +
                                        at(loc::ccf, square(ddz(get<1>(velocity)))));
}

/// The vertical vorticity over the Coriolis parameter, at loc::ffc. That parameter is a
/// number, a field or an expression.
template <class Velocity, class Coriolis>
auto rossby_number(const Velocity& velocity, const Coriolis& f) {
  return get<2>(vorticity(velocity)) / f;
}

/// Ertel's potential vorticity (curl u + f z) . grad b, at loc::fff.
template <class Velocity, class Buoyancy, class Coriolis = int>
auto ertel_potential_vorticity(const Velocity& velocity, const Buoyancy& buoyancy,
                               const Coriolis& f = 0) {
  const auto curl = vorticity(velocity);
  return at(loc::fff, get<0>(curl)) * at(loc::fff, ddx(buoyancy)) +
         at(loc::fff, get<1>(curl)) * at(loc::fff, ddy(buoyancy)) +
         at(loc::fff, get<2>(curl) + f) * at(loc::fff, ddz(buoyancy));
}

/// The part of Ertel's potential vorticity along a unit vector n: (n . (curl u + f z)) (n . grad
/// b), at loc::fff.
template <class Velocity, class Buoyancy, class Coriolis = int>
auto directional_potential_vorticity(const Velocity& velocity, const Buoyancy& buoyancy,
                                     const std::array<double, 3>& n, const Coriolis& f = 0) {
  const auto along = [&](const auto& x, const auto& y, const auto& z) {
    return n[0] * at(loc::fff, x) + n[1] * at(loc::fff, y) + n[2] * at(loc::fff, z);
  };
  const auto curl = vorticity(velocity);
  return along(get<0>(curl), get<1>(curl), get<2>(curl) + f) *
         along(ddx(buoyancy), ddy(buoyancy), ddz(buoyancy));
}

/// Ertel's potential vorticity in thermal-wind balance: (f + zeta) db/dz - f ((du/dz)^2 +
/// (dv/dz)^2), at loc::fff.
template <class Velocity, class Buoyancy, class Coriolis>
auto thermal_wind_potential_vorticity(const Velocity& velocity, const Buoyancy& buoyancy,
                                      const Coriolis& f) {
  const auto shear = [](const auto& component) { return square(at(loc::fff, ddz(component))); };
  return at(loc::fff, get<2>(vorticity(velocity)) + f) * at(loc::fff, ddz(buoyancy)) -
         (shear(get<0>(velocity)) + shear(get<1>(velocity))) * f;
}

}  // namespace gnomon
