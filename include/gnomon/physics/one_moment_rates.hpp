// The rates of one-moment microphysics, after Grabowski (1998), J. Atmos. Sci. 55, 3283, with the
// coefficients of CloudMicrophysics.jl. Each is of a mass fraction, in 1/s, at a point or for a
// pack.
//
// A drop of radius r is a sphere that falls at a speed as r^(1/2). A flake has the mass 0.1 r^2,
// the cross-section 0.3 pi r^2 and the speed 2^(9/4) r^(1/4). Cloud does not fall.
#pragma once

#include <gnomon/physics/constants.hpp>
#include <gnomon/physics/is_float.hpp>
#include <gnomon/physics/thermodynamics.hpp>

namespace gnomon::one_moment {

/// One kind of particle in a cell, with the integrals over its sizes that the rates need.
template <class T>
struct Population {
  T mass;  ///< Its share of the air's mass.
  /// The n_0 in its count for each unit of volume and radius, n_0 exp(-r / size), in 1/m^4.
  T intercept;
  T size;     ///< The mean radius, in metres.
  T speed;    ///< The speed at which its mass falls, in m/s.
  T sweep;    ///< The volume that it falls through, for each unit of volume and time.
  T surface;  ///< The sum of 4 pi r times the ventilation factor, for each unit of the air's mass.
  T mass_power;  ///< The power of the radius in a particle's mass.
};

}  // namespace gnomon::one_moment

namespace gnomon::physics_detail {

/// 0 for a trace, whose powers would leave the range of the numbers.
template <class T>
GNOMON_INLINE T without_traces(T mass) {
  return math::select(mass < T(is_float<T>() ? 2.3e-13 : 1e-37), T(0), mass);
}

/// `speed` is that of a particle of the radius `size`, and `gamma` is Gamma((5 + v) / 2).
template <class T>
GNOMON_INLINE T ventilated_surface(T density, T intercept, T size, T speed, T still, T windy,
                                   T gamma, const OneMomentConstants<T>& c) {
  // Schmidt's number is near 1, where three of Halley's steps give its cube root to rounding.
  const T schmidt = c.viscosity / c.vapour_diffusivity;
  T root(1);
  for (int k = 0; k < 3; ++k)
    root *= (root * root * root + 2 * schmidt) / (2 * root * root * root + schmidt);
  return T(4 * math::pi) * intercept * size * size / density *
         (still + windy * gamma * root * math::sqrt(2 * speed * size / c.viscosity));
}

}  // namespace gnomon::physics_detail

namespace gnomon::one_moment {

/// The Population of rain, in air of that density, where it is that share of the mass.
template <class T>
GNOMON_INLINE Population<T> rain_in(T density, T mass, T gravity,
                                    const OneMomentConstants<T>& c = {}) {
  const T q = physics_detail::without_traces(mass),
          intercept = math::select(q > 0, c.rain_intercept, T(0));
  const T size = math::max(
      math::sqrt(math::sqrt(density * q / (T(8 * math::pi) * c.water_density * c.rain_intercept))),
      T(1e-8));
  const T speed =
      math::sqrt(8 * gravity * (c.water_density / density - 1) * size / (3 * c.drop_drag));
  // The numbers are Gamma(4.5) / Gamma(4), Gamma(3.5) and Gamma(2.75).
  return {q,
          intercept,
          size,
          math::select(q > 0, T(11.631728396567448 / 6) * speed, T(0)),
          T(math::pi * 3.3233509704478426) * intercept * size * size * size * speed,
          physics_detail::ventilated_surface(density, intercept, size, speed, c.rain_ventilation,
                                             c.rain_wind_ventilation, T(1.6083594219855457), c),
          T(3)};
}

/// The Population of snow, in air of that density, where it is that share of the mass.
template <class T>
GNOMON_INLINE Population<T> snow_in(T density, T mass, const OneMomentConstants<T>& c = {}) {
  const T q = physics_detail::without_traces(mass);
  if (!math::any_lane(q != 0)) return {T(0), T(0), T(1e-8), T(0), T(0), T(0), T(2)};
  const T content = math::select(q > 0, density * q, T(1)),
          power = math::exp(c.snow_intercept_exponent * math::log(content));
  const T intercept = math::select(q > 0, c.snow_intercept * power, T(0));
  const T size = math::select(
      q > 0, math::max(math::cbrt(content / (T(0.2) * c.snow_intercept * power)), T(1e-8)),
      T(1e-8));
  const T speed = 4 * math::sqrt(math::sqrt(2 * size));
  // The numbers are Gamma(3.25) and Gamma(2.625).
  return {q,
          intercept,
          size,
          math::select(q > 0, T(2.5492569667185293 / 2) * speed, T(0)),
          T(0.3 * math::pi * 2.5492569667185293) * intercept * size * size * size * speed,
          physics_detail::ventilated_surface(density, intercept, size, speed, c.snow_ventilation,
                                             c.snow_wind_ventilation, T(1.4569332050919717), c),
          T(2)};
}

/// The Population of cloud ice, in air of that density, where it is that share of the mass. It does
/// not fall.
template <class T>
GNOMON_INLINE Population<T> ice_in(T density, T mass, const OneMomentConstants<T>& c = {}) {
  const T q = physics_detail::without_traces(mass),
          intercept = math::select(q > 0, c.ice_intercept, T(0));
  const T size = math::max(
      math::sqrt(math::sqrt(density * q / (T(8 * math::pi) * c.ice_density * c.ice_intercept))),
      T(1e-10));
  return {q,   intercept, size, T(0), T(0), T(4 * math::pi) * intercept * size * size / density,
          T(3)};
}

/// Air as a surface of liquid, or of ice, meets it.
template <class T>
struct Saturation {
  T temperature;  ///< The air's temperature, in K.
  T vapour;       ///< The air's specific humidity.
  T saturated;    ///< The specific humidity at saturation over the surface.
  T latent_heat;  ///< The heat that vapour gives as it joins the surface, in J/kg.
  T growth;       ///< The rise of the saturation humidity with temperature, in 1/K.

  /// Describes air of the temperature `t` and that specific humidity. `liquid` is 1, or 0 for ice.
  GNOMON_INLINE Saturation(const Thermodynamics<T>& air, T density, T t, T humidity, T liquid)
      : temperature(t),
        vapour(humidity),
        saturated(air.saturation_vapour(t, density, liquid)),
        latent_heat(air.latent_heat_at(t, liquid)),
        growth(saturated * (latent_heat / (air.vapour_gas * t) - 1) / t) {}

  /// The supersaturation, over the resistance of the air to the flow of heat and vapour.
  GNOMON_INLINE T drive(T density, const OneMomentConstants<T>& c) const {
    return (vapour - saturated) /
           (latent_heat * growth / c.conductivity + 1 / (c.vapour_diffusivity * density));
  }
};

/// The rate at which vapour turns to a kind of `cloud`, within about the `time`. `cp` is the moist
/// air's. It is negative where that cloud evaporates.
template <class T>
GNOMON_INLINE T condensation(const Saturation<T>& air, T cp, T cloud, T time) {
  return math::max(air.vapour - air.saturated, -cloud) /
         (time * (1 + air.latent_heat * air.growth / cp));
}

/// The rate at which cloud turns to rain or snow: what is over the threshold, within the time, with
/// a rounded corner.
template <class T>
GNOMON_INLINE T autoconversion(T cloud, T threshold, T time, const OneMomentConstants<T>& c = {}) {
  if (!math::any_lane(cloud != 0)) return 0;
  // log(1 + exp(-s) (exp(s q / q_0) - 1)), in a form that does not overflow.
  const T ratio = c.steepness * cloud / threshold, near = math::min(ratio, c.steepness + 40);
  return threshold / (time * c.steepness) *
         (math::log1p(math::exp(near - c.steepness) * -math::expm1(-near)) + (ratio - near));
}

/// The rate at which cloud ice turns to snow as its crystals grow past `snow_radius`. It can take
/// the place of `autoconversion`.
template <class T>
GNOMON_INLINE T growth_into_snow(const Population<T>& ice, const Saturation<T>& over_ice, T density,
                                 T freezing_temperature, const OneMomentConstants<T>& c = {}) {
  const T ratio = c.snow_radius / ice.size;
  const T rate = math::max(over_ice.drive(density, c), 0) * ice.surface *
                 math::exp(-math::min(ratio, 60)) * (ratio * ratio / 3 + ratio + 1);
  return math::select(over_ice.temperature < freezing_temperature, rate, T(0));
}

/// The rate at which rain or snow collects `cloud`.
template <class T>
GNOMON_INLINE T accretion(const Population<T>& falling, T cloud, T efficiency) {
  return efficiency * falling.sweep * cloud;
}

/// The rate at which rain freezes as it meets cloud ice.
template <class T>
GNOMON_INLINE T rain_freezing(const Population<T>& rain, const Population<T>& ice,
                              const OneMomentConstants<T>& c = {}) {
  // The number is Gamma(6.5) / Gamma(4.5).
  return c.rain_takes_ice * T(math::pi * 24.75) * ice.intercept * ice.size * rain.size * rain.size *
         rain.speed * rain.mass;
}

/// The rate at which one of rain and snow collects the other.
template <class T>
GNOMON_INLINE T collection(const Population<T>& taker, const Population<T>& taken,
                           const OneMomentConstants<T>& c = {}) {
  const T a = taker.size, b = taken.size, power = taken.mass_power + 1;
  const T closing =
      math::sqrt(math::square(taker.speed - taken.speed) +
                 c.speed_dispersion * (taker.speed * taker.speed + taken.speed * taken.speed));
  return c.rain_meets_snow * T(math::pi) * taker.intercept * a * closing * taken.mass *
         (2 * a * a + 2 * power * a * b + power * (power + 1) * b * b);
}

/// The rate at which vapour turns to rain or snow. It is negative where they evaporate.
template <class T>
GNOMON_INLINE T deposition(const Population<T>& falling, const Saturation<T>& air, T density,
                           const OneMomentConstants<T>& c = {}) {
  return air.drive(density, c) * falling.surface;
}

/// The rate at which snow or cloud ice melts.
template <class T>
GNOMON_INLINE T melting(const Population<T>& frozen, const Thermodynamics<T>& air, T temperature,
                        const OneMomentConstants<T>& c = {}) {
  return frozen.surface * c.conductivity * math::max(temperature - air.freezing_temperature, 0) /
         air.fusion_heat_at(temperature);
}

}  // namespace gnomon::one_moment
