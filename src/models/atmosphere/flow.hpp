// What the tendencies need to know of a state: its winds, kinetic energy and pressure.
#pragma once

#include "grid.hpp"

namespace gnomon::atmosphere {

/// A failure leaves NaN, which the driver finds and locates.
struct AdjustOrMark {
  template <class T>
  GNOMON_INLINE AirState<T> operator()(const Thermodynamics<T>& air, T density, T energy, T water,
                                       T falling) const {
    return failure::Mark{}(SaturationAdjustment{}(air, density, energy, water, falling));
  }
};

template <class T>
class Flow {
 public:
  Flow(const Setup& setup, const Grid<T>& grid)
      : constants(setup.constants.air),
        is_moist(setup.is_moist),
        kinetic(grid.space, "kinetic energy"),
        m_pressure(grid.space, "pressure"),
        m_tilt(grid.tilt) {
    if (is_moist) m_moist.emplace(grid.space, "air");
    if (grid.has_terrain) {
      m_over_terrain.emplace(OverTerrain{Winds<T>(grid.space, "wind"),
                                         VerticalWinds<T>(grid.space.faces(), "contravariant w")});
    }
  }

  /// What follows holds for `y` until the next call.
  void update(const State<T>& y) const {
    const auto w = interp_f2c(y.w);
    if (m_over_terrain) {
      const auto horizontal = y.u - member<0>(w) * slope(y.u.space());
      const auto motion = (norm_sqr(horizontal) + norm_sqr(w)) / 2;
      const auto along_level = as_vector<basis::W>(dot(slope(y.w.space()), interp_c2f(y.u)));
      assign(tie(m_over_terrain->wind, m_over_terrain->contravariant_w, kinetic, m_pressure),
             horizontal,
             set_boundary(y.w * contravariant_by_w() - along_level, closed_below, closed_above),
             motion, dry_pressure(y, motion));
    } else {
      const auto motion = (norm_sqr(y.u) + norm_sqr(w)) / 2;
      assign(tie(kinetic, m_pressure), motion, dry_pressure(y, motion));
    }
    if (is_moist) {
      assign(*m_moist,
             pointwise(AdjustOrMark{}, constants, y.rho, y.rho_e / y.rho - kinetic - geopotential(),
                       y.tracers[all_water] / y.rho, y.tracers[rain] / y.rho));
    }
  }

  /// The horizontal wind.
  const Winds<T>& wind(const State<T>& y) const {
    return m_over_terrain ? m_over_terrain->wind : y.u;
  }
  /// The flow through each level, for each unit of area seen from above.
  const VerticalWinds<T>& contravariant_w(const State<T>& y) const {
    return m_over_terrain ? m_over_terrain->contravariant_w : y.w;
  }
  /// The derivative of that with respect to w.
  auto contravariant_by_w() const { return 1 + norm_sqr(slope(kinetic.space().faces())); }

  Scalars<T> pressure() const { return is_moist ? m_moist->component(1) : m_pressure; }
  const Field<AirState<T>, Columns<T>>& moist_air() const { return *m_moist; }

  /// Sets w on the ground so that the flow follows it.
  void follow_ground(const State<T>& y) const {
    if (!m_over_terrain) return;
    const auto ground = bottom_level(slope(y.w.space()));
    assign(bottom_level(y.w.component(0)), dot(ground, lowest(y.u)) / (1 + norm_sqr(ground)));
  }

  const Thermodynamics<> constants;
  const bool is_moist;
  const Scalars<T> kinetic;

 private:
  struct OverTerrain {
    Winds<T> wind;
    VerticalWinds<T> contravariant_w;
  };

  auto slope(const Columns<T>& space) const { return depth_under_lid(space) * m_tilt; }
  auto geopotential() const { return constants.gravity * height(kinetic.space()); }

  template <class Kinetic>
  auto dry_pressure(const State<T>& y, const Kinetic& motion) const {
    return constants.dry_gas / constants.dry_cv *
           (y.rho_e -
            y.rho * (motion + geopotential() - constants.dry_cv * constants.triple_temperature));
  }

  Scalars<T> m_pressure;
  Field<UVVector<T>, Surface<T>> m_tilt;
  std::optional<Field<AirState<T>, Columns<T>>> m_moist;
  std::optional<OverTerrain> m_over_terrain;
};

}  // namespace gnomon::atmosphere
