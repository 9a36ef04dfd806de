// Monin-Obukhov similarity over water, with the profiles of Dyer (1974), Boundary-Layer Meteorol.
// 7, 363, as integrated by Paulson (1970), J. Appl. Meteorol. 9, 857.
#pragma once

#include <gnomon/physics/column_physics.hpp>
#include <gnomon/solve/failure.hpp>

namespace gnomon {

/// What multiplies density, speed and a difference to give a flux.
template <class T>
struct TransferCoefficients {
  T momentum, heat;
  T stability;  ///< the height over the Obukhov length
  GNOMON_MEMBERS(momentum, heat, stability)
};

/// The coefficients at a height, from the bulk Richardson number there and the roughness lengths.
struct SimilarityTheory {
  static constexpr double von_karman = 0.4;
  /// Past a Richardson number near 0.2 the profiles have no solution, and this one stands for it.
  static constexpr double most_stable = 10;

  /// psi, for wind or for heat. `zeta` may be a Dual.
  template <class Z>
  static GNOMON_INLINE Z correction(const Z& zeta, bool for_heat) {
    if (zeta >= 0) return zeta * -5;
    const Z x_sqr = math::sqrt(1 - zeta * 16), x = math::sqrt(x_sqr);
    const Z shared = math::log((x_sqr + 1) / 2);
    return for_heat ? shared * 2
                    : shared + math::log((x + 1) / 2) * 2 - math::atan(x) * 2 + Z(math::pi / 2);
  }

  /// The difference across the layer, in units of the scale over von Karman's constant.
  template <class Z, class T>
  static GNOMON_INLINE Z profile(const Z& zeta, T roughness_over_height, bool for_heat) {
    return correction(zeta * roughness_over_height, for_heat) - correction(zeta, for_heat) -
           math::log(roughness_over_height);
  }

  template <class T>
  GNOMON_INLINE Attempt<TransferCoefficients<T>> operator()(T richardson, T z, T wind_roughness,
                                                            T heat_roughness) const {
    const T for_wind = wind_roughness / z, for_heat = heat_roughness / z;
    const auto mismatch = [&](T at) GNOMON_INLINE_LAMBDA {
      const Dual<T> zeta(at, 1), wind = profile(zeta, for_wind, false);
      const Dual<T> found = zeta * profile(zeta, for_heat, true) / (wind * wind) - richardson;
      return ValueAndSlope<T>{found.value, found.derivatives[0]};
    };
    Solution<T> zeta = make_solution(T(most_stable), 0, Status::converged);
    if (!(for_wind > 0 && for_wind < 1 && for_heat > 0 && for_heat < 1)) {
      zeta = make_solution(T(0), 0, Status::out_of_domain);
    } else if (!(mismatch(zeta.value).value <= 0)) {
      const T near_neutral = -richardson * math::square(math::log(for_wind)) / math::log(for_heat);
      RootOptions<T> options;
      options.relative *= 32;  // the logarithms cancel
      zeta = find_root(mismatch, T(0), richardson < 0 ? 8 * near_neutral : T(most_stable), options);
    }
    const T wind = T(von_karman) / profile(zeta.value, for_wind, false);
    return {{wind * wind, wind * T(von_karman) / profile(zeta.value, for_heat, true), zeta.value},
            zeta.status};
  }
};

namespace physics_detail {

/// What a saturated surface and the lowest level differ by.
template <class T>
struct SurfaceContrast {
  Amounts<T> excess;  ///< of the surface
  T speed, richardson;
  GNOMON_MEMBERS(excess, speed, richardson)
};

struct CompareWithSurface {
  template <class T>
  GNOMON_INLINE SurfaceContrast<T> operator()(const Thermodynamics<T>& air,
                                              const AirState<T>& state, const Amounts<T>& specific,
                                              T density, T z, T ground, T temperature,
                                              T least_speed) const {
    const T vapour = air.saturation_vapour(temperature, density),
            gas = air.gas_constant(vapour, vapour);
    const T enthalpy =
        air.internal_energy(temperature, vapour, vapour) + gas * temperature + air.gravity * ground;
    const T speed =
        math::max(math::hypot(specific[amount::east], specific[amount::north]), least_speed);
    // The air as it would be on the ground; R T goes as the virtual temperature.
    const T lowered = air.gas_constant(specific[amount::water], state.vapour) *
                      (state.temperature + air.gravity * z / air.dry_cp());
    return {Amounts<T>{{enthalpy, vapour, T(0), T(0)}} - specific, speed,
            air.gravity * z * (1 - gas * temperature / lowered) / (speed * speed)};
  }
};

}  // namespace physics_detail

struct SurfaceRoughness {
  double wind = 2e-4, heat = 2e-4;  ///< in metres
  double least_speed = 1;           ///< stands for gusts
};

/// Sets the surface flux. Where the iteration fails it warns, once in a step.
template <class Space>
class MoninObukhov {
 public:
  using Real = typename Space::Real;
  using Horizontal = typename Space::Horizontal;

  explicit MoninObukhov(const Space& space, const SurfaceRoughness& roughness = {},
                        const failure::Handler& handler = {})
      : m_roughness(roughness),
        m_contrast(space.horizontal(), "contrast"),
        m_coefficients(space.horizontal(), "coefficients"),
        m_warn(space.horizontal(), "Monin-Obukhov", handler) {
    if (!(roughness.wind > 0 && roughness.heat > 0 && roughness.least_speed > 0)) {
      fail("MoninObukhov: the roughness lengths and the least speed must be positive.");
    }
  }

  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    assign(m_contrast,
           pointwise(physics_detail::CompareWithSurface{}, air.constants, lowest(air.state),
                     lowest(air.specific), lowest(air.density), air.lowest_height(), air.ground(),
                     air.surface_temperature, m_roughness.least_speed));
    assign(m_coefficients,
           on_failure(m_warn, pointwise(SimilarityTheory{}, member<2>(m_contrast),
                                        air.lowest_height(), m_roughness.wind, m_roughness.heat)));
    const auto drag = member<0>(m_coefficients), transfer = member<1>(m_coefficients);
    const auto excess = member<0>(m_contrast);
    assign(sources.surface_flux,
           lowest(air.density) * member<1>(m_contrast) *
               amounts(transfer * member<amount::energy>(excess),
                       transfer * member<amount::water>(excess),
                       drag * member<amount::east>(excess), drag * member<amount::north>(excess)));
  }

 private:
  SurfaceRoughness m_roughness;
  Field<physics_detail::SurfaceContrast<Real>, Horizontal> m_contrast;
  Field<TransferCoefficients<Real>, Horizontal> m_coefficients;
  failure::Warn<Horizontal> m_warn;
};

}  // namespace gnomon
