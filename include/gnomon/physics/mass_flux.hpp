// The diagnostic eddy-diffusivity mass-flux scheme for dry convection of Siebesma, Soares and
// Teixeira (2007), J. Atmos. Sci. 64, 1230. One entraining plume rises from the ground.
#pragma once

#include <gnomon/physics/column_physics.hpp>

namespace gnomon {
template <class T>
struct Plume {
  T enthalpy, water, speed_sqr;
  T top;  ///< the greatest height above the ground that it has reached
  GNOMON_MEMBERS(enthalpy, water, speed_sqr, top)
};

namespace physics_detail::edmf {

constexpr double entrainment = 0.4;  ///< times 1 / (z + offset) + 1 / (top - z + offset)
constexpr double drag = 0.5, added_mass = 0.15;

/// The plume's surroundings in one cell.
template <class T>
struct Cell {
  T enthalpy, water;
  T by_enthalpy, by_water;  ///< the buoyancy of each unit of excess
  T thickness;
  T entrained;  ///< the integral of the entrainment rate
  GNOMON_MEMBERS(enthalpy, water, by_enthalpy, by_water, thickness, entrained)
};

/// The buoyancy of an excess of enthalpy and of vapour, or its flux from their fluxes.
template <class T>
GNOMON_INLINE T buoyancy(const Thermodynamics<T>& air, T temperature, T enthalpy, T water) {
  const T vapour_enthalpy = air.internal_energy(temperature, 1, 1) -
                            air.internal_energy(temperature, 0, 0) +
                            (air.vapour_gas - air.dry_gas) * temperature;
  return air.gravity * ((enthalpy - vapour_enthalpy * water) / (air.dry_cp() * temperature) +
                        (air.vapour_gas / air.dry_gas - 1) * water);
}

struct DescribeCell {
  template <class T>
  GNOMON_INLINE Cell<T> operator()(const Thermodynamics<T>& air, const Amounts<T>& specific,
                                   T temperature, T z, T thickness, T top, T offset) const {
    const T low = z - thickness / 2 + offset, high = math::max(top - z - thickness / 2, 0) + offset;
    return {specific[amount::energy],
            specific[amount::water],
            buoyancy(air, temperature, T(1), T(0)),
            buoyancy(air, temperature, T(0), T(1)),
            thickness,
            T(entrainment) * (math::log1p(thickness / low) + math::log1p(thickness / high))};
  }
};

/// Through one cell, exactly for surroundings and a rate that are even within it.
struct Rise {
  template <class T>
  GNOMON_INLINE Plume<T> operator()(const Plume<T>& plume, const Cell<T>& cell) const {
    if (!(plume.speed_sqr > 0)) return plume;
    const T enthalpy = plume.enthalpy - cell.enthalpy, water = plume.water - cell.water;
    constexpr T inertia = T((1 - 2 * added_mass) / 2), slowing = T(drag) / inertia;
    const T kept = math::exp(-cell.entrained), coasting = math::exp(-slowing * cell.entrained);
    const T work = (cell.by_enthalpy * enthalpy + cell.by_water * water) * cell.thickness / inertia;
    const T speed_sqr =
        plume.speed_sqr * coasting + work * kept * math::expm1((1 - slowing) * cell.entrained) /
                                         ((1 - slowing) * cell.entrained);
    const T crossed = speed_sqr > 0 ? 1 : plume.speed_sqr / (plume.speed_sqr - speed_sqr);
    return {cell.enthalpy + enthalpy * kept, cell.water + water * kept, math::max(speed_sqr, 0),
            plume.top + crossed * cell.thickness};
  }
};

/// The surface's scales.
template <class T>
struct Forcing {
  Plume<T> start;
  T friction_cubed, buoyancy_flux;
  GNOMON_MEMBERS(start, friction_cubed, buoyancy_flux)
};

/// The plume's excess is the surface flux over the spread of w, of Holtslag and Moeng (1991).
struct Launch {
  template <class T>
  GNOMON_INLINE Forcing<T> operator()(const Thermodynamics<T>& air, const Amounts<T>& specific,
                                      T temperature, const Amounts<T>& flux, T z) const {
    const T heating = buoyancy(air, temperature, flux[amount::energy], flux[amount::water]);
    if (!(heating > 0)) return {};
    const T friction_sqr = math::hypot(flux[amount::east], flux[amount::north]),
            friction_cubed = friction_sqr * math::sqrt(friction_sqr);
    const T spread = T(1.3) * math::cbrt(friction_cubed + T(0.6) * heating * z);
    return {{specific[amount::energy] + flux[amount::energy] / spread,
             specific[amount::water] + flux[amount::water] / spread, spread * spread, T(0)},
            friction_cubed,
            heating};
  }
};

/// The profile of Holtslag (1998).
struct Diffusivity {
  template <class T>
  GNOMON_INLINE T operator()(const Forcing<T>& forcing, T z, T top) const {
    if (!(z > 0 && z < top)) return 0;
    constexpr T von_karman = T(0.4);
    return von_karman *
           math::cbrt(forcing.friction_cubed + 39 * von_karman * forcing.buoyancy_flux * z) * z *
           math::square(1 - z / top);
  }
};

}  // namespace physics_detail::edmf

/// It needs the surface flux, and sets a diffusivity, so it goes between MoninObukhov and
/// BoundaryLayerDiffusion.
template <class Space>
class EddyDiffusivityMassFlux {
 public:
  using Real = typename Space::Real;
  using Horizontal = typename Space::Horizontal;

  /// `area` is the plume's share. `offset` bounds the entrainment; the paper's is its cell size.
  explicit EddyDiffusivityMassFlux(const Space& space, double area = 0.1, double offset = 50)
      : m_area(area),
        m_offset(offset),
        m_forcing(space.horizontal(), "forcing"),
        m_top(space.horizontal(), "plume top"),
        m_plume(space.faces(), "plume"),
        m_flux(space.faces(), "plume flux") {
    if (!(area >= 0 && area < 1 && offset > 0)) {
      fail("EddyDiffusivityMassFlux: the area must be from 0 to 1, and the offset positive, not ",
           area, " and ", offset, ".");
    }
  }

  /// These two are as of the last step.
  const Field<Plume<Real>, Space>& plume() const { return m_plume; }
  const Field<Real, Horizontal>& depth() const { return m_top; }

  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const Space &centres = air.space(), faces = centres.faces();
    assign(m_forcing, pointwise(physics_detail::edmf::Launch{}, air.constants, lowest(air.specific),
                                lowest(air.temperature()),
                                sources.surface_flux / lowest(air.density), air.lowest_height()));
    // Entrainment depends on the depth. The first plume sees no top, and overshoots.
    assign(m_top, 1e9);
    for (int pass = 0; pass < 3; ++pass) {
      column_scan(m_plume, physics_detail::edmf::Rise{}, member<0>(m_forcing),
                  pointwise(physics_detail::edmf::DescribeCell{}, air.constants, air.specific,
                            air.temperature(), height(centres) - air.ground(), thickness(centres),
                            m_top, m_offset));
      assign(m_top, on_horizontal(top_level(member<3>(m_plume))));
    }
    // The air around it sinks, explicitly, so by no more than half a cell in a step.
    const auto sinking = min(m_area * sqrt(member<2>(m_plume)), thickness(faces) / (2 * air.dt));
    const auto above = top_biased_c2f(air.specific);
    const auto excess = amounts(member<0>(m_plume) - member<amount::energy>(above),
                                member<1>(m_plume) - member<amount::water>(above));
    assign(tie(m_flux, sources.diffusivity),
           set_boundary(interp_c2f(air.density) * sinking * excess, bottom(SetValue(0)),
                        top(SetValue(0))),
           sources.diffusivity + pointwise(physics_detail::edmf::Diffusivity{}, m_forcing,
                                           height(faces) - air.ground(), m_top));
    sources.rates -= net_outflow(m_flux);
  }

 private:
  double m_area, m_offset;
  Field<physics_detail::edmf::Forcing<Real>, Horizontal> m_forcing;
  Field<Real, Horizontal> m_top;
  Field<Plume<Real>, Space> m_plume;
  Field<Amounts<Real>, Space> m_flux;
};

}  // namespace gnomon
