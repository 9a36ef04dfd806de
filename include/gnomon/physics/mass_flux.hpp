// The diagnostic eddy-diffusivity mass-flux scheme for dry convection of Siebesma, Soares and
// Teixeira (2007), J. Atmos. Sci. 64, 1230. One entraining plume rises from the ground.
#pragma once

#include <gnomon/physics/column_physics.hpp>
#include <gnomon/physics/constants.hpp>

namespace gnomon {

/// The updraft at one face.
template <class T>
struct Plume {
  T enthalpy;   ///< The total enthalpy for each unit of mass, in J/kg.
  T water;      ///< The total water's share of the mass.
  T speed_sqr;  ///< The square of its upward speed, which is 0 above its top.
  T top;        ///< The greatest height above the ground that it has reached, in metres.
  GNOMON_MEMBERS(enthalpy, water, speed_sqr, top)
};

namespace physics_detail::edmf {

/// The plume's environment in one cell.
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
  const T vapour_enthalpy = air.vapour_excess_enthalpy(temperature);
  return air.gravity * ((enthalpy - vapour_enthalpy * water) / (air.dry_cp() * temperature) +
                        (air.vapour_gas / air.dry_gas - 1) * water);
}

struct DescribeCell {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE Cell<T> operator()(const Thermodynamics<T>& air, const Amounts<T>& specific,
                                   T temperature, T z, T thickness, T top,
                                   const MassFluxConstants<T>& c) const {
    const T offset = c.entrainment_offset;
    const T low = z - thickness / 2 + offset, high = math::max(top - z - thickness / 2, 0) + offset;
    return {specific[amount::energy],
            specific[amount::water],
            buoyancy(air, temperature, T(1), T(0)),
            buoyancy(air, temperature, T(0), T(1)),
            thickness,
            c.entrainment * (math::log1p(thickness / low) + math::log1p(thickness / high))};
  }
};

/// Integrates the plume's equations across one cell, exactly for an environment and an entrainment
/// rate that are uniform within it.
template <class Real>
struct Ascent {
  static constexpr bool accepts_packs = true;

  Real inertia;  ///< (1 - 2 mu) / 2
  Real drag;     ///< b

  template <class T>
  GNOMON_INLINE Plume<T> operator()(const Plume<T>& plume, const Cell<T>& cell) const {
    const auto rises = plume.speed_sqr > 0;
    if (!math::any_lane(rises)) return plume;
    const T enthalpy = plume.enthalpy - cell.enthalpy, water = plume.water - cell.water;
    const T damping = drag / inertia, exponent = (1 - damping) * cell.entrained;
    const T dilution = math::exp(-cell.entrained), decay = math::exp(-damping * cell.entrained);
    const T work = (cell.by_enthalpy * enthalpy + cell.by_water * water) * cell.thickness / inertia;
    const T spread = math::expm1(exponent) / math::select(exponent == 0, T(1), exponent);
    const T speed_sqr =
        plume.speed_sqr * decay + work * dilution * math::select(exponent == 0, T(1), spread);
    const auto stops = rises && !(speed_sqr > 0);
    const T crossed = math::select(
        stops, plume.speed_sqr / math::select(stops, plume.speed_sqr - speed_sqr, T(1)), T(1));
    return math::select(rises,
                        Plume<T>{cell.enthalpy + enthalpy * dilution, cell.water + water * dilution,
                                 math::max(speed_sqr, 0), plume.top + crossed * cell.thickness},
                        plume);
  }
};

/// The plume at the ground, u_*^3, and the surface buoyancy flux.
template <class T>
struct SurfaceScales {
  Plume<T> start;
  T friction_cubed, buoyancy_flux;
  GNOMON_MEMBERS(start, friction_cubed, buoyancy_flux)
};

/// The plume starts with an excess of the surface flux over sigma_w, the standard deviation of w of
/// Holtslag and Moeng (1991).
struct InitialPlume {
  template <class T>
  GNOMON_INLINE SurfaceScales<T> operator()(const Thermodynamics<T>& air,
                                            const Amounts<T>& specific, T temperature,
                                            const Amounts<T>& flux, T z,
                                            const MassFluxConstants<T>& c) const {
    const T buoyancy_flux = buoyancy(air, temperature, flux[amount::energy], flux[amount::water]);
    if (!(buoyancy_flux > 0)) return {};
    const T friction_sqr = math::hypot(flux[amount::east], flux[amount::north]),
            friction_cubed = friction_sqr * math::sqrt(friction_sqr);
    const T sigma_w =
        c.sigma_w_scale * math::cbrt(friction_cubed + c.sigma_w_convective * buoyancy_flux * z);
    return {{specific[amount::energy] + flux[amount::energy] / sigma_w,
             specific[amount::water] + flux[amount::water] / sigma_w, sigma_w * sigma_w, T(0)},
            friction_cubed,
            buoyancy_flux};
  }
};

/// The lazy SurfaceScales, from the surface flux that an earlier scheme has set.
template <class Space>
auto surface_scales(const ColumnSources<Space>& sources, const AirColumns<Space>& air,
                    const MassFluxConstants<>& constants) {
  return pointwise(InitialPlume{}, air.constants, lowest(air.specific), lowest(air.temperature()),
                   sources.surface_exchange(air) / lowest(air.density), air.lowest_height(),
                   constants);
}

/// The K-profile of Holtslag (1998).
struct Diffusivity {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE T operator()(const SurfaceScales<T>& scales, T z, T top, T convective,
                             T von_karman) const {
    const auto is_inside = z > 0 && z < top;
    if (!math::any_lane(is_inside)) return 0;
    const T speed =
        math::cbrt(scales.friction_cubed + convective * von_karman * scales.buoyancy_flux * z);
    return math::select(
        is_inside,
        von_karman * speed * z * math::square(1 - z / math::select(is_inside, top, T(1))), T(0));
  }
};

/// The sinking of the air round a plume is explicit, so it may cross only half a cell in a step.
template <class Space, class Speed>
auto within_step(const AirColumns<Space>& air, const Speed& subsidence) {
  const auto room = min(thickness(air.space().faces()), top_biased_c2f(thickness(air.space())));
  return min(subsidence, room / (2 * air.dt));
}

/// The lazy flux on faces, of an updraft with that enthalpy and water and of the air that sinks.
template <class Space, class Speed, class Values>
auto carried(const AirColumns<Space>& air, const Speed& subsidence, const Values& enthalpy,
             const Values& water) {
  const auto above = top_biased_c2f(air.specific);
  const auto wetter = water - member<amount::water>(above);
  const auto excess = amounts(enthalpy - member<amount::energy>(above), wetter) +
                      wetter * interp_c2f(air.dry_specific());
  return set_boundary(interp_c2f(air.density) * subsidence * excess, bottom(SetValue(0)),
                      top(SetValue(0)));
}

inline void check(const char* scheme, const MassFluxConstants<>& constants) {
  if (!(constants.updraft_area >= 0 && constants.updraft_area < 1 &&
        constants.entrainment_offset > 0)) {
    fail(scheme, ": the area must be from 0 to 1, and the offset positive, not ",
         constants.updraft_area, " and ", constants.entrainment_offset, ".");
  }
  if (!(constants.virtual_mass < 0.5)) {
    fail(scheme, ": the virtual mass coefficient must be below 0.5, not ", constants.virtual_mass,
         ".");
  }
}

}  // namespace physics_detail::edmf

/// Carries energy and water upward in a dry plume, and sets an eddy diffusivity up to its top. It
/// needs the surface flux, so it goes between MoninObukhov and BoundaryLayerDiffusion.
template <class Space>
class EddyDiffusivityMassFlux {
 public:
  /// The precision of its fields.
  using Real = typename Space::Real;
  /// The space of the columns, without their levels.
  using Horizontal = typename Space::Horizontal;

  /// Makes the scheme for the centres of a space. Give it the same von Karman constant as
  /// MoninObukhov.
  explicit EddyDiffusivityMassFlux(const Space& space, const MassFluxConstants<>& constants = {},
                                   double von_karman = MoninObukhovConstants<>{}.von_karman)
      : m_constants(constants),
        m_von_karman(von_karman),
        m_scales(space.horizontal(), "surface scales"),
        m_top(space.horizontal(), "plume top"),
        m_plume(space.faces(), "plume"),
        m_flux(space.faces(), "plume flux") {
    physics_detail::edmf::check("EddyDiffusivityMassFlux", constants);
  }

  /// The plume on faces, as of the last step.
  const Field<Plume<Real>, Space>& plume() const { return m_plume; }
  /// The height of the plume's top above the ground, as of the last step.
  const Field<Real, Horizontal>& depth() const { return m_top; }

  /// Adds the convergence of the plume's flux to the rates, and its K-profile to the diffusivity.
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    const Space &centres = air.space(), faces = centres.faces();
    assign(m_scales, physics_detail::edmf::surface_scales(sources, air, m_constants));
    const physics_detail::edmf::Ascent<Real> ascent{
        static_cast<Real>((1 - 2 * m_constants.virtual_mass) / 2),
        static_cast<Real>(m_constants.drag)};
    // Entrainment depends on the depth. The first plume sees no top, and overshoots.
    assign(m_top, 1e9);
    for (int pass = 0; pass < 3; ++pass) {
      column_scan(m_plume, ascent, member<0>(m_scales),
                  pointwise(physics_detail::edmf::DescribeCell{}, air.constants, air.specific,
                            air.temperature(), height(centres) - air.ground(), thickness(centres),
                            m_top, m_constants));
      assign(m_top, on_horizontal(top_level(member<3>(m_plume))));
    }
    const auto subsidence =
        physics_detail::edmf::within_step(air, m_constants.updraft_area * sqrt(member<2>(m_plume)));
    assign(
        tie(m_flux, sources.diffusivity),
        physics_detail::edmf::carried(air, subsidence, m_plume.component(0), m_plume.component(1)),
        sources.diffusivity + pointwise(physics_detail::edmf::Diffusivity{}, m_scales,
                                        height(faces) - air.ground(), m_top,
                                        m_constants.diffusivity_convective, m_von_karman));
    sources.rates -= net_outflow(m_flux);
  }

 private:
  MassFluxConstants<> m_constants;
  double m_von_karman;
  Field<physics_detail::edmf::SurfaceScales<Real>, Horizontal> m_scales;
  Field<Real, Horizontal> m_top;
  Field<Plume<Real>, Space> m_plume;
  Field<Amounts<Real>, Space> m_flux;
};

}  // namespace gnomon
