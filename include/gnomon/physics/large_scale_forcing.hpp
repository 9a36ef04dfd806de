// What the flow round a single column does to it, as a case prescribes that.
#pragma once

#include <gnomon/physics/column_physics.hpp>

namespace gnomon {

/// What the flow round a column does to it at one height.
template <class T>
struct LargeScaleRates {
  T w;       ///< The upward wind, in m/s. Subsidence is negative.
  T theta;   ///< The rate of change of potential temperature, in K/s.
  T vapour;  ///< The rate of change of the specific humidity, in 1/s.
  GNOMON_MEMBERS(w, theta, vapour)
};

namespace physics_detail {

struct ForceColumn {
  static constexpr bool accepts_packs = true;

  /// The slopes are those of the specific values, on the cell's two faces.
  template <class T>
  GNOMON_INLINE Amounts<T> operator()(const Thermodynamics<T>& air, const LargeScaleRates<T>& given,
                                      const AirState<T>& state, T density, const Amounts<T>& dry,
                                      const Amounts<T>& slope_below, const Amounts<T>& slope_above,
                                      T reference_pressure) const {
    Amounts<T> rates = slope_below * -math::max(given.w, 0) - slope_above * math::min(given.w, 0);
    const T exner =
        math::exp(air.dry_gas / air.dry_cp() * math::log(state.pressure / reference_pressure));
    const T of_vapour = air.vapour_excess_enthalpy(state.temperature);
    rates[amount::energy] += air.dry_cp() * exner * given.theta + of_vapour * given.vapour;
    rates[amount::water] += given.vapour;
    return (rates + dry * rates[amount::water]) * density;
  }
};

}  // namespace physics_detail

/// A scheme that adds prescribed rates, and upwind advection by a prescribed upward wind, from
/// outside the column. Nothing is advected in through an end. The wind must cross less than a cell
/// in a step.
template <class Space>
struct LargeScaleForcing {
  /// What is prescribed at each centre.
  Field<LargeScaleRates<typename Space::Real>, Space> rates;
  double reference_pressure = 1e5;  ///< The reference pressure of potential temperature, in Pa.

  /// Adds the prescribed rates and the advection, and counts them as inflow from the sides.
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const auto slope = set_boundary(ddz_c2f(air.specific), bottom(SetValue(0)), top(SetValue(0)));
    sources.add_from_sides(pointwise(physics_detail::ForceColumn{}, air.constants, rates, air.state,
                                     air.density, air.dry_specific(), bottom_biased_f2c(slope),
                                     top_biased_f2c(slope), reference_pressure));
  }
};

}  // namespace gnomon
