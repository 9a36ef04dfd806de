// An updraft that condenses, after Soares, Miranda, Siebesma and Teixeira (2004), Q. J. R.
// Meteorol. Soc. 130, 3365. Its flux at the cloud's base is that of Grant (2001), ibid. 127, 407.
#pragma once

#include <gnomon/geometry/precision.hpp>
#include <gnomon/physics/mass_flux.hpp>
#include <gnomon/physics/mixed_phase.hpp>

namespace gnomon {

/// The updraft at one face.
template <class T>
struct CloudyPlume {
  T enthalpy, water, speed_sqr;
  T mass_flux;
  T dry_depth;            ///< how far it has risen before any cloud
  T is_past_base;         ///< 1 once it has had cloud, and 0 before
  SubgridCloud<T> cloud;  ///< in the cell below
  T buoyancy_flux;        ///< at the ground
  GNOMON_MEMBERS(enthalpy, water, speed_sqr, mass_flux, dry_depth, is_past_base, cloud,
                 buoyancy_flux)
};

namespace physics_detail::edmf {

template <class T>
struct MoistCell {
  T enthalpy, water, motion;  ///< the last is the potential and kinetic part of the first
  T pressure, temperature, density;
  T z, thickness;  ///< the first is the centre's height over the ground
  GNOMON_MEMBERS(enthalpy, water, motion, pressure, temperature, density, z, thickness)
};

struct DescribeMoistCell {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE MoistCell<T> operator()(const Amounts<T>& specific, const AirState<T>& state,
                                        T density, T geopotential, T z, T thickness) const {
    const T kinetic =
        (math::square(specific[amount::east]) + math::square(specific[amount::north])) / 2;
    return {specific[amount::energy],
            specific[amount::water],
            geopotential + kinetic,
            state.pressure,
            state.temperature,
            density,
            z,
            thickness};
  }
};

struct StartCloudyPlume {
  template <class T>
  GNOMON_INLINE CloudyPlume<T> operator()(const SurfaceScales<T>& scales) const {
    return {scales.start.enthalpy, scales.start.water, scales.start.speed_sqr, T(0), T(0), T(0), {},
            scales.buoyancy_flux};
  }
};

/// Across one cell: the plume entrains on each half, and has its buoyancy in the middle.
template <class Real>
struct MoistAscent {
  static constexpr bool accepts_packs = true;
  Thermodynamics<Real> constants;
  MassFluxConstants<Real> dry;
  MoistPlumeConstants<Real> moist;
  Real freezes;

  template <class T>
  GNOMON_INLINE CloudyPlume<T> operator()(CloudyPlume<T> plume, const MoistCell<T>& cell) const {
    const auto rises = plume.speed_sqr > 0;
    plume.cloud = {};
    if (!math::any_lane(rises)) return plume;
    const Thermodynamics<T> air = with_scalar<T>(constants);
    const auto was_cloudy = plume.is_past_base > 0;
    const T entrained =
        math::select(was_cloudy, T(moist.cloud_entrainment), T(dry.entrainment)) *
        math::log1p(cell.thickness / (cell.z - cell.thickness / 2 + dry.entrainment_offset));
    const T half = math::exp(entrained * T(-0.5));
    const T warmer = half * (plume.enthalpy - cell.enthalpy),
            wetter = half * (plume.water - cell.water);
    // The cell's own air is brought to equilibrium too, so that no excess gives no buoyancy.
    Parcel<T> own{}, around{};
    for (int k = 0; k < 2; ++k) {
      around = own;
      own = parcel_at(air, cell.pressure, cell.enthalpy - cell.motion + k * warmer,
                      cell.water + k * wetter, cell.temperature, T(freezes));
    }
    const Real inertia = (1 - 2 * dry.virtual_mass) / 2;
    const T decay = math::exp(entrained * (dry.drag / (-2 * inertia)));
    const T work = air.gravity * (own.volume / around.volume - 1) * cell.thickness / inertia;
    const T speed_sqr = (plume.speed_sqr * decay + work) * decay,
            speed = math::sqrt(math::max(speed_sqr, 0));
    const T crossed = math::min(
        plume.speed_sqr / math::select(rises, plume.speed_sqr - math::min(speed_sqr, 0), T(1)), 1);

    const auto is_cloudy = own.liquid + own.ice > 0;
    const T at_base = moist.base_flux * cell.density * math::cbrt(plume.buoyancy_flux * cell.z);
    const T in_cloud = math::select(
        was_cloudy, plume.mass_flux * math::exp((1 - moist.detrainment_ratio) * entrained),
        at_base);
    const T filling = dry.updraft_area * cell.density;
    const T mean_speed = (math::sqrt(plume.speed_sqr) + speed) / 2;
    const T cover = math::select(
        is_cloudy && rises,
        crossed * math::min(in_cloud / (cell.density * math::select(rises, mean_speed, T(1))),
                            dry.updraft_area),
        T(0));
    const auto is_past_base = was_cloudy || is_cloudy;
    return math::select(
        rises,
        CloudyPlume<T>{
            cell.enthalpy + half * warmer,
            cell.water + half * wetter,
            speed * speed,
            math::select(is_past_base, math::min(in_cloud, filling * speed), filling * speed),
            plume.dry_depth + math::select(was_cloudy, T(0), crossed * cell.thickness),
            math::select(is_past_base, T(1), T(0)),
            {cover, cover * own.liquid, cover * own.ice},
            plume.buoyancy_flux},
        plume);
  }
};

}  // namespace physics_detail::edmf

/// Carries energy and water upward in a plume that may become cloud, sets an eddy diffusivity up to
/// the cloud's base, and gives the sources that cloud. The plume does not rain: its water leaves it
/// for the cells' mean air. It takes the place of EddyDiffusivityMassFlux.
template <class Space>
class MoistPlume {
 public:
  using Real = typename Space::Real;

  explicit MoistPlume(const Space& space, const MoistPlumeConstants<>& moist = {},
                      const MassFluxConstants<>& dry = {},
                      double von_karman = MoninObukhovConstants<>{}.von_karman)
      : m_moist(moist),
        m_dry(dry),
        m_von_karman(von_karman),
        m_scales(space.horizontal(), "surface scales"),
        m_plume(space.faces(), "plume"),
        m_flux(space.faces(), "plume flux") {
    physics_detail::edmf::check("MoistPlume", dry);
  }

  /// On faces, as of the last step.
  const Field<CloudyPlume<Real>, Space>& plume() const { return m_plume; }

  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    namespace edmf = physics_detail::edmf;
    const Space &centres = air.space(), faces = centres.faces();
    assign(m_scales,
           pointwise(edmf::InitialPlume{}, air.constants, lowest(air.specific),
                     lowest(air.temperature()), sources.surface_exchange(air) / lowest(air.density),
                     air.lowest_height(), m_dry));
    const edmf::MoistAscent<Real> ascent{with_scalar<Real>(air.constants), with_scalar<Real>(m_dry),
                                         with_scalar<Real>(m_moist), Real(air.has_ice ? 1 : 0)};
    column_scan(m_plume, ascent, pointwise(edmf::StartCloudyPlume{}, m_scales),
                pointwise(edmf::DescribeMoistCell{}, air.specific, air.state, air.density,
                          air.constants.gravity * height(centres), height(centres) - air.ground(),
                          thickness(centres)));
    assign(
        tie(m_flux, sources.diffusivity),
        edmf::carried(air, m_plume.component(3) / interp_c2f(air.density), m_plume.component(0),
                      m_plume.component(1)),
        sources.diffusivity + pointwise(edmf::Diffusivity{}, m_scales, height(faces) - air.ground(),
                                        top_level(m_plume.component(4)),
                                        m_dry.diffusivity_convective, m_von_karman));
    const auto& cloud = sources.subgrid_cloud();
    assign(tie(sources.rates, cloud), sources.rates - net_outflow(m_flux),
           cloud + top_biased_f2c(m_plume.template member<6>()));
  }

 private:
  MoistPlumeConstants<> m_moist;
  MassFluxConstants<> m_dry;
  double m_von_karman;
  Field<physics_detail::edmf::SurfaceScales<Real>, typename Space::Horizontal> m_scales;
  Field<CloudyPlume<Real>, Space> m_plume;
  Field<Amounts<Real>, Space> m_flux;
};

}  // namespace gnomon
