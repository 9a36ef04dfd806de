// Monin-Obukhov similarity over water, with the profiles of Dyer (1974), Boundary-Layer Meteorol.
// 7, 363, as integrated by Paulson (1970), J. Appl. Meteorol. 9, 857.
#pragma once

#include <gnomon/evaluation/reduce.hpp>
#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>
#include <gnomon/solve/failure.hpp>
#include <gnomon/solve/find_root.hpp>

namespace gnomon {

/// The bulk transfer coefficients C_D and C_H. A flux is density times speed times a coefficient
/// times the difference between the surface and the air.
template <class T>
struct TransferCoefficients {
  T momentum;   ///< The drag coefficient, C_D.
  T heat;       ///< The coefficient for heat and water, C_H.
  T stability;  ///< The height over the Obukhov length, zeta.
  GNOMON_MEMBERS(momentum, heat, stability)
};

/// The transfer coefficients at a height, from the bulk Richardson number there and the roughness
/// lengths for momentum and heat.
struct SimilarityTheory {
  /// The integrated stability function psi, for momentum or for heat. `zeta` may be a Dual.
  template <class Z, class T = double>
  static GNOMON_INLINE Z correction(const Z& zeta, bool for_heat,
                                    const MoninObukhovConstants<T>& c = {}) {
    if (zeta >= 0) return zeta * -(for_heat ? c.stable_heat : c.stable_momentum);
    const Z x_sqr = math::sqrt(1 - zeta * (for_heat ? c.unstable_heat : c.unstable_momentum)),
            x = math::sqrt(x_sqr);
    const Z shared = math::log((x_sqr + 1) / 2);
    return for_heat ? shared * (2 * c.neutral_prandtl)
                    : shared + math::log((x + 1) / 2) * 2 - math::atan(x) * 2 + Z(math::pi / 2);
  }

  /// The difference across the surface layer, log(z / z_0) - psi(zeta) + psi(zeta z_0 / z), in
  /// units of the turbulent scale over von Karman's constant. For heat, the logarithm is times the
  /// neutral Prandtl number.
  template <class Z, class T>
  static GNOMON_INLINE Z profile(const Z& zeta, T roughness_over_height, bool for_heat,
                                 const MoninObukhovConstants<T>& c = {}) {
    const T r = roughness_over_height;
    const T neutral = for_heat ? c.neutral_prandtl : T(1);
    if (zeta >= 0)
      return zeta * ((for_heat ? c.stable_heat : c.stable_momentum) * (1 - r)) -
             neutral * math::log(r);
    // In calm air the three terms nearly cancel, so they are taken as one logarithm.
    const Z instability = zeta * -(for_heat ? c.unstable_heat : c.unstable_momentum);
    const Z y = math::sqrt(instability + 1), y_0 = math::sqrt(instability * r + 1);
    const Z shared = (y_0 + 1) / (y + y_0) * (2 * (1 - r) / r);
    if (for_heat) return math::log1p(shared / (y + 1)) * neutral;
    const Z x = math::sqrt(y), x_0 = math::sqrt(y_0);
    const Z rise = instability * (1 - r) / ((x + x_0) * (y + y_0));
    return math::log1p(shared * (x_0 + 1) / ((x + 1) * (x + x_0))) +
           math::atan(rise / (x * x_0 + 1)) * 2;
  }

  /// It solves Ri = zeta F_h / F_m^2, where each F is a `profile`, on the branch that starts from
  /// neutral air. It takes the roughness lengths from its own arguments, so that they may be
  /// fields.
  template <class T>
  GNOMON_INLINE Attempt<TransferCoefficients<T>> operator()(
      T richardson, T z, T wind_roughness, T heat_roughness,
      const MoninObukhovConstants<T>& c = {}) const {
    const T for_wind = wind_roughness / z, for_heat = heat_roughness / z;
    Solution<T> zeta = make_solution(richardson, 0, Status::not_a_number);
    if (!(for_wind > 0 && for_wind < 1 && for_heat > 0 && for_heat < 1)) {
      zeta = make_solution(T(0), 0, Status::out_of_domain);
    } else if (richardson >= 0) {
      zeta = make_solution(stable_root(richardson, for_wind, for_heat, c), 0, Status::converged);
    } else if (richardson < 0) {
      zeta = unstable_root(richardson, for_wind, for_heat, c);
    }
    const T wind = c.von_karman / profile(zeta.value, for_wind, false, c);
    return {{wind * wind, wind * c.von_karman / profile(zeta.value, for_heat, true, c), zeta.value},
            zeta.status};
  }

 private:
  /// The profiles are linear in zeta, so the equation is a quadratic. Over ground that is much
  /// rougher for wind than for heat it can have two positive roots, and this is the lesser.
  template <class T>
  static GNOMON_INLINE T stable_root(T richardson, T for_wind, T for_heat,
                                     const MoninObukhovConstants<T>& c) {
    const T wind = -math::log(for_wind), wind_slope = c.stable_momentum * (1 - for_wind);
    const T heat = -c.neutral_prandtl * math::log(for_heat),
            heat_slope = c.stable_heat * (1 - for_heat);
    const T linear = heat - 2 * richardson * wind * wind_slope,
            quadratic = heat_slope - richardson * wind_slope * wind_slope;
    const T discriminant =
        heat * heat + 4 * richardson * wind * (heat_slope * wind - wind_slope * heat);
    if (!(discriminant >= 0 && (linear > 0 || quadratic > 0))) return c.maximum_stability;
    const T root = math::sqrt(discriminant);
    return math::min(linear > 0 ? 2 * richardson * wind * wind / (linear + root)
                                : (root - linear) / (2 * quadratic),
                     c.maximum_stability);
  }

  /// The unknown is the logarithm of zeta over its near-neutral estimate. The logarithm of Ri rises
  /// with that at a slope from 1/2 to 3/2, so there is one root, and the residual at 0 brackets it.
  template <class T>
  static GNOMON_INLINE Solution<T> unstable_root(T richardson, T for_wind, T for_heat,
                                                 const MoninObukhovConstants<T>& c) {
    const T neutral =
        -math::square(math::log(for_wind)) / (c.neutral_prandtl * math::log(for_heat));
    const auto residual = [&](T at) GNOMON_INLINE_LAMBDA {
      const Dual<T> logarithm(at, 1), zeta = math::exp(logarithm) * (richardson * neutral);
      const Dual<T> wind = profile(zeta, for_wind, false, c);
      const Dual<T> found =
          logarithm + math::log(profile(zeta, for_heat, true, c) * neutral / (wind * wind));
      return ValueAndSlope<T>{found.value, found.derivatives[0]};
    };
    const T first = residual(0).value, width = math::abs(first) + T(0.01);
    RootOptions<T> options;
    options.absolute = 16 * options.relative;
    const Solution<T> found = find_root(residual, -first - width, -first + width, options);
    return {math::exp(found.value) * (richardson * neutral), found.iterations, found.status};
  }
};

namespace physics_detail {

/// The inputs of the bulk formulas, between a saturated surface and the lowest level.
template <class T>
struct BulkState {
  Amounts<T> excess;  ///< of the surface over the air
  T speed, richardson;
  GNOMON_MEMBERS(excess, speed, richardson)
};

struct MakeBulkState {
  template <class T>
  GNOMON_INLINE BulkState<T> operator()(const Thermodynamics<T>& air, const AirState<T>& state,
                                        const Amounts<T>& specific, T density, T z, T ground,
                                        T temperature, T minimum_speed) const {
    const T vapour = air.saturation_vapour(temperature, density),
            gas = air.gas_constant(vapour, vapour);
    const T enthalpy =
        air.internal_energy(temperature, vapour, vapour) + gas * temperature + air.gravity * ground;
    const T speed =
        math::max(math::hypot(specific[amount::east], specific[amount::north]), minimum_speed);
    // The air as it would be on the ground; R T goes as the virtual temperature.
    const T lowered = air.gas_constant(specific[amount::water], state.vapour) *
                      (state.temperature + air.gravity * z / air.dry_cp());
    return {Amounts<T>{{enthalpy, vapour, T(0), T(0)}} - specific, speed,
            air.gravity * z * (1 - gas * temperature / lowered) / (speed * speed)};
  }
};

/// Collective.
template <class Space>
void check_surface_layer(const char* scheme, const Space& space,
                         const MoninObukhovConstants<>& constants) {
  if (!(constants.momentum_roughness > 0 && constants.heat_roughness > 0 &&
        constants.minimum_speed > 0)) {
    fail(scheme, ": the roughness lengths and the minimum speed must be positive.");
  }
  const double roughness = std::max(constants.momentum_roughness, constants.heat_roughness);
  const auto lowest_height = bottom_level(thickness(space.centres())) / 2;
  if (any(lowest_height <= roughness)) {
    const auto z = static_cast<double>(min(lowest_height));
    fail(scheme, ": the lowest centre is ", z, " m above the ground, which is within the ",
         "roughness length of ", roughness, " m. Use a thicker lowest cell, or smoother ground.");
  }
}

}  // namespace physics_detail

/// Sets the surface fluxes of energy, water and momentum. The water has the whole enthalpy of
/// vapour at rest on the surface. Where the air is not finite it warns, once in a step.
template <class Space>
class MoninObukhov {
 public:
  /// The precision of its fields.
  using Real = typename Space::Real;
  /// The space of the columns, without their levels.
  using Horizontal = typename Space::Horizontal;

  /// Makes the scheme for a space. It is collective, and throws if a lowest centre lies within a
  /// roughness length. Any `handler` takes its warnings.
  explicit MoninObukhov(const Space& space, const MoninObukhovConstants<>& constants = {},
                        const failure::Handler& handler = {})
      : m_constants(constants),
        m_bulk(space.horizontal(), "bulk state"),
        m_coefficients(space.horizontal(), "coefficients"),
        m_warn(space.horizontal(), "Monin-Obukhov", handler) {
    physics_detail::check_surface_layer("MoninObukhov", space, constants);
  }

  /// Sets the sources' `surface_flux`.
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    assign(m_bulk, pointwise(physics_detail::MakeBulkState{}, air.constants, lowest(air.state),
                             lowest(air.specific), lowest(air.density), air.lowest_height(),
                             air.ground(), air.surface_temperature, m_constants.minimum_speed));
    assign(m_coefficients,
           on_failure(m_warn, pointwise(SimilarityTheory{}, member<2>(m_bulk), air.lowest_height(),
                                        m_constants.momentum_roughness, m_constants.heat_roughness,
                                        m_constants)));
    const auto drag = member<0>(m_coefficients), transfer = member<1>(m_coefficients);
    const auto excess = member<0>(m_bulk);
    const auto water = transfer * member<amount::water>(excess);
    // The excess is of vapour in place of dry air, but no dry air enters the surface.
    const Thermodynamics<>& c = air.constants;
    const auto dry_enthalpy = c.dry_cp() * air.surface_temperature -
                              c.dry_cv * c.triple_temperature + c.gravity * air.ground();
    assign(sources.surface_flux,
           lowest(air.density) * member<1>(m_bulk) *
               amounts(transfer * member<amount::energy>(excess) + water * dry_enthalpy, water,
                       drag * member<amount::east>(excess), drag * member<amount::north>(excess)));
  }

 private:
  MoninObukhovConstants<> m_constants;
  Field<physics_detail::BulkState<Real>, Horizontal> m_bulk;
  Field<TransferCoefficients<Real>, Horizontal> m_coefficients;
  failure::Warn<Horizontal> m_warn;
};

}  // namespace gnomon
