// Moist air with constant heat capacities, after Romps (2008), J. Atmos. Sci. 65, 3779. Energy
// is measured from dry air and liquid water at the triple point. Each function is for one point.
#pragma once

#include <gnomon/solve/solution.hpp>

namespace gnomon {

/// The constants of moist air in SI units, and its equations of state. As an argument of
/// `pointwise` it takes the fields' precision.
template <class T = double>
struct Thermodynamics {
  T gravity = T(9.80616);   ///< The acceleration of gravity, in m/s^2.
  T dry_gas = T(287);       ///< The gas constant of dry air, R_d, in J/(kg K).
  T dry_cv = T(717.5);      ///< The specific heat of dry air at a fixed volume, c_vd, in J/(kg K).
  T vapour_gas = T(461.5);  ///< The gas constant of vapour, R_v, in J/(kg K).
  T vapour_cv = T(1397.5);  ///< The specific heat of vapour at a fixed volume, c_vv, in J/(kg K).
  T liquid_cv = T(4181);    ///< The specific heat of liquid water, c_l, in J/(kg K).
  T triple_temperature = T(273.16);    ///< The temperature of the triple point, T_0, in K.
  T triple_pressure = T(611.657);      ///< The pressure of vapour at the triple point, in Pa.
  T latent_heat = T(2.5008e6);         ///< The latent heat of vaporization at T_0, L_0, in J/kg.
  T ice_cv = T(2070);                  ///< The specific heat of ice, c_i, in J/(kg K).
  T sublimation_heat = T(2.8344e6);    ///< The latent heat of sublimation at T_0, in J/kg.
  T freezing_temperature = T(273.15);  ///< The temperature above which ice melts, in K.
  /// The temperature below which cloud in equilibrium is all ice, in K.
  T nucleation_temperature = T(233);
  GNOMON_MEMBERS(gravity, dry_gas, dry_cv, vapour_gas, vapour_cv, liquid_cv, triple_temperature,
                 triple_pressure, latent_heat, ice_cv, sublimation_heat, freezing_temperature,
                 nucleation_temperature)

  /// The isobaric specific heat of dry air.
  GNOMON_INLINE T dry_cp() const { return dry_cv + dry_gas; }
  /// The specific internal energy of vapour at the triple point.
  GNOMON_INLINE T vapour_energy() const { return latent_heat - vapour_gas * triple_temperature; }

  // `water` and `vapour` are the total and the vapour's specific humidities, q_t and q_v. Warm air
  // has no ice.

  /// The gas constant of moist air, R_d (1 - q_t) + R_v q_v.
  GNOMON_INLINE T gas_constant(T water, T vapour) const {
    return dry_gas * (1 - water) + vapour_gas * vapour;
  }
  /// The specific heat of warm air at a fixed volume, c_vd (1 - q_t) + c_vv q_v + c_l (q_t - q_v).
  GNOMON_INLINE T cv(T water, T vapour) const {
    return dry_cv * (1 - water) + vapour_cv * vapour + liquid_cv * (water - vapour);
  }
  /// The specific internal energy of warm air, c_v (T - T_0) + q_v (L_0 - R_v T_0).
  GNOMON_INLINE T internal_energy(T temperature, T water, T vapour) const {
    return cv(water, vapour) * (temperature - triple_temperature) + vapour * vapour_energy();
  }
  /// The temperature at which warm air has that specific internal energy.
  GNOMON_INLINE T temperature(T internal_energy, T water, T vapour) const {
    return triple_temperature + (internal_energy - vapour * vapour_energy()) / cv(water, vapour);
  }
  /// The latent heat of vaporization at a temperature, L_0 + (c_vv + R_v - c_l) (T - T_0).
  GNOMON_INLINE T latent_heat_at(T temperature) const {
    return latent_heat + (vapour_cv + vapour_gas - liquid_cv) * (temperature - triple_temperature);
  }

  /// The specific internal energy of liquid water, c_l (T - T_0).
  GNOMON_INLINE T liquid_energy(T temperature) const {
    return liquid_cv * (temperature - triple_temperature);
  }
  /// The specific enthalpy of vapour, less that of dry air at the same temperature.
  GNOMON_INLINE T vapour_excess_enthalpy(T temperature) const {
    return internal_energy(temperature, 1, 1) - internal_energy(temperature, 0, 0) +
           (vapour_gas - dry_gas) * temperature;
  }

  /// The saturation vapour pressure over liquid: the integral of the Clausius-Clapeyron equation.
  GNOMON_INLINE T saturation_pressure(T temperature) const {
    const T power = (vapour_cv + vapour_gas - liquid_cv) / vapour_gas;
    const T scale = latent_heat / (vapour_gas * triple_temperature) - power;
    const T ratio = temperature / triple_temperature;
    return triple_pressure * math::exp(power * math::log(ratio) + scale * (1 - 1 / ratio));
  }
  /// The specific humidity at saturation over liquid, p_s / (rho R_v T).
  GNOMON_INLINE T saturation_vapour(T temperature, T density) const {
    return saturation_pressure(temperature) / (density * vapour_gas * temperature);
  }

  // `ice` is the share of the mass that is frozen, snow included. `liquid` is the share of the
  // condensate that is not.

  /// The specific heat at a fixed volume, of air of which the share `ice` is frozen.
  GNOMON_INLINE T cv(T water, T vapour, T ice) const {
    return cv(water, vapour) + (ice_cv - liquid_cv) * ice;
  }
  /// The specific internal energy of air of which the share `ice` is frozen.
  GNOMON_INLINE T internal_energy(T temperature, T water, T vapour, T ice) const {
    return internal_energy(temperature, water, vapour) - ice * fusion_heat_at(temperature);
  }
  /// The temperature at which air with that share of `ice` has that specific internal energy.
  GNOMON_INLINE T temperature(T internal_energy, T water, T vapour, T ice) const {
    return triple_temperature +
           (internal_energy - vapour * vapour_energy() + ice * (sublimation_heat - latent_heat)) /
               cv(water, vapour, ice);
  }
  /// The latent heat of fusion at a temperature, in J/kg.
  GNOMON_INLINE T fusion_heat_at(T temperature) const {
    return sublimation_heat - latent_heat +
           (liquid_cv - ice_cv) * (temperature - triple_temperature);
  }
  /// The latent heat of condensate of which the share `liquid` is liquid, and the rest ice.
  GNOMON_INLINE T latent_heat_at(T temperature, T liquid) const {
    return latent_heat_at(temperature) + (1 - liquid) * fusion_heat_at(temperature);
  }
  /// The share of cloud in equilibrium that is liquid. It rises linearly from 0 at the
  /// `nucleation_temperature` to 1 at the `freezing_temperature`.
  GNOMON_INLINE T liquid_fraction(T temperature) const {
    const T share =
        (temperature - nucleation_temperature) / (freezing_temperature - nucleation_temperature);
    return math::min(math::max(share, 0), 1);
  }
  /// The logarithms of the saturation pressure over liquid, over that of the triple point; and of
  /// that over ice, over that over liquid.
  GNOMON_INLINE Array<T, 2> saturation_exponents(T temperature) const {
    const T ratio = temperature / triple_temperature, logarithm = math::log(ratio),
            rise = 1 - 1 / ratio;
    const auto exponent = [&](T heat, T slope) GNOMON_INLINE_LAMBDA {
      return (slope * logarithm + (heat / triple_temperature - slope) * rise) / vapour_gas;
    };
    return {{exponent(latent_heat, vapour_cv + vapour_gas - liquid_cv),
             exponent(sublimation_heat - latent_heat, liquid_cv - ice_cv)}};
  }
  /// The saturation vapour pressure over condensate with that share of `liquid`. Its logarithm is
  /// linear in that share.
  GNOMON_INLINE T saturation_pressure(T temperature, T liquid) const {
    const Array<T, 2> exponents = saturation_exponents(temperature);
    return triple_pressure * math::exp(exponents[0] + (1 - liquid) * exponents[1]);
  }
  /// The specific humidity at saturation over condensate with that share of `liquid`.
  GNOMON_INLINE T saturation_vapour(T temperature, T density, T liquid) const {
    return saturation_pressure(temperature, liquid) / (density * vapour_gas * temperature);
  }
};

/// The thermodynamic state at a point.
template <class T>
struct AirState {
  T temperature;  ///< The temperature, in K.
  T pressure;     ///< The pressure, in Pa.
  T vapour;       ///< The specific humidity, the vapour's share of the mass.
  GNOMON_MEMBERS(temperature, pressure, vapour)
};

namespace physics_detail {

/// The temperatures between which an adjustment's root lies. They keep Newton's method from
/// wandering, and from cycling round a kink.
template <class T>
struct TemperatureBracket {
  static constexpr int most_rounds = 100;
  T low, high;

  /// Narrows to the side of `t` that its `excess` of energy shows. Returns where Newton's `step`
  /// leads, or the middle if that is outside.
  GNOMON_INLINE T next(T t, T excess, T step) {
    low = math::select(excess < 0, t, low);
    high = math::select(excess < 0, high, t);
    return math::select(t + step > low && t + step < high, t + step, (low + high) / 2);
  }
};

/// The number of each lane's Status, after an iteration.
template <class T, class Truth>
GNOMON_INLINE T status_of(const Truth& has_root, const Truth& goes_on) {
  const auto number = [](Status status)
                          GNOMON_INLINE_LAMBDA { return T(static_cast<std::uint8_t>(status)); };
  return math::select(
      has_root,
      math::select(goes_on, number(Status::too_many_iterations), number(Status::converged)),
      number(Status::out_of_domain));
}

}  // namespace physics_detail

/// Finds the state in which as much of the water is vapour as saturation allows. `rain` is part of
/// `water`, and stays liquid.
struct SaturationAdjustment {
  static constexpr bool accepts_packs = true;  ///< It takes packs of points as well as single ones.

  /// The state of warm air with this density, specific internal energy, total water and rain. It
  /// fails where no positive temperature has that energy.
  template <class T>
  GNOMON_INLINE Attempt<AirState<T>> operator()(const Thermodynamics<T>& air, T density,
                                                T internal_energy, T water, T rain) const {
    T vapour = math::max(water - math::max(rain, 0), 0);
    T temperature = air.temperature(internal_energy, water, vapour);
    const auto is_air = density > 0 && math::isfinite(temperature + density + rain);
    // Condensation warms, so the root lies above the first, which is below 0 if there is much
    // liquid. The second is a little high, so that rounding cannot put the root past it.
    const T low = math::max(temperature, 1), high = air.temperature(internal_energy, water, 0);
    T t = low, saturated = vapour;
    if (math::any_lane(!is_surely_clear(air, t, density, vapour)))
      saturated = air.saturation_vapour(t, density);
    const auto condenses = is_air && vapour > saturated;
    const auto has_root = (condenses && high > 1) || (is_air && !condenses && temperature > 0);
    temperature = math::select(condenses, high, temperature);
    using Bracket = physics_detail::TemperatureBracket<T>;
    Bracket bracket{low, high * T(1.001)};

    // Newton's method from the cold side, which most often takes three rounds. A lane's result is
    // fixed in the round that it converges, so its neighbours do not change it.
    auto goes_on = condenses && has_root;
    for (int round = 0; round < Bracket::most_rounds && math::any_lane(goes_on); ++round) {
      if (round > 0) saturated = air.saturation_vapour(t, density);
      const T heat = air.latent_heat_at(t) - air.vapour_gas * t;
      const T growth = heat / (air.vapour_gas * t * t);
      const T excess = air.internal_energy(t, water, saturated) - internal_energy;
      const T step = -excess / (air.cv(water, saturated) + saturated * growth * heat);
      // What is left after this step is of the order of the square of `growth * step`.
      const auto ends =
          goes_on && (4 * math::square(growth * step) <= math::epsilon<T>() ||
                      math::abs(step) <= 4 * math::epsilon<T>() * air.triple_temperature);
      temperature = math::select(ends, t + step, temperature);
      vapour = math::select(ends, math::min(saturated + saturated * growth * step, vapour), vapour);
      goes_on = goes_on && !ends;
      t = bracket.next(t, excess, step);
    }
    return {{temperature, density * air.gas_constant(water, vapour) * temperature, vapour},
            physics_detail::status_of<T>(has_root, goes_on)};
  }

 private:
  /// By a bound on the saturation pressure that takes no logarithm and no exponential. It is within
  /// 2% from 250 to 310 K. Where the bound does not hold, this is false.
  template <class T>
  static GNOMON_INLINE auto is_surely_clear(const Thermodynamics<T>& air, T temperature, T density,
                                            T vapour) {
    const T heat_slope = air.vapour_cv + air.vapour_gas - air.liquid_cv;
    const T warming = temperature - air.triple_temperature, x = warming / air.triple_temperature;
    // At least log(1 + x), as 1 + y is at most exp(y).
    const T logarithm = x * (1 - x * (T(0.5) - x * T(1.0 / 3)));
    const T exponent = heat_slope * logarithm +
                       (air.latent_heat - heat_slope * air.triple_temperature) * x / temperature;
    T growth = math::max(1 + exponent / (256 * air.vapour_gas), 0);
    for (int k = 0; k < 8; ++k) growth *= growth;
    return heat_slope <= 0 && vapour * density * air.vapour_gas * temperature <=
                                  T(0.999) * air.triple_pressure * growth;
  }
};

}  // namespace gnomon
