// Long-wave and short-wave fluxes through columns of gas and cloud, from correlated-k tables.
#pragma once

#include <gnomon/evaluation/assign.hpp>
#include <gnomon/physics/radiation_tables.hpp>

namespace gnomon {

/// A cell's cloud. Its radii count only as far as the tables reach.
template <class T>
struct CloudLayer {
  T cover;          ///< The share of the cell's area that is cloudy, from 0 to 1.
  T liquid_path;    ///< The mass of liquid as a mean over the whole cell, in kg/m^2.
  T ice_path;       ///< The mass of ice as a mean over the whole cell, in kg/m^2.
  T liquid_radius;  ///< The effective radius of droplets, in metres.
  T ice_radius;     ///< The effective radius of crystals, in metres.
  GNOMON_MEMBERS(cover, liquid_path, ice_path, liquid_radius, ice_radius)
};

/// What lies below a column, and the sun that shines on it.
template <class T>
struct RadiativeBoundary {
  T temperature;     ///< The ground's temperature, in K.
  T emissivity;      ///< The ground's emissivity in the long wave.
  T direct_albedo;   ///< The share of the sun's beam that the ground reflects.
  T diffuse_albedo;  ///< The share of diffuse sunlight that the ground reflects.
  T cos_zenith;      ///< The cosine of the sun's zenith angle.
  T irradiance;      ///< The sunlight across the beam at the top, in W/m^2.
  GNOMON_MEMBERS(temperature, emissivity, direct_albedo, diffuse_albedo, cos_zenith, irradiance)
};

/// The fluxes of radiation through a face, in W/m^2.
template <class T>
struct RadiativeFluxes {
  T longwave_up;       ///< The long waves that go up.
  T longwave_down;     ///< The long waves that go down.
  T shortwave_up;      ///< The sunlight that goes up.
  T shortwave_down;    ///< The sunlight that goes down, with the direct beam.
  T shortwave_direct;  ///< The direct beam alone.
  GNOMON_MEMBERS(longwave_up, longwave_down, shortwave_up, shortwave_down, shortwave_direct)
};

/// How long waves are followed through a column.
enum class Longwave {
  one_angle,     ///< It follows one slanted ray each way, without scattering.
  three_angles,  ///< It follows three rays each way, without scattering.
  two_streams,   ///< It solves for two streams, with scattering.
};

/// The choices that a RadiativeTransfer is made with.
struct RadiationOptions {
  Longwave longwave = Longwave::one_angle;  ///< The solver for long waves.
  /// Whether a clear layer like the highest cell stands for all the air over the lid.
  bool has_layer_above = false;
};

namespace physics_detail {

/// A gas's moles for each mole of dry air.
template <class T>
struct GasSource {
  ExtrudedAccessor<T> field;  ///< of no levels, if the gas is well mixed
  T ratio;
};

template <class T>
struct RadiativeColumns {
  ExtrudedAccessor<T> pressure, temperature, face_pressure, face_temperature;
  ExtrudedAccessor<CloudLayer<T>> clouds;
  Accessor<RadiativeBoundary<T>> boundary;
  Accessor<T> is_active;
  ExtrudedAccessor<RadiativeFluxes<T>> fluxes;
  Index first_element;
};

/// The tables on the device, and the kernels, which the library compiles once.
template <class T>
class RadiationSolver {
 public:
  RadiationSolver(const RadiationTables& tables, const RadiationOptions& options);

  /// `owner` keeps the source's field alive.
  void set_gas(const std::string& name, const GasSource<T>& source,
               std::shared_ptr<void> owner) const;
  void solve(const RadiativeColumns<T>& columns, std::uint64_t seed) const;

 private:
  struct Shared;
  std::shared_ptr<Shared> m_shared;
};

extern template class RadiationSolver<float>;
extern template class RadiationSolver<double>;

}  // namespace physics_detail

/// A solver for the fluxes of radiation. Fill in its fields, give it the gases, and `solve`. Copies
/// share all of that. Columns are plane-parallel and independent, and masked ones are left out.
template <class Space>
class RadiativeTransfer {
 public:
  /// The precision of its fields.
  using Real = typename Space::Real;
  /// A field of numbers with levels.
  using Scalars = Field<Real, Space>;

  /// Makes the solver for a space, with no cloud and no gas. It copies the tables to the device.
  RadiativeTransfer(const Space& space, const RadiationTables& tables,
                    const RadiationOptions& options = {})
      : pressure(space.centres(), "pressure"),
        temperature(space.centres(), "temperature"),
        face_pressure(space.faces(), "face pressure"),
        face_temperature(space.faces(), "face temperature"),
        clouds(space.centres(), "clouds"),
        boundary(space.horizontal(), "radiative boundary"),
        fluxes(space.faces(), "radiative fluxes"),
        m_is_active(space.horizontal(), "is active"),
        m_solver(tables, options) {
    for (int k = 0; k < clouds.component_count; ++k) assign(clouds.component(k), 0);
    assign(m_is_active, 1);
  }

  /// Gives a well-mixed gas its moles for each mole of dry air. Names are the tables', such as
  /// "co2".
  void set_gas(const std::string& name, double ratio) const {
    if (!(ratio >= 0 && std::isfinite(ratio)))
      fail("set_gas: \"", name, "\" is ", ratio, ". Give a ratio that is finite and not negative.");
    m_solver.set_gas(name, {{}, static_cast<Real>(ratio)}, nullptr);
  }
  /// Gives a gas its moles for each mole of dry air as a field on centres, which each `solve` reads
  /// anew.
  void set_gas(const std::string& name, const Scalars& ratio) const {
    if (ratio.space().without_mask() != pressure.space().without_mask())
      fail("set_gas: \"", name, "\" must be on the centres of the radiation's own space.");
    m_solver.set_gas(name, {device_view(ratio), 0}, std::make_shared<Scalars>(ratio));
  }

  /// Sets `fluxes`. Where cover is partial, each g-point sees a subcolumn of its own, with
  /// maximum-random overlap. Those depend on the seed and the column, and not on the ranks.
  void solve(std::uint64_t seed = 0) const {
    m_solver.solve(
        {device_view(pressure), device_view(temperature), device_view(face_pressure),
         device_view(face_temperature), device_view(clouds), device_view(boundary),
         device_view(m_is_active), device_view(fluxes), pressure.space().first_element()},
        seed);
  }

  Scalars pressure;     ///< The pressure on centres, in Pa.
  Scalars temperature;  ///< The temperature on centres, in K.
  /// The pressure on faces, in Pa. Its differences give the cells their mass.
  Scalars face_pressure;
  Scalars face_temperature;               ///< The temperature on faces, in K.
  Field<CloudLayer<Real>, Space> clouds;  ///< Each cell's cloud.
  /// Each column's ground and sun.
  Field<RadiativeBoundary<Real>, typename Space::Horizontal> boundary;
  Field<RadiativeFluxes<Real>, Space> fluxes;  ///< The result of `solve`, on faces.

 private:
  Field<Real, typename Space::Horizontal> m_is_active;
  physics_detail::RadiationSolver<Real> m_solver;
};

}  // namespace gnomon
