// What the column schemes of the last step passed through the ground and the lid.
#pragma once

#include "forms.hpp"
#include "standard_diagnostic.hpp"

namespace gnomon::atmosphere {

struct FluxName {
  const char *name, *standard_name, *units;
  bool needs_water = false;
};

/// In the order of the components of Fluxes.
constexpr FluxName flux_names[] = {
    {"precipitation", "precipitation_flux", "kg m-2 s-1", true},
    {"evaporation", "water_evapotranspiration_flux", "kg m-2 s-1", true},
    {"latent_heat_flux", "surface_upward_latent_heat_flux", "W m-2", true},
    {"sensible_heat_flux", "surface_upward_sensible_heat_flux", "W m-2"},
    {"stress_east", "surface_downward_eastward_stress", "Pa"},
    {"stress_north", "surface_downward_northward_stress", "Pa"},
    {"surface_shortwave_down", "surface_downwelling_shortwave_flux_in_air", "W m-2"},
    {"surface_longwave_down", "surface_downwelling_longwave_flux_in_air", "W m-2"},
    {"surface_longwave_up", "surface_upwelling_longwave_flux_in_air", "W m-2"},
    {"top_shortwave_down", "toa_incoming_shortwave_flux", "W m-2"},
    {"top_longwave_up", "toa_outgoing_longwave_flux", "W m-2"},
    {"surface_shortwave_up", "surface_upwelling_shortwave_flux_in_air", "W m-2"},
    {"top_shortwave_up", "toa_outgoing_shortwave_flux", "W m-2"},
    {"ground_heating", "surface_downward_heat_flux_in_air", "W m-2"}};

template <class T>
using Fluxes = Array<T, int{std::size(flux_names)}>;

struct FindFluxes {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE Fluxes<T> operator()(const Thermodynamics<T>& air, const Amounts<T>& upward,
                                     T gained_water, const BoundaryRadiation<T>& radiation,
                                     T sunlight, T ground_heating, T surface_temperature,
                                     T ground) const {
    const T evaporation = upward[amount::water];
    const T latent = evaporation * air.latent_heat_at(surface_temperature);
    // The water also brings the energy that it had as a liquid on the ground.
    const T of_liquid = air.liquid_energy(surface_temperature) + air.gravity * ground;
    return {{evaporation - gained_water, evaporation, latent,
             upward[amount::energy] - latent - evaporation * of_liquid, -upward[amount::east],
             -upward[amount::north], radiation.surface_shortwave_down,
             radiation.surface_longwave_down, radiation.surface_longwave_up, sunlight,
             radiation.top_longwave_up, radiation.surface_shortwave_up, radiation.top_shortwave_up,
             ground_heating}};
  }
};

template <class T>
class BoundaryFluxes {
 public:
  /// Checkpoints hold them, so that a state has its diagnostics. As with any inflow, a file that
  /// lacks them loses nothing that a step needs.
  BoundaryFluxes(const Surface<T>& surface, Carried& carried)
      : m_values(surface, "inflow through the ends in the last step") {
    set_all(0);
    carried.add(m_values);
  }

  /// Before a restart, whose file may lack them: they are then missing until the next step.
  void forget() const {
    const bool checks = finite_check();
    set_finite_check(false);
    set_all(std::nan(""));
    set_finite_check(checks);
  }

  void take(const ColumnSources<Columns<T>>& sources, const AirColumns<Columns<T>>& air) const {
    assign(m_values, pointwise(FindFluxes{}, air.constants, sources.surface_flux,
                               sources.inflow.component(amount::water) - sources.advected_water,
                               sources.radiation, sources.sunlight, sources.ground_heating,
                               air.surface_temperature, air.ground()));
  }

  void offer_to(Model& model, bool is_moist) const {
    for (int k = 0; k < m_values.component_count; ++k) {
      const FluxName& flux = flux_names[k];
      if (flux.needs_water && !is_moist) continue;
      add_standard(model, flux.name, flux.standard_name, flux.units, m_values.component(k))
          .is_of_last_step = true;
    }
  }

 private:
  void set_all(double value) const {
    for (int k = 0; k < m_values.component_count; ++k) assign(m_values.component(k), value);
  }

  Field<Fluxes<T>, Surface<T>> m_values;
};

}  // namespace gnomon::atmosphere
