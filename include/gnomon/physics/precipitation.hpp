// Precipitation: at once, or as the warm rain of Kessler (1969) in the form of Klemp and Wilhelmson
// (1978), J. Atmos. Sci. 35, 1070.
#pragma once

#include <gnomon/operators/vertical/derivatives.hpp>
#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>

namespace gnomon {

/// Removes all condensate within the step, with its own energy and momentum.
struct InstantRemoval {
  /// Adds the loss of all cloud and rain, and counts it as fallen to the ground.
  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const auto wind = air.wind();
    sources.add_from_ground(-air.density * max(air.water() - air.vapour(), 0) / air.dt *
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
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE T operator()(const Thermodynamics<T>& air, const AirState<T>& state, T density,
                             T water, T given_rain, T dt, const KesslerConstants<T>& c) const {
    const T liquid = math::max(water - state.vapour, 0),
            rain = math::min(math::max(given_rain, 0), liquid);
    if (!math::any_lane(liquid != 0)) return 0;
    const T cloud = liquid - rain, t = state.temperature,
            saturated = air.saturation_vapour(t, density);
    const T cooling =
        1 + saturated * math::square(air.latent_heat_at(t) / t) / (air.vapour_gas * air.dry_cv);
    const T deficit = math::max(saturated - state.vapour, 0) / cooling;
    const T formed = dt * (kessler::autoconversion(cloud, c) + kessler::accretion(cloud, rain, c));
    const T evaporated =
        dt * kessler::evaporation(density, state.pressure, state.vapour, saturated, rain, c);
    return math::select(
        liquid == 0, T(0),
        rain + math::min(formed, cloud) - math::min(evaporated, math::min(deficit, rain)));
  }
};

/// Masses are over dt, and for each unit of the horizontal space's area.
template <class T>
struct Cell {
  T rain;
  T outflow;  ///< the fraction of the rain, and of what falls in, that leaves within the step
  T air;      ///< the mass of water that has the heat capacity of its air
  T energy;   ///< of each unit of rain
  UVVector<T> wind;
  GNOMON_MEMBERS(rain, outflow, air, energy, wind)
};

/// Sedimentation is upwind and implicit, so that no step is too long.
struct DescribeCell {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE Cell<T> operator()(T rain, T density, T surface_density, T thickness, T area,
                                   T energy, const UVVector<T>& wind, T dt, T capacity_ratio,
                                   const KesslerConstants<T>& c) const {
    const T courant = kessler::fall_speed(density, surface_density,
                                          math::max(rain, c.fall_speed_minimum_rain), c) *
                      dt / thickness;
    const T mass = density * area * thickness / dt;
    return {mass * rain, courant / (1 + courant), mass * capacity_ratio, energy, wind};
  }
};

/// The downward flux through the bottom of a cell, from that through its top. Rain leaves with the
/// cell's temperature and wind. More than the cell's air could bring to those without overshooting
/// passes through with its own.
struct Sedimentation {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE Amounts<T> operator()(const Amounts<T>& from_above, const Cell<T>& cell) const {
    const T entering = from_above[amount::water];
    const T passing = math::max(entering * cell.outflow - cell.air, 0);
    const T mixed = (entering + cell.rain) * cell.outflow - passing;
    return Amounts<T>{{cell.energy, T(1), cell.wind[0], cell.wind[1]}} * mixed +
           from_above * (passing / math::select(passing > 0, entering, T(1)));
  }
};

}  // namespace physics_detail::rain

/// Warm-rain microphysics: cloud turns to rain, which evaporates, and falls with its energy and
/// momentum.
template <class Space>
class KesslerRain {
 public:
  /// The precision of its fields.
  using Real = typename Space::Real;

  /// Makes the scheme, and the fields that it works in, for the centres of a space.
  explicit KesslerRain(const Space& space, const KesslerConstants<>& constants = {})
      : m_constants(constants), m_rain(space, "rain"), m_rain_flux(space.faces(), "rain flux") {}

  /// Adds the rates of rain and of what it carries, and counts what reaches the ground.
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    assign(m_rain, pointwise(physics_detail::rain::Microphysics{}, air.constants, air.state,
                             air.density, air.water(), air.rain, air.dt, m_constants));
    column_scan(
        m_rain_flux, physics_detail::rain::Sedimentation{}, 0,
        pointwise(physics_detail::rain::DescribeCell{}, m_rain, air.density,
                  bottom_level(air.density), thickness(air.space()), relative_area(air.space()),
                  air.liquid_energy(), air.wind(), air.dt,
                  math::min(air.constants.dry_cv / air.constants.liquid_cv, 1), m_constants),
        ScanDirection::down);
    const auto gain = net_outflow(m_rain_flux / relative_area(m_rain_flux.space()));
    assign(tie(sources.rates, sources.rain_rate), sources.rates + gain,
           sources.rain_rate + member<amount::water>(gain) +
               air.density * (m_rain - air.rain) / air.dt);
    sources.count_flux_from_ground(-lowest(m_rain_flux));
  }

 private:
  KesslerConstants<> m_constants;
  Field<Real, Space> m_rain;
  Field<Amounts<Real>, Space> m_rain_flux;  ///< for each unit of the horizontal space's area
};

}  // namespace gnomon
