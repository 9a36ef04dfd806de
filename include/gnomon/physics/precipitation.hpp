// Precipitation: at once, or as the warm rain of Kessler (1969) in the form of Klemp and Wilhelmson
// (1978), J. Atmos. Sci. 35, 1070.
#pragma once

#include <gnomon/operators/vertical/derivatives.hpp>
#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>

namespace gnomon {

/// Removes all condensate within the step, with its own energy and momentum.
struct InstantRemoval {
  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const auto wind = air.wind();
    sources.add_from_outside(-air.density * max(air.water() - air.vapour(), 0) / air.dt *
                             amounts(air.liquid_energy(), 1.0, member<0>(wind), member<1>(wind)));
    sources.rain_rate -= air.density * air.rain / air.dt;
  }
};

/// The formulas in KesslerConstants, with arguments in SI units. Rates are of mass fractions, in
/// 1/s.
namespace kessler {

/// The rate at which cloud droplets coalesce into rain.
template <class T>
GNOMON_INLINE T autoconversion(T cloud, const KesslerConstants<T>& c = {}) {
  return math::max(cloud - c.autoconversion_threshold, 0) / c.autoconversion_time;
}

/// The rate at which rain collects cloud droplets.
template <class T>
GNOMON_INLINE T accretion(T cloud, T rain, const KesslerConstants<T>& c = {}) {
  return c.accretion_rate * cloud * math::pow(rain, c.accretion_exponent);
}

/// The rate at which rain evaporates into unsaturated air.
template <class T>
GNOMON_INLINE T evaporation(T density, T pressure, T vapour, T saturated, T rain,
                            const KesslerConstants<T>& c = {}) {
  const T cgs_density = density / 1000, rain_content = cgs_density * rain;
  const T ventilation =
      c.ventilation_offset + c.ventilation_scale * math::pow(rain_content, c.ventilation_exponent);
  return math::max(1 - vapour / saturated, 0) * ventilation *
         math::pow(rain_content, c.evaporation_exponent) /
         (cgs_density *
          (c.evaporation_conduction + c.evaporation_diffusion / (pressure / 100 * saturated)));
}

/// The terminal velocity of rain, in m/s.
template <class T>
GNOMON_INLINE T fall_speed(T density, T surface_density, T rain,
                           const KesslerConstants<T>& c = {}) {
  return c.fall_speed_scale * math::pow(density / 1000 * rain, c.fall_speed_exponent) *
         math::sqrt(surface_density / density);
}

}  // namespace kessler

namespace physics_detail::rain {

/// The mass fraction of rain after `dt`. No more forms than there is cloud, and no more evaporates
/// than would saturate the air as that cools it.
struct Microphysics {
  template <class T>
  GNOMON_INLINE T operator()(const Thermodynamics<T>& air, const AirState<T>& state, T density,
                             T water, T given_rain, T dt, const KesslerConstants<T>& c) const {
    const T liquid = math::max(water - state.vapour, 0),
            rain = math::min(math::max(given_rain, 0), liquid);
    if (liquid == 0) return 0;
    const T cloud = liquid - rain, t = state.temperature,
            saturated = air.saturation_vapour(t, density);
    const T cooling =
        1 + saturated * math::square(air.latent_heat_at(t) / t) / (air.vapour_gas * air.dry_cv);
    const T deficit = math::max(saturated - state.vapour, 0) / cooling;
    return rain +
           math::min(dt * (kessler::autoconversion(cloud, c) + kessler::accretion(cloud, rain, c)),
                     cloud) -
           math::min(
               dt * kessler::evaporation(density, state.pressure, state.vapour, saturated, rain, c),
               math::min(deficit, rain));
  }
};

template <class T>
struct Cell {
  T rain;     ///< its mass over dt, for each unit of area
  T outflow;  ///< the fraction of that, and of what falls in, that leaves within the step
  T energy;   ///< of each unit of it
  GNOMON_MEMBERS(rain, outflow, energy)
};

/// Sedimentation is upwind and implicit, so that no step is too long.
struct DescribeCell {
  template <class T>
  GNOMON_INLINE Cell<T> operator()(T rain, T density, T surface_density, T thickness, T energy,
                                   T dt, const KesslerConstants<T>& c) const {
    const T courant = kessler::fall_speed(density, surface_density,
                                          math::max(rain, c.fall_speed_minimum_rain), c) *
                      dt / thickness;
    return {density * rain * thickness / dt, courant / (1 + courant), energy};
  }
};

/// The downward flux through the bottom of a cell, from that through its top.
struct Sedimentation {
  template <class T>
  GNOMON_INLINE Amounts<T> operator()(const Amounts<T>& from_above, const Cell<T>& cell) const {
    const T flux = (from_above[amount::water] + cell.rain) * cell.outflow;
    return {{flux * cell.energy, flux, T(0), T(0)}};
  }
};

}  // namespace physics_detail::rain

/// Warm-rain microphysics: cloud turns to rain, which falls and evaporates.
template <class Space>
class KesslerRain {
 public:
  using Real = typename Space::Real;

  explicit KesslerRain(const Space& space, const KesslerConstants<>& constants = {})
      : m_constants(constants), m_rain(space, "rain"), m_rain_flux(space.faces(), "rain flux") {}

  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    assign(m_rain, pointwise(physics_detail::rain::Microphysics{}, air.constants, air.state,
                             air.density, air.water(), air.rain, air.dt, m_constants));
    column_scan(m_rain_flux, physics_detail::rain::Sedimentation{}, 0,
                pointwise(physics_detail::rain::DescribeCell{}, m_rain, air.density,
                          bottom_level(air.density), thickness(air.space()), air.liquid_energy(),
                          air.dt, m_constants),
                ScanDirection::down);
    const auto gain = net_outflow(m_rain_flux);
    assign(tie(sources.rates, sources.rain_rate), sources.rates + gain,
           sources.rain_rate + member<amount::water>(gain) +
               air.density * (m_rain - air.rain) / air.dt);
    sources.inflow -= lowest(m_rain_flux);
  }

 private:
  KesslerConstants<> m_constants;
  Field<Real, Space> m_rain;
  Field<Amounts<Real>, Space> m_rain_flux;
};

}  // namespace gnomon
