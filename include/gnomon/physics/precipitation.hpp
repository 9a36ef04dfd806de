// Precipitation: at once, or as the warm rain of Kessler (1969) in the form of Klemp and Wilhelmson
// (1978), J. Atmos. Sci. 35, 1070.
#pragma once

#include <gnomon/operators/vertical/derivatives.hpp>
#include <gnomon/physics/column_physics.hpp>

namespace gnomon {

/// All condensate leaves within the step, with its own energy and momentum.
struct InstantRemoval {
  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const auto wind = air.wind();
    sources.add_from_outside(-air.density * max(air.water() - air.vapour(), 0) / air.dt *
                             amounts(air.liquid_energy(), 1.0, member<0>(wind), member<1>(wind)));
    sources.rain_rate -= air.density * air.rain / air.dt;
  }
};

/// The rates are of mass fractions, in 1/s. The paper's densities are in g/cm^3, and its pressures
/// in hPa.
namespace kessler {

template <class T>
GNOMON_INLINE T autoconversion(T cloud) {
  return T(1e-3) * math::max(cloud - T(1e-3), 0);
}

template <class T>
GNOMON_INLINE T accretion(T cloud, T rain) {
  return T(2.2) * cloud * math::pow(rain, T(0.875));
}

template <class T>
GNOMON_INLINE T evaporation(T density, T pressure, T vapour, T saturated, T rain) {
  const T air = density / 1000, drops = air * rain;
  const T ventilation = T(1.6) + T(124.9) * math::pow(drops, T(0.2046));
  return math::max(1 - vapour / saturated, 0) * ventilation * math::pow(drops, T(0.525)) /
         (air * (T(5.4e5) + T(2.55e6) / (pressure / 100 * saturated)));
}

template <class T>
GNOMON_INLINE T fall_speed(T density, T surface_density, T rain) {
  return T(36.34) * math::pow(density / 1000 * rain, T(0.1364)) *
         math::sqrt(surface_density / density);
}

}  // namespace kessler

namespace physics_detail::rain {

/// The share of rain after `dt`. No more forms than there is cloud, and no more evaporates than
/// would saturate the air as that cools it.
struct Convert {
  template <class T>
  GNOMON_INLINE T operator()(const Thermodynamics<T>& air, const AirState<T>& state, T density,
                             T water, T given_rain, T dt) const {
    const T liquid = math::max(water - state.vapour, 0),
            rain = math::min(math::max(given_rain, 0), liquid);
    if (liquid == 0) return 0;
    const T cloud = liquid - rain, t = state.temperature,
            saturated = air.saturation_vapour(t, density);
    const T cooling =
        1 + saturated * math::square(air.latent_heat_at(t) / t) / (air.vapour_gas * air.dry_cv);
    const T room = math::max(saturated - state.vapour, 0) / cooling;
    return rain +
           math::min(dt * (kessler::autoconversion(cloud) + kessler::accretion(cloud, rain)),
                     cloud) -
           math::min(
               dt * kessler::evaporation(density, state.pressure, state.vapour, saturated, rain),
               math::min(room, rain));
  }
};

template <class T>
struct Cell {
  T rain;     ///< its mass over dt, for each unit of area
  T leaving;  ///< the share of that, and of what falls in, that leaves within the step
  T energy;   ///< of each unit of it
  GNOMON_MEMBERS(rain, leaving, energy)
};

/// Upwind and implicit, so that no step is too long.
struct DescribeCell {
  template <class T>
  GNOMON_INLINE Cell<T> operator()(T rain, T density, T surface_density, T thickness, T energy,
                                   T dt) const {
    // Rain that falls into a dry cell goes on as a drizzle would.
    const T courant =
        kessler::fall_speed(density, surface_density, math::max(rain, T(1e-6))) * dt / thickness;
    return {density * rain * thickness / dt, courant / (1 + courant), energy};
  }
};

struct Fall {
  template <class T>
  GNOMON_INLINE Amounts<T> operator()(const Amounts<T>& from_above, const Cell<T>& cell) const {
    const T flux = (from_above[amount::water] + cell.rain) * cell.leaving;
    return {{flux * cell.energy, flux, T(0), T(0)}};
  }
};

}  // namespace physics_detail::rain

/// Cloud turns to rain, which falls and evaporates.
template <class Space>
class KesslerRain {
 public:
  using Real = typename Space::Real;

  explicit KesslerRain(const Space& space)
      : m_rain(space, "rain"), m_falling(space.faces(), "falling") {}

  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    assign(m_rain, pointwise(physics_detail::rain::Convert{}, air.constants, air.state, air.density,
                             air.water(), air.rain, air.dt));
    column_scan(
        m_falling, physics_detail::rain::Fall{}, 0,
        pointwise(physics_detail::rain::DescribeCell{}, m_rain, air.density,
                  bottom_level(air.density), thickness(air.space()), air.liquid_energy(), air.dt),
        ScanDirection::down);
    const auto gain = net_outflow(m_falling);
    assign(tie(sources.rates, sources.rain_rate), sources.rates + gain,
           sources.rain_rate + member<amount::water>(gain) +
               air.density * (m_rain - air.rain) / air.dt);
    sources.inflow -= lowest(m_falling);
  }

 private:
  Field<Real, Space> m_rain;
  Field<Amounts<Real>, Space> m_falling;
};

}  // namespace gnomon
