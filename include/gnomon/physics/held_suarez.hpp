// The forcing of Held and Suarez (1994), Bull. Amer. Meteorol. Soc. 75, 1825.
#pragma once

#include <gnomon/physics/column_physics.hpp>

namespace gnomon {

/// The rates at one point. Air warms at constant pressure, and friction turns motion into heat.
struct HeldSuarezRates {
  template <class T>
  GNOMON_INLINE Amounts<T> operator()(const Thermodynamics<T>& air, const AirState<T>& state,
                                      T density, const UVVector<T>& wind, T surface_pressure,
                                      T latitude) const {
    constexpr T day = 86400, free_rate = 1 / (40 * day), surface_rate = 1 / (4 * day),
                friction_rate = 1 / day, layer_top = T(0.7);
    const T sin_sqr = math::square(math::sin_degrees(latitude)), cos_sqr = 1 - sin_sqr;
    const T log_pressure = math::log(state.pressure / T(1e5));
    const T wanted = math::max((315 - 60 * sin_sqr - 10 * log_pressure * cos_sqr) *
                                   math::exp(air.dry_gas / air.dry_cp() * log_pressure),
                               200);
    const T in_layer =
        math::max((state.pressure / surface_pressure - layer_top) / (1 - layer_top), 0);
    const T relaxation = free_rate + (surface_rate - free_rate) * in_layer * cos_sqr * cos_sqr;
    const UVVector<T> friction = wind * (-density * friction_rate * in_layer);
    return {{density * air.dry_cp() * relaxation * (wanted - state.temperature), T(0), friction[0],
             friction[1]}};
  }
};

struct HeldSuarezForcing {
  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    sources.add_from_outside(pointwise(HeldSuarezRates{}, air.constants, air.state, air.density,
                                       air.wind(), air.surface_pressure(), member<1>(air.place)));
  }
};

}  // namespace gnomon
