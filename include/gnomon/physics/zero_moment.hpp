// Precipitation with ice, by the removal of cloud.
#pragma once

#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>

namespace gnomon {
namespace physics_detail {

struct RemoveCloud {
  static constexpr bool accepts_packs = true;

  /// `share` is what leaves in each second of the step, of all that is over the threshold.
  template <class T>
  GNOMON_INLINE Amounts<T> operator()(const Thermodynamics<T>& air, const AirState<T>& state,
                                      T density, T liquid, T ice, T liquid_energy,
                                      const UVVector<T>& wind, T share,
                                      const ZeroMomentConstants<T>& c) const {
    // Where there is cloud, the vapour is saturated.
    const T cloud = liquid + ice,
            excess = math::max(cloud - c.threshold - c.supersaturation * state.vapour, 0);
    const T frozen = ice / math::select(excess > 0, cloud, T(1));
    return condensate_amounts(air, state.temperature, liquid_energy, wind, frozen) *
           (-density * share * excess);
  }
};

}  // namespace physics_detail

/// Cloud over a threshold leaves for the ground, liquid and ice alike, with its own energy and
/// momentum. It decays exponentially within the step, so no step is too long. Any rain becomes
/// cloud.
struct ZeroMomentMicrophysics {
  ZeroMomentConstants<> constants = {};  ///< The threshold, and the time of removal.

  /// Adds the loss of cloud, and counts it as fallen to the ground.
  template <class Space>
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    sources.add_from_ground(pointwise(physics_detail::RemoveCloud{}, air.constants, air.state,
                                      air.density, air.cloud_water(), air.cloud_ice,
                                      air.liquid_energy(), air.wind(),
                                      -std::expm1(-air.dt / constants.time) / air.dt, constants));
    sources.rain_rate -= air.density * air.rain / air.dt;
  }
};

}  // namespace gnomon
