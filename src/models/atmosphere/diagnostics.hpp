// What every run of the atmosphere can write as diagnostics, on centres or on the ground.
#pragma once

#include "dynamics.hpp"
#include "ground_pressure.hpp"
#include "models/driver/filled_when_asked.hpp"
#include "standard_diagnostic.hpp"

namespace gnomon::atmosphere {

/// A wind as files show it: in a slice, without the component that is always 0.
template <class T>
AnyField shown_wind(const Setup& setup, const Winds<T>& u) {
  if (setup.domain != Domain::slice) return u;
  return Field<UVector<T>, Columns<T>>(u.space(), u.component(0).view(), u.name());
}

/// Turns da/dx + `sign` db/dy along the levels into the same at a fixed height. Along a level of
/// the slope s, a derivative also has s d/dz.
template <class T>
void take_to_fixed_height(const Scalars<T>& result, const Scalars<T>& a, double sign,
                          const Scalars<T>& b, const Grid<T>& grid) {
  if (!grid.has_terrain || grid.space.level_count() < 2) return;
  // In an end cell both parts of the ratio are halved, which leaves a one-sided difference.
  const auto change = [](const auto& x) { return interp_f2c(ddz_on_faces(x)); };
  const auto tilted =
      grid.tilt.component(0) * change(a) + sign * grid.tilt.component(1) * change(b);
  assign(result, result - depth_under_lid(grid.space) * tilted / change(height(grid.space)));
}

template <class T>
void add_wind_derivatives(Model& model, Domain domain, const Grid<T>& grid, const Winds<T>& u,
                          const HorizontalTerms<T>& horizontal) {
  const auto find_divergence = [&horizontal, grid, u](const Scalars<T>& x) {
    horizontal.divergence(x, u);
    take_to_fixed_height(x, u.component(0), 1, u.component(1), grid);
  };
  add_standard(model, "divergence", "divergence_of_wind", "s-1",
               driver::filled_when_asked(grid.space, "divergence", find_divergence));
  if (domain == Domain::slice) return;
  const auto find_vorticity = [&horizontal, grid, u](const Scalars<T>& x) {
    horizontal.vorticity(x, u);
    take_to_fixed_height(x, u.component(1), -1, u.component(0), grid);
  };
  model
      .add_diagnostic("vorticity", "s-1",
                      driver::filled_when_asked(grid.space, "vorticity", find_vorticity))
      .standard_names = {"atmosphere_upward_relative_vorticity"};
}

template <class T>
void add_ground_pressures(Model& model, const State<T>& y, const Flow<T>& flow) {
  const Thermodynamics<>& air = flow.constants;
  const Columns<T>& space = y.rho.space();
  const auto next = [k = std::min(1, space.level_count() - 1)](const auto& x) {
    return on_horizontal(level(x, k));
  };
  const auto ground = lowest(height(space.faces()));
  const auto scale = flow.pressure() / (air.gravity * y.rho);
  const auto surface =
      pointwise(SurfacePressure{}, lowest(flow.pressure()), lowest(height(space)) - ground,
                next(height(space)) - ground, lowest(scale), next(scale));
  add_standard(model, "surface_pressure", "surface_air_pressure", "Pa", surface);
  add_standard(model, "sea_level_pressure", "air_pressure_at_mean_sea_level", "Pa",
               pointwise(SeaLevelPressure{}, air.dry_gas, air.gravity, ground, surface,
                         lowest(flow.pressure()), lowest(flow.dry_temperature(y))));
}

struct RelativeHumidity {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE T operator()(const Thermodynamics<T>& air, const AirState<T>& state,
                             T density) const {
    return state.vapour / air.saturation_vapour(state.temperature, density);
  }
};

template <class T>
void add_humidities(Model& model, const State<T>& y, const Flow<T>& flow) {
  const Scalars<T> vapour = flow.moist_air().component(2);
  add_standard(model, "specific_humidity", "specific_humidity", "1", vapour);
  add_standard(model, "relative_humidity", "relative_humidity", "1",
               pointwise(RelativeHumidity{}, flow.constants, flow.moist_air(), y.rho));
  const auto add_cloud = [&](const auto& liquid) {
    add_standard(model, "cloud_water", "mass_fraction_of_cloud_liquid_water_in_air", "1", liquid);
  };
  const auto condensed = (y.tracers[all_water] - y.tracers[rain]) / y.rho - vapour;
  if (flow.phases == Phases::warm) add_cloud(max(condensed, 0));
  if (flow.phases == Phases::mixed) add_cloud(max(condensed - flow.frozen_cloud(), 0));
  if (flow.phases == Phases::prognostic) add_cloud(y.tracers[cloud_water] / y.rho);
  if (flow.phases != Phases::warm)
    add_standard(model, "cloud_ice", "mass_fraction_of_cloud_ice_in_air", "1", flow.frozen_cloud());
  const auto add_integral = [&](const char* name, const char* standard_name, const auto& density) {
    const auto integrate = [density](const Field<T, Surface<T>>& x) {
      column_integral(x, density);
    };
    add_standard(model, name, standard_name, "kg m-2",
                 driver::filled_when_asked(y.rho.space().horizontal(), name, integrate));
  };
  add_integral("column_water", "atmosphere_mass_content_of_water", y.tracers[all_water]);
  add_integral("precipitable_water", "atmosphere_mass_content_of_water_vapor", y.rho * vapour);
}

/// They refer to `dynamics`, whose flow must be that of `y` when they are asked for.
template <class T>
void add_diagnostics(Model& model, const Setup& setup, const Grid<T>& grid, const State<T>& y,
                     const Dynamics<T>& dynamics) {
  const Flow<T>& flow = dynamics.flow();
  const Thermodynamics<>& air = flow.constants;
  const auto inverse_exner =
      pow(setup.constants().reference_pressure / flow.pressure(), air.dry_gas / air.dry_cp());
  const auto add_temperatures = [&](const auto& temperature) {
    model.add_diagnostic("temperature", "K", temperature).standard_names = {"air_temperature"};
    model.add_diagnostic("theta", "K", temperature * inverse_exner).standard_names = {
        "air_potential_temperature"};
  };
  model.add_diagnostic("rho", "kg m-3", y.rho).standard_names = {"air_density"};
  model.add_diagnostic("pressure", "Pa", flow.pressure()).standard_names = {"air_pressure"};
  flow.is_moist ? add_temperatures(flow.moist_air().component(0))
                : add_temperatures(flow.dry_temperature(y));
  model.add_diagnostic("u", "m s-1", shown_wind(setup, flow.wind(y))).standard_names = {
      "eastward_wind", "northward_wind"};
  const auto w = interp_f2c(y.w.component(0));
  model.add_diagnostic("w", "m s-1", w).standard_names = {"upward_air_velocity"};
  add_standard(model, "omega", "lagrangian_tendency_of_air_pressure", "Pa s-1",
               -air.gravity * y.rho * w);
  model.add_diagnostic("height", "m", height(y.rho.space()));
  // Gravity is the same at every height.
  add_standard(model, "geopotential_height", "geopotential_height", "m", height(y.rho.space()));
  add_ground_pressures(model, y, flow);
  if (dynamics.horizontal() != nullptr)
    add_wind_derivatives(model, setup.domain, grid, flow.wind(y), *dynamics.horizontal());
  if (flow.is_moist) add_humidities(model, y, flow);
  for (std::size_t k = 0; k < y.tracers.size(); ++k) {
    if (flow.phases == Phases::prognostic && (k == cloud_water || k == cloud_ice)) continue;
    model.add_diagnostic(y.tracers[k].name().substr(std::string("rho_").size()), "1",
                         y.tracers[k] / y.rho);
  }
}

}  // namespace gnomon::atmosphere
