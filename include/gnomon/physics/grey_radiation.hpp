// The grey two-stream radiation of Frierson, Held and Zurita-Gotor (2006), J. Atmos. Sci. 63, 2548,
// with the absorption of sunlight of O'Gorman and Schneider (2008), J. Climate 21, 3815.
#pragma once

#include <gnomon/physics/column_physics.hpp>

namespace gnomon {

constexpr double stefan_boltzmann = 5.670374419e-8;

/// Optical depths of the whole column. With s the pressure over the surface's, the long-wave depth
/// down to s goes as `linear_share` s + (1 - `linear_share`) s^4, and the sunlight's as s^2.
struct OpticalDepths {
  double equator = 6, pole = 1.5, linear_share = 0.1, sunlight = 0.22;
};

namespace physics_detail {

/// A beam through a cell, whose members are its optical depth and what it would emit if black.
struct PassThroughCell {
  template <class T>
  GNOMON_INLINE T operator()(T flux, const Array<T, 2>& cell) const {
    return flux - (cell[1] - flux) * math::expm1(-cell[0]);
  }
};

}  // namespace physics_detail

template <class Space>
class GreyRadiation {
 public:
  using Real = typename Space::Real;
  using Scalars = Field<Real, Space>;

  explicit GreyRadiation(const Space& space, const OpticalDepths& depths = {})
      : m_depths(depths),
        m_cells(space, "optical cells"),
        m_above(space.faces(), "mass above"),
        m_up(space.faces(), "up"),
        m_down(space.faces(), "down"),
        m_net(space.faces(), "net"),
        m_source(space.horizontal(), "source") {}

  /// Long-wave fluxes on faces, as of the last step.
  const Scalars& upward() const { return m_up; }
  const Scalars& downward() const { return m_down; }

  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    indefinite_integral(m_above, air.density, 0, ScanDirection::down);
    const auto s = m_above / bottom_level(m_above);
    const auto shape = m_depths.linear_share * s + (1 - m_depths.linear_share) * square(square(s));
    assign(m_source, m_depths.equator + (m_depths.pole - m_depths.equator) *
                                            square(sin_degrees(member<1>(air.place))));
    assign(tie(member<0>(m_cells), member<1>(m_cells)),
           m_source * (bottom_biased_f2c(shape) - top_biased_f2c(shape)),
           stefan_boltzmann * square(square(air.temperature())));
    assign(m_source, 0);
    column_scan(m_down, physics_detail::PassThroughCell{}, m_source, m_cells, ScanDirection::down);
    assign(m_source, stefan_boltzmann * square(square(air.surface_temperature)));
    column_scan(m_up, physics_detail::PassThroughCell{}, m_source, m_cells, ScanDirection::up);

    assign(m_net, m_up - m_down - sources.sunlight * exp(-m_depths.sunlight * square(s)));
    member<amount::energy>(sources.rates) -= net_outflow(m_net);
    member<amount::energy>(sources.inflow) += on_horizontal(bottom_level(m_net) - top_level(m_net));
  }

 private:
  OpticalDepths m_depths;
  Field<Array<Real, 2>, Space> m_cells;
  Scalars m_above, m_up, m_down, m_net;
  Field<Real, typename Space::Horizontal> m_source;
};

}  // namespace gnomon
