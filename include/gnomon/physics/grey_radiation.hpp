// The grey two-stream radiation of Frierson, Held and Zurita-Gotor (2006), J. Atmos. Sci. 63, 2548,
// with the absorption of sunlight of O'Gorman and Schneider (2008), J. Climate 21, 3815.
#pragma once

#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>

namespace gnomon {
namespace physics_detail {

/// The Schwarzschild equation across one cell, given as its optical depth and its black-body flux.
/// Fluxes are times the relative area, so a stream through clear air keeps its power on a deep
/// shell.
struct TransmitAndEmit {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE T operator()(T flux, const Array<T, 2>& cell) const {
    return flux - (cell[1] - flux) * math::expm1(-cell[0]);
  }
};

struct PowerLaw {
  static constexpr bool accepts_packs = true, is_costly = false;
  Index whole_exponent;  ///< 0 if the exponent is not a small whole number

  template <class T>
  GNOMON_INLINE T operator()(const T& base, const T& exponent) const {
    return whole_exponent > 0 ? math::whole_power(base, whole_exponent) : math::pow(base, exponent);
  }
};

/// The lazy base^exponent. The usual exponents are whole, and then it only multiplies.
template <class Base>
auto power_law(const Base& base, double exponent) {
  const bool is_whole = exponent >= 1 && exponent <= 16 && exponent == std::floor(exponent);
  return pointwise(PowerLaw{is_whole ? static_cast<Index>(exponent) : 0}, base, exponent);
}

}  // namespace physics_detail

/// Heats the air by the convergence of an upward and a downward long-wave flux, and of the sunlight
/// that an earlier scheme has set. GreyRadiationConstants has the optical depths.
template <class Space>
class GreyRadiation {
 public:
  /// The precision of its fields.
  using Real = typename Space::Real;
  /// A field of numbers with levels.
  using Scalars = Field<Real, Space>;

  /// Makes the scheme, and the fields that it works in, for the centres of a space.
  explicit GreyRadiation(const Space& space, const GreyRadiationConstants& constants = {})
      : m_constants(constants),
        m_cells(space, "optical cells"),
        m_mass_above(space.faces(), "mass above"),
        m_up(space.faces(), "up"),
        m_down(space.faces(), "down"),
        m_net(space.faces(), "net"),
        m_source(space.horizontal(), "source") {}

  /// The upward long-wave flux on faces, in W/m^2, as of the last step.
  const Scalars& upward() const { return m_up; }
  /// The downward long-wave flux on faces, in W/m^2, as of the last step.
  const Scalars& downward() const { return m_down; }

  /// Adds the heating of the air and of the ground, and sets the sources' `radiation`.
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const GreyRadiationConstants& c = m_constants;
    const auto area = relative_area(m_net.space());
    // Along one ray, and so without the areas that indefinite_integral counts.
    column_scan(m_mass_above, physics_detail::AddUp{}, 0, air.density * thickness(air.space()),
                ScanDirection::down);
    const auto s = m_mass_above / bottom_level(m_mass_above);
    const auto profile =
        c.linear_fraction * s +
        (1 - c.linear_fraction) * physics_detail::power_law(s, c.longwave_exponent);
    assign(m_source, c.equator_depth + (c.pole_depth - c.equator_depth) *
                                           square(sin_degrees(member<1>(air.place))));
    assign(tie(member<0>(m_cells), member<1>(m_cells)),
           m_source * (bottom_biased_f2c(profile) - top_biased_f2c(profile)),
           c.stefan_boltzmann * square(square(air.temperature())) * relative_area(air.space()));
    assign(m_source, 0);
    column_scan(m_down, physics_detail::TransmitAndEmit{}, m_source, m_cells, ScanDirection::down);
    assign(m_source, c.stefan_boltzmann * square(square(air.surface_temperature)) * lowest(area));
    column_scan(m_up, physics_detail::TransmitAndEmit{}, m_source, m_cells, ScanDirection::up);

    const auto shortwave_depth =
        c.shortwave_depth * physics_detail::power_law(s, c.shortwave_exponent);
    const auto sunlight = sources.sunlight * top_level(area) * exp(-shortwave_depth);
    assign(tie(m_net, m_up, m_down), (m_up - m_down - sunlight) / area, m_up / area, m_down / area);
    member<amount::energy>(sources.rates) -= net_outflow(m_net);
    const auto energy = sources.inflow.component(amount::energy);
    const auto& ends = sources.radiation;
    const auto arriving =
        sources.sunlight * on_horizontal(top_level(area)) * std::exp(-c.shortwave_depth);
    const auto reflected = c.albedo * arriving;
    assign(tie(energy, sources.ground_heating, member<0>(ends), member<1>(ends), member<2>(ends),
               member<3>(ends), member<4>(ends), member<5>(ends)),
           energy + on_horizontal(bottom_level(m_net * area) - top_level(m_net * area)),
           sources.ground_heating - lowest(m_net * area) - reflected, arriving / lowest(area),
           lowest(m_down), lowest(m_up), on_horizontal(top_level(m_up)), reflected / lowest(area),
           reflected / on_horizontal(top_level(area)));
  }

 private:
  GreyRadiationConstants m_constants;
  Field<Array<Real, 2>, Space> m_cells;
  Scalars m_mass_above, m_up, m_down, m_net;
  Field<Real, typename Space::Horizontal> m_source;
};

}  // namespace gnomon
