// The state of air with both liquid and ice. Each function is for one point, or for a pack.
#pragma once

#include <gnomon/physics/thermodynamics.hpp>

namespace gnomon {

/// An AirState, and the share of the mass that is cloud ice.
template <class T>
struct MixedPhaseState {
  AirState<T> air;  ///< The temperature, the pressure and the vapour.
  T ice;            ///< The cloud ice's share of the mass.
  GNOMON_MEMBERS(air, ice)
};

namespace physics_detail {

/// Saturation over cloud in equilibrium, and how that changes with temperature.
template <class T>
struct MixedSaturation {
  T liquid, liquid_slope;  ///< the liquid fraction
  T pressure, growth;      ///< the second is the slope of the first's logarithm

  /// Where `freezes` is 0, the cloud stays liquid.
  GNOMON_INLINE MixedSaturation(const Thermodynamics<T>& air, T t, T freezes = T(1))
      : liquid(1 - freezes * (1 - air.liquid_fraction(t))),
        liquid_slope(math::select(liquid > 0 && liquid < 1,
                                  1 / (air.freezing_temperature - air.nucleation_temperature),
                                  T(0))) {
    const Array<T, 2> exponents = air.saturation_exponents(t);
    pressure = air.triple_pressure * math::exp(exponents[0] + (1 - liquid) * exponents[1]);
    growth = air.latent_heat_at(t, liquid) / (air.vapour_gas * t * t) - liquid_slope * exponents[1];
  }
};

}  // namespace physics_detail

/// Finds the state in which as much of the water is vapour as saturation allows, and the cloud has
/// the `liquid_fraction` of its temperature.
struct MixedPhaseAdjustment {
  static constexpr bool accepts_packs = true;  ///< It takes packs of points as well as single ones.

  /// The state of air with this density, specific internal energy and total water. It fails where
  /// no positive temperature has that energy.
  template <class T>
  GNOMON_INLINE Attempt<MixedPhaseState<T>> operator()(const Thermodynamics<T>& air, T density,
                                                       T internal_energy, T water) const {
    const T all = math::max(water, 0);
    T vapour = all, ice(0), temperature = air.temperature(internal_energy, water, vapour);
    // Condensation warms, so the root lies between the temperatures of all vapour and of all ice.
    using Bracket = physics_detail::TemperatureBracket<T>;
    Bracket bracket{math::max(temperature, 1),
                    air.temperature(internal_energy, water, 0, all) * T(1.001)};
    T t = bracket.low;
    auto has_root = density > 0 && math::isfinite(temperature + density) && bracket.high > 1;
    auto goes_on = has_root;

    // Newton's method, which the bracket keeps from cycling round the liquid fraction's kinks. A
    // lane's result is fixed in the round that it converges.
    for (int round = 0; round < Bracket::most_rounds && math::any_lane(goes_on); ++round) {
      const physics_detail::MixedSaturation<T> at(air, t);
      const T saturated = at.pressure / (density * air.vapour_gas * t);
      if (round == 0) {
        goes_on = goes_on && all > saturated;
        has_root = has_root && (goes_on || temperature > 0);
        if (!math::any_lane(goes_on)) break;
      }
      const T cloud = math::max(all - saturated, 0), frozen = (1 - at.liquid) * cloud;
      const T wetting = saturated * (at.growth - 1 / t);
      const T excess = air.internal_energy(t, water, saturated, frozen) - internal_energy;
      const T step = -excess / (air.cv(water, saturated, frozen) +
                                wetting * (air.latent_heat_at(t, at.liquid) - air.vapour_gas * t) +
                                cloud * at.liquid_slope * air.fusion_heat_at(t));
      const auto ends =
          goes_on && math::abs(step) <= 16 * math::epsilon<T>() * air.triple_temperature;
      temperature = math::select(ends, t + step, temperature);
      vapour = math::select(ends, math::min(saturated + wetting * step, all), vapour);
      ice = math::select(ends, (1 - air.liquid_fraction(temperature)) * (all - vapour), ice);
      goes_on = goes_on && !ends;
      t = bracket.next(t, excess, step);
    }
    return {{{temperature, density * air.gas_constant(water, vapour) * temperature, vapour}, ice},
            physics_detail::status_of<T>(has_root, goes_on)};
  }
};

/// The shares of the mass that are not vapour.
template <class T>
struct Condensate {
  T rain;         ///< The rain's share of the mass.
  T snow;         ///< The snow's share of the mass.
  T cloud_water;  ///< The liquid cloud's share of the mass.
  T cloud_ice;    ///< The cloud ice's share of the mass.
  GNOMON_MEMBERS(rain, snow, cloud_water, cloud_ice)

  /// The share of the mass that is snow or cloud ice.
  GNOMON_INLINE T frozen() const { return snow + cloud_ice; }
  /// The share of the mass that is any kind of condensate.
  GNOMON_INLINE T total() const { return rain + cloud_water + frozen(); }

  /// A copy with no kind below 0, and scaled down to at most the total `water`. Transport and
  /// mixing can break either bound.
  GNOMON_INLINE Condensate within(T water) const {
    const Condensate positive{math::max(rain, 0), math::max(snow, 0), math::max(cloud_water, 0),
                              math::max(cloud_ice, 0)};
    const T most = math::max(water, 0), sum = positive.total();
    return positive * math::select(sum > most, most / math::select(sum > most, sum, T(1)), T(1));
  }
};

/// The state of air whose condensate is given, and so need not be in equilibrium.
struct StateWithCondensate {
  static constexpr bool accepts_packs = true;  ///< It takes packs of points as well as single ones.

  /// The state of air with this density and specific internal energy. The condensate is first cut
  /// to lie `within` the total water, and the rest of that is vapour.
  template <class T>
  GNOMON_INLINE MixedPhaseState<T> operator()(const Thermodynamics<T>& air, T density,
                                              T internal_energy, T water, T rain, T snow,
                                              T cloud_water, T cloud_ice) const {
    const Condensate<T> q = Condensate<T>{rain, snow, cloud_water, cloud_ice}.within(water);
    const T vapour = math::max(water - q.total(), 0),
            temperature = air.temperature(internal_energy, water, vapour, q.frozen());
    return {{temperature, density * air.gas_constant(water, vapour) * temperature, vapour},
            q.cloud_ice};
  }
};

}  // namespace gnomon
