// Air that is moved to another pressure, and comes to equilibrium there. It gives plumes and mixing
// their buoyancy.
#pragma once

#include <gnomon/physics/mixed_phase.hpp>

namespace gnomon {

/// Air that has been moved to another pressure.
template <class T>
struct Parcel {
  T volume;  ///< Its gas constant times its temperature, which goes as its specific volume.
  T liquid;  ///< The liquid cloud's share of its mass.
  T ice;     ///< The cloud ice's share of its mass.
};

/// The parcel in equilibrium that has this enthalpy, without potential and kinetic energy. `guess`
/// is a temperature within a few kelvins of its own. `freezes` is 1, or 0 for cloud that stays
/// liquid.
template <class T>
GNOMON_INLINE Parcel<T> parcel_at(const Thermodynamics<T>& air, T pressure, T enthalpy, T water,
                                  T guess, T freezes) {
  const auto temperature = [&](T vapour, T ice) GNOMON_INLINE_LAMBDA {
    const T gas = air.gas_constant(water, vapour);
    const T at_triple = air.internal_energy(air.triple_temperature, water, vapour, ice) +
                        gas * air.triple_temperature;
    return air.triple_temperature + (enthalpy - at_triple) / (air.cv(water, vapour, ice) + gas);
  };
  const T all = math::max(water, 0), clear = temperature(all, T(0));
  // A cloudy parcel is warmer than it would be with no cloud.
  T t = math::max(guess, clear), vapour = all, ice(0);
  for (int round = 0; round < 4; ++round) {
    const physics_detail::MixedSaturation<T> at(air, round == 0 ? math::max(clear, 100) : t,
                                                freezes);
    const T dry_pressure = math::max(pressure - at.pressure, pressure / 2);
    const T saturated = air.dry_gas * (1 - water) * at.pressure / (air.vapour_gas * dry_pressure);
    if (round == 0) {
      if (!math::any_lane(all > saturated)) break;
      vapour = math::min(saturated, all);
      continue;
    }
    const T cloud = math::max(all - saturated, 0),
            wetting = saturated * at.growth * pressure / dry_pressure;
    const T stiffness = (wetting * air.latent_heat_at(t, at.liquid) +
                         cloud * at.liquid_slope * air.fusion_heat_at(t)) /
                        air.dry_cp();
    const T step = (temperature(saturated, (1 - at.liquid) * cloud) - t) / (1 + stiffness);
    t += step;
    vapour = math::select(
        vapour < all,
        math::min(math::max(saturated + wetting * step, 0), all * (1 - math::epsilon<T>())), all);
    ice = freezes * (1 - air.liquid_fraction(t)) * (all - vapour);
  }
  return {air.gas_constant(water, vapour) * temperature(vapour, ice), all - vapour - ice, ice};
}

}  // namespace gnomon
