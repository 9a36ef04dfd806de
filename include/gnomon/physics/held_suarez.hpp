// The forcing of Held and Suarez (1994), Bull. Amer. Meteorol. Soc. 75, 1825.
#pragma once

#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>

namespace gnomon {

/// The Held-Suarez tendencies at one point. Air warms at constant pressure, and friction turns
/// kinetic energy into heat.
struct HeldSuarezRates {
  static constexpr bool accepts_packs = true;  ///< It takes packs of points as well as single ones.

  /// The tendencies of energy and momentum for each unit of volume. The latitude is in degrees.
  template <class T>
  GNOMON_INLINE Amounts<T> operator()(const Thermodynamics<T>& air, const AirState<T>& state,
                                      T density, const UVVector<T>& wind, T surface_pressure,
                                      T latitude, const HeldSuarezConstants<T>& c = {},
                                      T reference_pressure = T(1e5)) const {
    const T sin_sqr = math::square(math::sin_degrees(latitude)), cos_sqr = 1 - sin_sqr;
    const T log_pressure = math::log(state.pressure / reference_pressure);
    const T equilibrium = math::max((c.equator_temperature - c.equator_pole_difference * sin_sqr -
                                     c.vertical_difference * log_pressure * cos_sqr) *
                                        math::exp(air.dry_gas / air.dry_cp() * log_pressure),
                                    c.minimum_temperature);
    const T sigma = state.pressure / surface_pressure;
    const T in_layer = math::max((sigma - c.boundary_layer_top) / (1 - c.boundary_layer_top), 0);
    const T free_rate = 1 / c.free_relaxation_time, surface_rate = 1 / c.surface_relaxation_time,
            friction_rate = 1 / c.friction_time;
    const T relaxation = free_rate + (surface_rate - free_rate) * in_layer * cos_sqr * cos_sqr;
    const UVVector<T> friction = wind * (-density * friction_rate * in_layer);
    return {{density * air.dry_cp() * relaxation * (equilibrium - state.temperature), T(0),
             friction[0], friction[1]}};
  }
};

/// Relaxes the temperature to a zonally symmetric equilibrium, and damps the wind near the ground.
struct HeldSuarezForcing {
  /// The equilibrium, and the times of relaxation and friction.
  HeldSuarezConstants<> constants = {};
  double reference_pressure = 1e5;  ///< The reference pressure of potential temperature, in Pa.

  /// Adds the HeldSuarezRates, and counts them as inflow.
  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    sources.add_from_outside(pointwise(HeldSuarezRates{}, air.constants, air.state, air.density,
                                       air.wind(), air.surface_pressure(), member<1>(air.place),
                                       constants, reference_pressure));
  }
};

}  // namespace gnomon
