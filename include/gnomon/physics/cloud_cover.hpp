// The cloud that radiation sees: that of the cells' mean air, and that of plumes.
#pragma once

#include <gnomon/physics/column_physics.hpp>

namespace gnomon {
namespace physics_detail {

/// The mean air's cover is that of Xu and Randall (1996), J. Atmos. Sci. 53, 3084.
struct CoverOfCloud {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE SubgridCloud<T> operator()(const Thermodynamics<T>& air, const AirState<T>& state,
                                           T density, T liquid, T ice,
                                           const SubgridCloud<T>& plumes) const {
    // Less than this is what rounding leaves of the total water, or too thin to see.
    const auto is_cloudy = liquid + ice > T(1e-8);
    if (!math::any_lane(is_cloudy)) return plumes;
    const T cloud = math::select(is_cloudy, liquid + ice, T(1));
    const T saturated = air.saturation_vapour(state.temperature, density, liquid / cloud);
    const T humidity = math::min(state.vapour / saturated, 1),
            deficit = math::max((1 - humidity) * saturated, T(1e-20));
    const T cover = math::sqrt(math::sqrt(humidity)) *
                    -math::expm1(-100 * cloud * math::exp(T(-0.49) * math::log(deficit)));
    return math::select(is_cloudy,
                        SubgridCloud<T>{math::min(cover + (1 - cover) * plumes.cover, 1),
                                        liquid + plumes.liquid, ice + plumes.ice},
                        plumes);
  }
};

}  // namespace physics_detail

/// The lazy SubgridCloud of all cloud: that of the air, and what earlier schemes have given the
/// sources. Rain and snow are left out.
template <class Space>
auto whole_cloud(const ColumnSources<Space>& sources, const AirColumns<Space>& air) {
  return pointwise(physics_detail::CoverOfCloud{}, air.constants, air.state, air.density,
                   air.cloud_water(), max(air.cloud_ice, 0), sources.subgrid_cloud());
}

}  // namespace gnomon
