// The terms of the budgets of kinetic energy, of its turbulent part, of potential energy and of a
// tracer's variance. Each is one lazy expression at centres. A `mean` is a velocity or a tracer
// that may be reduced, as `average` and `lazy_average` leave it.
#pragma once

#include <gnomon/physics/advection.hpp>
#include <gnomon/physics/flow_diagnostics.hpp>

namespace gnomon {
namespace physics_detail {

/// A mean velocity at all the points of a whole one.
template <class Mean>
auto spread_mean(const Mean& mean) {
  return tie(at(loc::fcc, get<0>(mean)), at(loc::cfc, get<1>(mean)), at(loc::ccf, get<2>(mean)));
}

/// a . b, for two vectors on faces. Each product is formed there, and then interpolated.
template <class A, class B>
auto dot_at_centres(const A& a, const B& b) {
  return interp<dir::x>(get<0>(a) * get<0>(b)) + interp<dir::y>(get<1>(a) * get<1>(b)) +
         interp<dir::z>(get<2>(a) * get<2>(b));
}

}  // namespace physics_detail

/// The rate at which an acceleration changes the kinetic energy, u . a. With that of advection, of
/// a closure, of rotation or of a forcing, it is that term of the budget. With the departures from
/// a mean in place of the velocity, it is that term for the turbulent kinetic energy.
template <class Velocity, class Acceleration>
auto kinetic_energy_tendency(const Velocity& velocity, const Acceleration& acceleration) {
  physics_detail::centres_of(velocity);
  return physics_detail::dot_at_centres(velocity, acceleration);
}

/// The work of the pressure, -u . grad p, which only moves energy about. `pressure` is over the
/// density.
template <class Velocity, class Pressure>
auto pressure_redistribution(const Velocity& velocity, const Pressure& pressure) {
  return -kinetic_energy_tendency(velocity, grad(pressure));
}

/// The turbulent kinetic energy, e = u' . u' / 2, where u' is the velocity less its mean.
template <class Velocity, class Mean>
auto turbulent_kinetic_energy(const Velocity& velocity, const Mean& mean) {
  return kinetic_energy(velocity - mean);
}

/// The advection of turbulent kinetic energy by the mean flow, -U . grad e.
template <class Velocity, class Mean>
auto mean_flow_transport(const Velocity& velocity, const Mean& mean) {
  const auto eddies = velocity - mean;
  return kinetic_energy_tendency(
      eddies, momentum_advection(Centred<2>{}, physics_detail::spread_mean(mean), eddies));
}

/// The advection of turbulent kinetic energy by the eddies themselves, -div(u' e).
template <class Velocity, class Mean>
auto turbulent_transport(const Velocity& velocity, const Mean& mean) {
  const auto eddies = velocity - mean;
  return kinetic_energy_tendency(eddies, momentum_advection(Centred<2>{}, eddies, eddies));
}

/// The part of a closure's effect on the kinetic energy that only moves it about: its whole effect,
/// plus the `kinetic_energy_dissipation`. It leaves out flux conditions.
template <class Closure, class Velocity>
auto viscous_transport(const Closure& closure, const Velocity& velocity) {
  return kinetic_energy_tendency(velocity,
                                 physics_detail::momentum_flux_convergence(closure, velocity)) +
         kinetic_energy_dissipation(closure, velocity);
}

/// The rate at which c^2 changes, 2 c dc/dt, for any one `rate` of change of c.
template <class C, class Rate>
auto variance_tendency(const C& c, const Rate& rate) {
  return 2 * c * rate;
}

/// The rate at which eddies take variance from the tracer's mean C, -2 c' u' . grad C.
template <class Velocity, class Mean, class C, class TracerMean>
auto variance_production(const Velocity& velocity, const Mean& mean, const C& c,
                         const TracerMean& tracer_mean) {
  return -2 * (c - tracer_mean) *
         physics_detail::dot_at_centres(velocity - mean, grad(at(loc::ccc, tracer_mean)));
}

/// The potential energy, -b z. With the `height` of a ReferenceState for z, it is the background
/// potential energy. With a rate of change of b, it is that term of the budget.
template <class Buoyancy, class Height>
auto potential_energy(const Buoyancy& buoyancy, const Height& height) {
  return -(buoyancy * height);
}

/// The potential energy, -b z, at each point's own height.
template <class Buoyancy>
auto potential_energy(const Buoyancy& buoyancy) {
  return potential_energy(buoyancy, position<dir::z>(buoyancy.space()));
}

/// The rate at which a closure's flux q of buoyancy takes from the available potential energy, -q .
/// grad(z* - z). z* is the `height` of a ReferenceState.
template <int N = unnumbered, class Closure, class Buoyancy, class Height>
auto available_energy_dissipation(const Closure& closure, const Buoyancy& buoyancy,
                                  const Height& reference_height) {
  const auto flux =
      tie(closure_flux<dir::x, N>(closure, buoyancy), closure_flux<dir::y, N>(closure, buoyancy),
          closure_flux<dir::z, N>(closure, buoyancy));
  return -physics_detail::dot_at_centres(
      flux, tie(ddx(reference_height), ddy(reference_height), ddz(reference_height) - 1));
}

}  // namespace gnomon
