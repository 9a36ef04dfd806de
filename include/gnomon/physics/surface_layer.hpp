// Monin-Obukhov similarity over water, with the profiles of Dyer (1974), Boundary-Layer Meteorol.
// 7, 363, as integrated by Paulson (1970), J. Appl. Meteorol. 9, 857.
#pragma once

#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>
#include <gnomon/solve/failure.hpp>

namespace gnomon {

/// The bulk transfer coefficients C_D and C_H. A flux is density times speed times a coefficient
/// times the difference between the surface and the air.
template <class T>
struct TransferCoefficients {
  T momentum, heat;
  T stability;  ///< the height over the Obukhov length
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
    return for_heat ? shared * 2
                    : shared + math::log((x + 1) / 2) * 2 - math::atan(x) * 2 + Z(math::pi / 2);
  }

  /// The difference across the surface layer, log(z / z_0) - psi(zeta) + psi(zeta z_0 / z), in
  /// units of the turbulent scale over von Karman's constant.
  template <class Z, class T>
  static GNOMON_INLINE Z profile(const Z& zeta, T roughness_over_height, bool for_heat,
                                 const MoninObukhovConstants<T>& c = {}) {
    return correction(zeta * roughness_over_height, for_heat, c) - correction(zeta, for_heat, c) -
           math::log(roughness_over_height);
  }

  /// It takes the roughness lengths from its own arguments, so that they may be fields.
  template <class T>
  GNOMON_INLINE Attempt<TransferCoefficients<T>> operator()(
      T richardson, T z, T wind_roughness, T heat_roughness,
      const MoninObukhovConstants<T>& c = {}) const {
    const T for_wind = wind_roughness / z, for_heat = heat_roughness / z;
    const auto residual = [&](T at) GNOMON_INLINE_LAMBDA {
      const Dual<T> zeta(at, 1), wind = profile(zeta, for_wind, false, c);
      const Dual<T> found = zeta * profile(zeta, for_heat, true, c) / (wind * wind) - richardson;
      return ValueAndSlope<T>{found.value, found.derivatives[0]};
    };
    Solution<T> zeta = make_solution(c.maximum_stability, 0, Status::converged);
    if (!(for_wind > 0 && for_wind < 1 && for_heat > 0 && for_heat < 1)) {
      zeta = make_solution(T(0), 0, Status::out_of_domain);
    } else if (!(residual(zeta.value).value <= 0)) {
      const T near_neutral = -richardson * math::square(math::log(for_wind)) / math::log(for_heat);
      // A greater b_h shrinks the heat's profile by no more than this root.
      const T most_unstable =
          8 * near_neutral * math::sqrt(math::max(c.unstable_heat / c.unstable_momentum, 1));
      RootOptions<T> options;
      options.relative *= 32;  // the logarithms cancel
      zeta =
          find_root(residual, T(0), richardson < 0 ? most_unstable : c.maximum_stability, options);
    }
    const T wind = c.von_karman / profile(zeta.value, for_wind, false, c);
    return {{wind * wind, wind * c.von_karman / profile(zeta.value, for_heat, true, c), zeta.value},
            zeta.status};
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

}  // namespace physics_detail

/// Sets the surface fluxes of energy, water and momentum. Where its iteration fails it warns, once
/// in a step.
template <class Space>
class MoninObukhov {
 public:
  using Real = typename Space::Real;
  using Horizontal = typename Space::Horizontal;

  explicit MoninObukhov(const Space& space, const MoninObukhovConstants<>& constants = {},
                        const failure::Handler& handler = {})
      : m_constants(constants),
        m_bulk(space.horizontal(), "bulk state"),
        m_coefficients(space.horizontal(), "coefficients"),
        m_warn(space.horizontal(), "Monin-Obukhov", handler) {
    if (!(constants.momentum_roughness > 0 && constants.heat_roughness > 0 &&
          constants.minimum_speed > 0)) {
      fail("MoninObukhov: the roughness lengths and the minimum speed must be positive.");
    }
  }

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
    assign(sources.surface_flux,
           lowest(air.density) * member<1>(m_bulk) *
               amounts(transfer * member<amount::energy>(excess),
                       transfer * member<amount::water>(excess),
                       drag * member<amount::east>(excess), drag * member<amount::north>(excess)));
  }

 private:
  MoninObukhovConstants<> m_constants;
  Field<physics_detail::BulkState<Real>, Horizontal> m_bulk;
  Field<TransferCoefficients<Real>, Horizontal> m_coefficients;
  failure::Warn<Horizontal> m_warn;
};

}  // namespace gnomon
