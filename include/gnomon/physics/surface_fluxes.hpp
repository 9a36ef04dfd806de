// Fluxes from the surface as SurfaceFluxes.jl has them: Businger's functions, and over the sea the
// roughness of COARE 3 (Fairall and others, 2003, J. Climate 16, 571).
#pragma once

#include <gnomon/physics/surface_layer.hpp>

namespace gnomon {

/// Whether the roughness lengths are the constants', or follow the wind as a sea's do.
enum class Roughness {
  fixed,  ///< The lengths are those of the constants.
  coare,  ///< The lengths are the `coare_roughness` of the friction velocity.
};

/// COARE's roughness lengths, for momentum and for heat, at a friction velocity.
template <class T>
GNOMON_INLINE Array<T, 2> coare_roughness(T friction, T gravity,
                                          const SurfaceFluxConstants<T>& c = {}) {
  const T viscosity = T(1.5e-5);
  // The neutral wind at 10 m over a roughness of 0.1 mm.
  const T wind = friction / c.similarity.von_karman * T(11.512925464970229);
  const T share = math::min(
      math::max((wind - c.least_charnock_wind) / (c.greatest_charnock_wind - c.least_charnock_wind),
                0),
      1);
  const T charnock = c.least_charnock + share * (c.greatest_charnock - c.least_charnock);
  const T momentum = T(0.11) * viscosity / friction + charnock * friction * friction / gravity;
  return {{momentum,
           math::min(T(5.5e-5) * math::pow(momentum * friction / viscosity, T(-0.6)), T(1.1e-4))}};
}

/// The air at the height `z` over a surface, and that surface.
template <class T>
struct SurfaceLayer {
  T z;                    ///< The air's height over the surface, in metres.
  T density;              ///< The air's density, in kg/m^3.
  T temperature;          ///< The air's temperature, in K.
  T water;                ///< The total water's share of the air's mass.
  T vapour;               ///< The air's specific humidity.
  T speed;                ///< The speed of the wind, in m/s.
  T surface_temperature;  ///< The surface's temperature, in K.
  T surface_vapour;       ///< The specific humidity at the surface.
};

/// The upward fluxes from a surface into the air.
template <class T>
struct TurbulentFluxes {
  /// The flux of sensible heat, in W/m^2. It includes the heat of the vapour, so the whole flux of
  /// enthalpy is this plus `evaporation` times the latent heat at the triple point.
  T sensible;
  T evaporation;        ///< The flux of vapour, in kg/(m^2 s).
  T friction_velocity;  ///< The friction velocity u_*, in m/s.
  T drag;               ///< The stress for each unit of wind, in kg/(m^2 s).
  GNOMON_MEMBERS(sensible, evaporation, friction_velocity, drag)
};

/// The TurbulentFluxes at one point, by Monin-Obukhov similarity. It fails where the air is not
/// finite, or lies within a roughness length.
template <class T>
GNOMON_INLINE Attempt<TurbulentFluxes<T>> turbulent_fluxes(const Thermodynamics<T>& air,
                                                           const SurfaceLayer<T>& layer,
                                                           Roughness roughness,
                                                           const SurfaceFluxConstants<T>& c = {}) {
  const T wet = layer.surface_vapour, speed = math::max(layer.speed, c.similarity.minimum_speed);
  const T gas = air.gas_constant(layer.water, layer.vapour),
          surface_gas = air.gas_constant(wet, wet);
  const T volume = gas * layer.temperature,
          surface_volume = surface_gas * layer.surface_temperature;
  const T log_pressure = math::log(layer.density * volume / T(1e5)),
          rise = 2 * air.gravity * layer.z / (volume + surface_volume);
  const T density = layer.density * volume / surface_volume * math::exp(rise);
  // Of the virtual potential temperatures of the surface and of the air.
  const T ratio = surface_volume / volume *
                  math::exp(log_pressure * gas / (air.cv(layer.water, layer.vapour) + gas) -
                            (log_pressure + rise) * surface_gas / (air.cv(wet, wet) + surface_gas));
  const T richardson = air.gravity * layer.z * (1 - ratio) / (speed * speed);

  // The friction velocity depends on the roughness only through a logarithm, so this soon settles.
  Array<T, 2> lengths{{c.similarity.momentum_roughness, c.similarity.heat_roughness}};
  Attempt<TransferCoefficients<T>> found{};
  T friction = T(0.035) * speed;
  for (int round = 0; round < (roughness == Roughness::coare ? 5 : 1); ++round) {
    if (roughness == Roughness::coare) {
      lengths = coare_roughness(friction, air.gravity, c);
      lengths[0] = math::min(lengths[0], layer.z / 10);
      lengths[1] = math::min(lengths[1], layer.z / 10);
    }
    found = SimilarityTheory{}(richardson, layer.z, lengths[0], lengths[1], c.similarity);
    friction = speed * math::sqrt(found.value.momentum);
  }
  const T conductance = density * speed * found.value.heat,
          evaporation = conductance * (wet - layer.vapour);
  const T sensible = conductance * (air.dry_cp() * (layer.surface_temperature - layer.temperature) -
                                    air.gravity * layer.z) +
                     evaporation * (air.vapour_cv + air.vapour_gas) *
                         (layer.surface_temperature - air.triple_temperature);
  return {{sensible, evaporation, friction, density * speed * found.value.momentum}, found.status};
}

namespace physics_detail {

struct FluxFromSurface {
  Roughness roughness;

  template <class T>
  GNOMON_INLINE Attempt<Amounts<T>> operator()(const Thermodynamics<T>& air,
                                               const AirState<T>& state, const Amounts<T>& specific,
                                               T density, T z, T ground, T temperature,
                                               const SurfaceFluxConstants<T>& c) const {
    const T east = specific[amount::east], north = specific[amount::north];
    const T wet =
        state.vapour + c.wetness * (air.saturation_vapour(temperature, density) - state.vapour);
    const Attempt<TurbulentFluxes<T>> found =
        turbulent_fluxes(air,
                         SurfaceLayer<T>{z, density, state.temperature, specific[amount::water],
                                         state.vapour, math::hypot(east, north), temperature, wet},
                         roughness, c);
    const TurbulentFluxes<T>& up = found.value;
    return {{{up.sensible + up.evaporation * (air.latent_heat + air.gravity * ground),
              up.evaporation, -up.drag * east, -up.drag * north}},
            found.status};
  }
};

}  // namespace physics_detail

/// Sets the surface fluxes by `turbulent_fluxes`, in the place of MoninObukhov. Where the air is
/// not finite it warns, once in a step.
template <class Space>
class SurfaceFluxes {
 public:
  /// Makes the scheme for a space. It is collective, and throws if a lowest centre lies within a
  /// roughness length. Any `handler` takes its warnings.
  explicit SurfaceFluxes(const Space& space, Roughness roughness = Roughness::fixed,
                         const SurfaceFluxConstants<>& constants = {},
                         const failure::Handler& handler = {})
      : m_roughness(roughness),
        m_constants(constants),
        m_warn(space.horizontal(), "surface fluxes", handler) {
    physics_detail::check_surface_layer("SurfaceFluxes", space, constants.similarity);
  }

  /// Sets the sources' `surface_flux`.
  void add_sources(const ColumnSources<Space>& sources, const AirColumns<Space>& air) const {
    assign(sources.surface_flux,
           on_failure(m_warn, pointwise(physics_detail::FluxFromSurface{m_roughness}, air.constants,
                                        lowest(air.state), lowest(air.specific),
                                        lowest(air.density), air.lowest_height(), air.ground(),
                                        air.surface_temperature, m_constants)));
  }

 private:
  Roughness m_roughness;
  SurfaceFluxConstants<> m_constants;
  failure::Warn<typename Space::Horizontal> m_warn;
};

}  // namespace gnomon
