// Smagorinsky's eddy viscosity, with Lilly's factor for stratification.
#pragma once

#include <gnomon/physics/diffusivity.hpp>
#include <gnomon/physics/flow_diagnostics.hpp>

namespace gnomon {

/// The constants of `smagorinsky_lilly`.
struct SmagorinskyConstants {
  double c = 0.16;  ///< Smagorinsky's constant C, the mixing length over the cell's size.
  /// Lilly's constant C_b. With 0.5, mixing stops where his Richardson number, N^2 / (2 S_ij S_ij),
  /// reaches 1.
  double c_b = 1;
};

/// Stands in place of a buoyancy, for a fluid without stratification.
struct Unstratified {};

/// Stands in place of a buoyancy whose derivative is not N^2, as with TEOS-10. It holds N^2.
template <class X>
struct Stratification {
  /// Holds a field or an expression of N^2.
  explicit Stratification(const X& values) : frequency_squared(values) {}
  X frequency_squared;  ///< The square of the buoyancy frequency, N^2, at loc::ccf.
};

namespace physics_detail {

template <class Buoyancy>
auto frequency_squared(const Buoyancy& buoyancy) {
  return ddz(buoyancy);
}
template <class X>
X frequency_squared(const Stratification<X>& given) {
  return given.frequency_squared;
}

template <class X>
X in_fluid(const X& x, NoSolid) {
  return x;
}
template <class X, class Solid>
auto in_fluid(const X& x, const Solid& solid) {
  return where(solid.fluid(typename X::space_type::location_type{}) > 0, x, 0);
}

}  // namespace physics_detail

/// The lazy eddy viscosity s (C Delta)^2 sqrt(2 S_ij S_ij) at centres, where Delta is `cell_size`
/// and s = sqrt(1 - min(1, C_b max(N^2, 0) / (S_ij S_ij))). It is 0 in a fluid at rest. Derivatives
/// that touch the solid count as 0.
template <class Velocity, class Buoyancy = Unstratified, class Solid = NoSolid>
auto eddy_viscosity(const Velocity& velocity, [[maybe_unused]] const Buoyancy& buoyancy = {},
                    const SmagorinskyConstants& constants = {}, const Solid& solid = {}) {
  physics_detail::check_coefficient("Smagorinsky-Lilly", "C", constants.c);
  physics_detail::check_coefficient("Smagorinsky-Lilly", "C_b", constants.c_b);
  const auto length = constants.c * cell_size(physics_detail::centres_of(velocity));
  const auto strain = physics_detail::strain_squared(velocity, solid);
  if constexpr (std::is_same_v<Buoyancy, Unstratified>) {
    return square(length) * sqrt(2 * strain);
  } else {
    const auto stability =
        at(loc::ccc, physics_detail::in_fluid(physics_detail::frequency_squared(buoyancy), solid));
    // With s under the root, there is no division.
    return square(length) * sqrt(2 * max(strain - constants.c_b * max(stability, 0), 0));
  }
}

namespace physics_detail {

template <class Viscosity>
auto over_prandtl(const Viscosity& viscosity, double number) {
  if (!(number > 0))
    fail("Smagorinsky-Lilly: a Prandtl number is ", number, ". Give one that is positive.");
  return (1 / number) * viscosity;
}

template <class Viscosity, class... Numbers, std::size_t... I>
auto over_prandtl(const Viscosity& viscosity, const PerTracer<Numbers...>& numbers,
                  std::index_sequence<I...>) {
  return per_tracer(over_prandtl(viscosity, static_cast<double>(get<I>(numbers.each)))...);
}

template <class Viscosity, class... Numbers>
auto over_prandtl(const Viscosity& viscosity, const PerTracer<Numbers...>& numbers) {
  return over_prandtl(viscosity, numbers, std::index_sequence_for<Numbers...>{});
}

}  // namespace physics_detail

/// The closure whose viscosity is `eddy_viscosity`, and whose tracers' diffusivity is that over the
/// turbulent Prandtl number: one number, or `per_tracer` of numbers.
template <class Velocity, class Buoyancy = Unstratified, class Prandtl = double,
          class Solid = NoSolid>
auto smagorinsky_lilly(const Velocity& velocity, const Buoyancy& buoyancy = {},
                       const SmagorinskyConstants& constants = {}, const Prandtl& prandtl = 1,
                       const Solid& solid = {}) {
  const auto viscosity = shared(eddy_viscosity(velocity, buoyancy, constants, solid));
  return scalar_diffusivity(viscosity, physics_detail::over_prandtl(viscosity, prandtl));
}

}  // namespace gnomon
