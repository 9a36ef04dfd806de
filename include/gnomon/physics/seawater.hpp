// The buoyancy of seawater, from its temperature and salinity at the centres of a rectilinear grid.
#pragma once

#include <gnomon/core/standard_gravity.hpp>
#include <gnomon/expression/grid_geometry.hpp>
#include <gnomon/operators/rectilinear/derivatives.hpp>

namespace gnomon {

/// The linear equation of state, b = g (alpha T - beta S).
struct LinearSeawater {
  double gravity = standard_gravity;   ///< The acceleration of gravity, g, in m/s^2.
  double thermal_expansion = 1.67e-4;  ///< The coefficient of thermal expansion, alpha, per kelvin.
  double haline_contraction = 7.8e-4;  ///< The coefficient of haline contraction, beta, per g/kg.

  /// The lazy buoyancy, in m/s^2.
  template <class Temperature, class Salinity>
  auto buoyancy(const Temperature& temperature, const Salinity& salinity) const {
    return gravity * thermal_expansion * temperature - gravity * haline_contraction * salinity;
  }
  /// The lazy square of the buoyancy frequency, N^2 = db/dz, at loc::ccf.
  template <class Temperature, class Salinity>
  auto stratification(const Temperature& temperature, const Salinity& salinity) const {
    return buoyancy(ddz(temperature), ddz(salinity));
  }
};

namespace physics_detail {

/// The polynomial in `x` whose coefficients follow, from the constant up. `S` is the scalar of `x`.
template <class S, class V, class First, class... Rest>
GNOMON_INLINE V polynomial([[maybe_unused]] const V& x, const First& first, const Rest&... rest) {
  const auto constant = [&]() GNOMON_INLINE_LAMBDA {
    if constexpr (std::is_same_v<First, V>) {
      return first;
    } else {
      return V(S(first));
    }
  };
  if constexpr (sizeof...(Rest) == 0) {
    return constant();
  } else {
    return constant() + x * polynomial<S>(x, rest...);
  }
}

/// The part of the density that depends on temperature and salinity, with `constant` for the first
/// of its terms. `V` is `S`, or a Dual of it.
template <class S, class V, class Real>
GNOMON_INLINE V teos10_terms(const V& temperature, const V& salinity, S z, Real constant) {
  const V s = math::sqrt((salinity + S(32)) * S(35 / (40 * 35.16504))),
          t = temperature * S(1.0 / 40);
  const auto in_s = [&](auto... c) GNOMON_INLINE_LAMBDA { return polynomial<S>(s, c...); };
  const auto in_t = [&](const auto&... c) GNOMON_INLINE_LAMBDA { return polynomial<S>(t, c...); };
  return polynomial<S>(
      V(z * S(-1e-4)),
      in_t(in_s(constant, 866.72408165, -1786.4682637, 2037.5295546, -1284.9161071, 432.27585684,
                -60.579916612),
           in_s(26.010145068, -65.281885265, 81.770425108, -56.888046321, 17.681814114,
                -1.9193502195),
           in_s(-37.074170417, 61.548258127, -60.362551501, 29.130021253, -5.4723692739),
           in_s(21.661789529, -33.449108469, 19.717078466, -3.1742946532),
           in_s(-8.3627885467, 11.311538584, -5.3563304045), in_s(0.54048723791, 0.48169980163),
           in_s(-0.19083568888)),
      in_t(in_s(19.681925209, -42.549998214, 50.774768218, -30.938076334, 6.6051753097),
           in_s(-13.336301113, -4.4870114575, 5.0042598061, -0.65399043664),
           in_s(6.7080479603, 3.5063081279, -1.8795372996), in_s(-2.4649669534, -0.55077101279),
           in_s(0.5592793597)),
      in_t(in_s(2.0660924175, -4.9527603989, 2.5019633244), in_s(2.0564311499, -0.21311365518),
           in_s(-1.2419983026)),
      in_t(in_s(-0.023342758797, -0.018507636718), in_s(0.37969820455)));
}

constexpr double teos10_constant = 801.89615746;

/// The density less a reference, which is taken from the first term before it is rounded.
struct Teos10Anomaly {
  static constexpr bool accepts_packs = true;

  template <class S>
  GNOMON_INLINE S operator()(S temperature, S salinity, S z, S constant) const {
    return teos10_terms(temperature, salinity, z, constant);
  }
};

struct Teos10Slope {
  static constexpr bool accepts_packs = true;

  /// The rate at which the density changes, given those of the temperature and the salinity.
  template <class S>
  GNOMON_INLINE S operator()(S temperature, S salinity, S z, S warming, S salting) const {
    return teos10_terms(Dual<S>(temperature, warming), Dual<S>(salinity, salting), z, 0)
        .derivatives[0];
  }
};

}  // namespace physics_detail

/// The polynomial for TEOS-10 of Roquet, Madec, McDougall and Barker (2015), with the coefficients
/// of SeawaterPolynomials.jl. It takes conservative temperature in degrees Celsius, absolute
/// salinity in g/kg, and the height in metres, which is 0 at the surface and negative below.
struct Teos10 {
  double gravity = standard_gravity;  ///< The acceleration of gravity, g, in m/s^2.
  double reference_density = 1020;    ///< The Boussinesq reference density, rho_0, in kg/m^3.

  // These three are for one parcel, on the host or in a kernel.

  /// The density of a parcel, in kg/m^3.
  template <class S>
  static GNOMON_INLINE S density(S temperature, S salinity, S z) {
    return physics_detail::teos10_terms(temperature, salinity, z, physics_detail::teos10_constant) +
           physics_detail::polynomial<S>(z * S(-1e-4), 0, 46.494977072, -5.2099962525,
                                         0.22601900708, 0.064326772569, 0.015616995503,
                                         -0.0017243708991);
  }
  /// Minus the derivative of a parcel's density with temperature.
  template <class S>
  static GNOMON_INLINE S thermal_sensitivity(S temperature, S salinity, S z) {
    return physics_detail::Teos10Slope{}(temperature, salinity, z, S(-1), S(0));
  }
  /// The derivative of a parcel's density with salinity.
  template <class S>
  static GNOMON_INLINE S haline_sensitivity(S temperature, S salinity, S z) {
    return physics_detail::Teos10Slope{}(temperature, salinity, z, S(0), S(1));
  }

  /// The lazy buoyancy, -g (rho - rho_0) / rho_0, without the part of the density that depends on
  /// depth alone.
  template <class Temperature, class Salinity>
  auto buoyancy(const Temperature& temperature, const Salinity& salinity) const {
    return -gravity / reference_density *
           pointwise(physics_detail::Teos10Anomaly{}, temperature, salinity,
                     position<dir::z>(temperature.space()),
                     physics_detail::teos10_constant - reference_density);
  }
  /// The lazy square of the buoyancy frequency, N^2 = g (alpha dT/dz - beta dS/dz), at loc::ccf.
  /// Water is compressible, so that is not db/dz.
  template <class Temperature, class Salinity>
  auto stratification(const Temperature& temperature, const Salinity& salinity) const {
    return -gravity / reference_density *
           pointwise(physics_detail::Teos10Slope{}, interp<dir::z>(temperature),
                     interp<dir::z>(salinity), position<dir::z>(temperature.space().at(loc::ccf)),
                     ddz(temperature), ddz(salinity));
  }
};

}  // namespace gnomon
