// Warm moist air with constant heat capacities, after Romps (2008), J. Atmos. Sci. 65, 3779. Energy
// is measured from dry air and liquid water at the triple point. Each function is for one point.
#pragma once

#include <gnomon/solve/find_root.hpp>

namespace gnomon {

/// The constants of moist air in SI units, and its equations of state. As an argument of
/// `pointwise` it takes the fields' precision.
template <class T = double>
struct Thermodynamics {
  T gravity = T(9.80616);
  T dry_gas = T(287), dry_cv = T(717.5);
  T vapour_gas = T(461.5), vapour_cv = T(1397.5), liquid_cv = T(4181);
  T triple_temperature = T(273.16), triple_pressure = T(611.657);
  T latent_heat = T(2.5008e6);  ///< at the triple point
  GNOMON_MEMBERS(gravity, dry_gas, dry_cv, vapour_gas, vapour_cv, liquid_cv, triple_temperature,
                 triple_pressure, latent_heat)

  /// The isobaric specific heat of dry air.
  GNOMON_INLINE T dry_cp() const { return dry_cv + dry_gas; }
  /// The specific internal energy of vapour at the triple point.
  GNOMON_INLINE T vapour_energy() const { return latent_heat - vapour_gas * triple_temperature; }

  // `water` and `vapour` are the total and the vapour's specific humidities, q_t and q_v.

  GNOMON_INLINE T gas_constant(T water, T vapour) const {
    return dry_gas * (1 - water) + vapour_gas * vapour;
  }
  GNOMON_INLINE T cv(T water, T vapour) const {
    return dry_cv * (1 - water) + vapour_cv * vapour + liquid_cv * (water - vapour);
  }
  GNOMON_INLINE T internal_energy(T temperature, T water, T vapour) const {
    return cv(water, vapour) * (temperature - triple_temperature) + vapour * vapour_energy();
  }
  GNOMON_INLINE T temperature(T internal_energy, T water, T vapour) const {
    return triple_temperature + (internal_energy - vapour * vapour_energy()) / cv(water, vapour);
  }
  GNOMON_INLINE T latent_heat_at(T temperature) const {
    return latent_heat + (vapour_cv + vapour_gas - liquid_cv) * (temperature - triple_temperature);
  }

  /// The saturation vapour pressure over liquid: the integral of the Clausius-Clapeyron equation.
  GNOMON_INLINE T saturation_pressure(T temperature) const {
    const T power = (vapour_cv + vapour_gas - liquid_cv) / vapour_gas;
    const T scale = latent_heat / (vapour_gas * triple_temperature) - power;
    const T ratio = temperature / triple_temperature;
    return triple_pressure * math::exp(power * math::log(ratio) + scale * (1 - 1 / ratio));
  }
  /// The saturation specific humidity.
  GNOMON_INLINE T saturation_vapour(T temperature, T density) const {
    return saturation_pressure(temperature) / (density * vapour_gas * temperature);
  }
};

/// The thermodynamic state at a point. `vapour` is the specific humidity.
template <class T>
struct AirState {
  T temperature, pressure, vapour;
  GNOMON_MEMBERS(temperature, pressure, vapour)
};

/// Finds the state in which as much of the water is vapour as saturation allows. `rain` is part of
/// `water`, and stays liquid.
struct SaturationAdjustment {
  template <class T>
  GNOMON_INLINE Attempt<AirState<T>> operator()(const Thermodynamics<T>& air, T density,
                                                T internal_energy, T water, T rain) const {
    T vapour = math::max(water - math::max(rain, 0), 0);
    Solution<T> found =
        make_solution(air.temperature(internal_energy, water, vapour), 0, Status::converged);
    // Condensation warms, so the root lies above this, which is below 0 if there is much liquid.
    const T coldest = math::max(found.value, 1);
    const bool is_air = density > 0 && math::isfinite(found.value + density + rain);
    if (is_air && vapour > air.saturation_vapour(coldest, density)) {
      const auto residual = [&](T t) GNOMON_INLINE_LAMBDA {
        const T saturated = air.saturation_vapour(t, density);
        const T heat = air.latent_heat_at(t) - air.vapour_gas * t;
        return ValueAndSlope<T>{
            air.internal_energy(t, water, saturated) - internal_energy,
            air.cv(water, saturated) + saturated * heat * heat / (air.vapour_gas * t * t)};
      };
      // The bracket is a little wide, so that rounding cannot turn the sign at an end.
      const T warmest = air.temperature(internal_energy, water, 0);
      found = warmest > 1 ? find_root(residual, coldest * T(0.999), warmest * T(1.001))
                          : make_solution(warmest, 0, Status::out_of_domain);
      vapour = math::min(air.saturation_vapour(found.value, density), vapour);
    } else if (!(is_air && found.value > 0)) {
      found = make_solution(found.value, 0, Status::out_of_domain);
    }
    return {{found.value, density * air.gas_constant(water, vapour) * found.value, vapour},
            found.status};
  }
};

}  // namespace gnomon
