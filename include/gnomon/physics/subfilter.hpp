// What the scales below a filter's carry, and what they take from those above. Each function is
// collective, and computes its filters at once.
#pragma once

#include <gnomon/operators/rectilinear/filter.hpp>
#include <gnomon/physics/flow_diagnostics.hpp>

namespace gnomon {

/// A new field: filter(a b) - filter(a) filter(b), with both moved to a location first.
template <class A, class B, class L = loc::CCC>
auto subfilter_covariance(const SpatialFilter& filter, const A& a, const B& b, L location = {}) {
  const auto first = materialize(at(location, a)), second = materialize(at(location, b));
  return materialize(filter(first * second) - filter(first) * filter(second), "covariance");
}

/// The bundle of a tracer's covariance with each component of the velocity, on its faces.
template <class Velocity, class C>
auto subfilter_flux(const SpatialFilter& filter, const Velocity& velocity, const C& c) {
  physics_detail::centres_of(velocity);
  return tie(subfilter_covariance(filter, get<0>(velocity), c, loc::fcc),
             subfilter_covariance(filter, get<1>(velocity), c, loc::cfc),
             subfilter_covariance(filter, get<2>(velocity), c, loc::ccf));
}

/// The stress tau_ij, the covariances of the velocity, in the order and the places of
/// `strain_rate`.
template <class Velocity>
auto subfilter_stress(const SpatialFilter& filter, const Velocity& velocity) {
  physics_detail::centres_of(velocity);
  const auto& [u, v, w] = velocity;
  return tie(subfilter_covariance(filter, u, u), subfilter_covariance(filter, v, v),
             subfilter_covariance(filter, w, w), subfilter_covariance(filter, u, v, loc::ffc),
             subfilter_covariance(filter, u, w, loc::fcf),
             subfilter_covariance(filter, v, w, loc::cff));
}

/// A new field: the filtered kinetic energy, less that of the filtered velocity.
template <class Velocity>
auto subfilter_kinetic_energy(const SpatialFilter& filter, const Velocity& velocity) {
  return materialize(filter(kinetic_energy(velocity)) - kinetic_energy(filter(velocity)),
                     "subfilter_kinetic_energy");
}

/// A new field at centres: -tau_ij S_ij, for the strain rate of the filtered velocity. It is the
/// flux of kinetic energy to the scales below the filter's.
template <class Velocity>
auto cross_scale_flux(const SpatialFilter& filter, const Velocity& velocity) {
  const auto terms = subfilter_stress(filter, velocity) * strain_rate(filter(velocity));
  return materialize(-(get<0>(terms) + get<1>(terms) + get<2>(terms)) -
                         2 * (at(loc::ccc, get<3>(terms)) + at(loc::ccc, get<4>(terms)) +
                              at(loc::ccc, get<5>(terms))),
                     "cross_scale_flux");
}

}  // namespace gnomon
