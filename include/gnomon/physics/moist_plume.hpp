// An updraft that condenses, after Soares, Miranda, Siebesma and Teixeira (2004), Q. J. R.
// Meteorol. Soc. 130, 3365. MoistPlumeConstants has its formulas.
#pragma once

#include <gnomon/geometry/precision.hpp>
#include <gnomon/physics/mass_flux.hpp>
#include <gnomon/physics/parcel.hpp>

namespace gnomon {

/// The updraft at one face. Heights are over the ground, and water is a share of the plume's mass.
template <class T>
struct CloudyPlume {
  Plume<T> updraft;  ///< Its enthalpy, water, speed and top.
  T base;            ///< The top of its lowest cloudy cell, or 0 if it has had none.
  T liquid;          ///< Its liquid cloud in the cell below.
  T ice;             ///< Its cloud ice in the cell below.
  T shed;            ///< What it has lost as precipitation in the cell below.
  GNOMON_MEMBERS(updraft, base, liquid, ice, shed)
};

namespace physics_detail::edmf {

template <class T>
struct MoistCell {
  T enthalpy, water, motion;  ///< the last is the potential and kinetic part of the first
  T pressure, temperature, thickness;
  GNOMON_MEMBERS(enthalpy, water, motion, pressure, temperature, thickness)
};

struct DescribeMoistCell {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE MoistCell<T> operator()(const Amounts<T>& specific, const AirState<T>& state,
                                        T geopotential, T thickness) const {
    const T kinetic =
        (math::square(specific[amount::east]) + math::square(specific[amount::north])) / 2;
    return {specific[amount::energy], specific[amount::water], geopotential + kinetic,
            state.pressure,           state.temperature,       thickness};
  }
};

struct StartCloudyPlume {
  template <class T>
  GNOMON_INLINE CloudyPlume<T> operator()(const SurfaceScales<T>& scales) const {
    return {scales.start, T(0), T(0), T(0), T(0)};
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
  GNOMON_INLINE CloudyPlume<T> operator()(const CloudyPlume<T>& below,
                                          const MoistCell<T>& cell) const {
    const Plume<T>& plume = below.updraft;
    const CloudyPlume<T> ended{plume, below.base, T(0), T(0), T(0)};
    const auto rises = plume.speed_sqr > 0;
    if (!math::any_lane(rises)) return ended;
    const Thermodynamics<T> air = with_scalar<T>(constants);
    const T before = math::select(rises, plume.speed_sqr, T(1)),
            widening = math::log1p(cell.thickness / (plume.top + dry.entrainment_offset));
    const T entrained =
        math::select(below.base > 0,
                     math::min(moist.cloud_entrainment * widening,
                               cell.thickness / (moist.entrainment_time * math::sqrt(before))),
                     dry.entrainment * widening);
    const T half = math::exp(entrained * T(-0.5));
    T warmer = half * (plume.enthalpy - cell.enthalpy), wetter = half * (plume.water - cell.water);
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
    const T speed_sqr = (before * decay + work) * decay;
    const T top = plume.top + cell.thickness * before / (before - math::min(speed_sqr, 0));

    const T cloud = own.liquid + own.ice;
    const T shed = math::max(cloud - moist.rain_threshold, 0) * cell.thickness /
                   (cell.thickness + moist.rain_length);
    const T shed_energy = shed * (air.liquid_energy(cell.temperature) + cell.motion -
                                  air.fusion_heat_at(cell.temperature) * own.ice /
                                      math::select(cloud > 0, cloud, T(1)));
    warmer += (shed * (cell.enthalpy + warmer) - shed_energy) / (1 - shed);
    wetter += shed * (cell.water + wetter - 1) / (1 - shed);
    return math::select(rises,
                        CloudyPlume<T>{{cell.enthalpy + half * warmer, cell.water + half * wetter,
                                        math::max(speed_sqr, 0), top},
                                       math::select(below.base == 0 && cloud > 0, top, below.base),
                                       own.liquid,
                                       own.ice,
                                       half * shed},
                        ended);
  }
};

/// The speed at which the air round the plume sinks, at a face.
struct Subsidence {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE T operator()(T speed_sqr, T top, T base, T buoyancy_flux, T z, T spacing,
                             T thinning, T area, const MoistPlumeConstants<T>& c) const {
    const auto rises = z > 0 && speed_sqr > 0;
    if (!math::any_lane(rises)) return 0;
    // A plume that barely dents an inversion must not bring its air down.
    const T filling = area * math::sqrt(speed_sqr) * math::min(math::max(top - z, 0) / spacing, 1);
    // Rounding may leave the base a little over its own face.
    const auto is_cloudy = rises && base > 0 && z + spacing / 4 > base && top > z;
    const T left = math::select(
        is_cloudy, math::min((top - z) / math::select(top > base, top - base, T(1)), 1), T(1));
    const T in_cloud = c.base_flux * math::cbrt(buoyancy_flux * base) *
                       math::exp(c.flux_exponent * math::log(left)) / thinning;
    return math::select(is_cloudy, math::min(filling, in_cloud),
                        math::select(rises, filling, T(0)));
  }
};

struct CloudOfPlume {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE SubgridCloud<T> operator()(T liquid, T ice, T speed, T subsidence) const {
    const auto is_cloudy = liquid + ice > 0 && speed > 0;
    const T cover =
        math::select(is_cloudy, subsidence / math::select(is_cloudy, speed, T(1)), T(0));
    return {cover, cover * liquid, cover * ice};
  }
};

/// The plume's precipitation has the temperature, the wind and the phase of each cell that it
/// passes.
struct AmountsOfPrecipitation {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE Amounts<T> operator()(const Thermodynamics<T>& air, T temperature, T liquid_energy,
                                      const UVVector<T>& wind, T freezes) const {
    const T frozen = freezes * (1 - air.liquid_fraction(temperature));
    return condensate_amounts(air, temperature, liquid_energy, wind, frozen);
  }
};

}  // namespace physics_detail::edmf

/// Carries energy and water upward in a plume that may become cloud, sets an eddy diffusivity up to
/// the cloud's base, and gives the sources that cloud. What the plume loses as rain or snow reaches
/// the ground within the step, and none of it evaporates. It takes the place of
/// EddyDiffusivityMassFlux.
template <class Space>
class MoistPlume {
 public:
  /// The precision of its fields.
  using Real = typename Space::Real;

  /// Makes the scheme for the centres of a space. Give it the same von Karman constant as the
  /// scheme of the surface.
  explicit MoistPlume(const Space& space, const MoistPlumeConstants<>& moist = {},
                      const MassFluxConstants<>& dry = {},
                      double von_karman = MoninObukhovConstants<>{}.von_karman)
      : m_moist(moist),
        m_dry(dry),
        m_von_karman(von_karman),
        m_scales(space.horizontal(), "surface scales"),
        m_plume(space.faces(), "plume"),
        m_subsidence(space.faces(), "subsidence"),
        m_flux(space.faces(), "plume flux"),
        m_falling(space.faces(), "plume precipitation") {
    physics_detail::edmf::check("MoistPlume", dry);
  }

  /// The plume on faces, as of the last step.
  const Field<CloudyPlume<Real>, Space>& plume() const { return m_plume; }

  /// Adds the convergence of the plume's flux, its diffusivity and its cloud, and counts its
  /// precipitation at the ground.
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    namespace edmf = physics_detail::edmf;
    const Space &centres = air.space(), faces = centres.faces();
    assign(m_scales, edmf::surface_scales(sources, air, m_dry));
    const edmf::MoistAscent<Real> ascent{with_scalar<Real>(air.constants), with_scalar<Real>(m_dry),
                                         with_scalar<Real>(m_moist), Real(air.has_ice ? 1 : 0)};
    column_scan(m_plume, ascent, pointwise(edmf::StartCloudyPlume{}, m_scales),
                pointwise(edmf::DescribeMoistCell{}, air.specific, air.state,
                          air.constants.gravity * height(centres), thickness(centres)));

    const Field<Real, Space> speed_sqr = m_plume.component(2);
    const auto top = top_level(m_plume.component(3)), base = top_level(m_plume.component(4));
    const auto z = height(faces) - air.ground();
    const auto density = on_faces(air.density);
    const auto wanted =
        pointwise(edmf::Subsidence{}, speed_sqr, top, base, member<2>(m_scales), z,
                  thickness(faces), density / lowest(air.density), m_dry.updraft_area, m_moist);
    assign(
        tie(m_subsidence, sources.diffusivity),
        set_boundary(edmf::within_step(air, wanted), bottom(SetValue(0)), gnomon::top(SetValue(0))),
        sources.diffusivity + pointwise(edmf::Diffusivity{}, m_scales, z,
                                        where(base > 0, base, top), m_dry.diffusivity_convective,
                                        m_von_karman));
    column_scan(
        m_falling, physics_detail::AddUp{}, 0,
        top_biased_f2c(density * m_subsidence * m_plume.component(7)) * relative_area(centres),
        ScanDirection::down);
    const auto falling = pointwise(edmf::AmountsOfPrecipitation{}, air.constants, air.temperature(),
                                   air.liquid_energy(), air.wind(), air.has_ice ? 1.0 : 0.0);
    const auto area = relative_area(faces);
    assign(m_flux, edmf::carried(air, m_subsidence, m_plume.component(0), m_plume.component(1)) -
                       m_falling / area * top_biased_c2f(falling, gnomon::top(SetValue(0))));
    const auto& cloud = sources.subgrid_cloud();
    assign(tie(sources.rates, cloud), sources.rates - net_outflow(m_flux),
           cloud + pointwise(edmf::CloudOfPlume{}, top_biased_f2c(m_plume.component(5)),
                             top_biased_f2c(m_plume.component(6)), interp_f2c(sqrt(speed_sqr)),
                             interp_f2c(m_subsidence)));
    sources.count_flux_from_ground(lowest(m_flux * area));
  }

 private:
  MoistPlumeConstants<> m_moist;
  MassFluxConstants<> m_dry;
  double m_von_karman;
  Field<physics_detail::edmf::SurfaceScales<Real>, typename Space::Horizontal> m_scales;
  Field<CloudyPlume<Real>, Space> m_plume;
  Field<Real, Space> m_subsidence;
  Field<Amounts<Real>, Space> m_flux;
  Field<Real, Space> m_falling;  ///< for each unit of the horizontal space's area
};

}  // namespace gnomon
