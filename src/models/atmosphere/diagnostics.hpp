// What every run of the atmosphere can write as diagnostics, all on centres.
#pragma once

#include "dynamics.hpp"
#include "models/driver/filled_when_asked.hpp"

namespace gnomon::atmosphere {

/// A wind as files show it: in a slice, without the component that is always 0.
template <class T>
AnyField shown_wind(const Setup& setup, const Winds<T>& u) {
  if (setup.domain != Domain::slice) return u;
  return Field<UVector<T>, Columns<T>>(u.space(), u.component(0).view(), u.name());
}

template <class T>
auto dry_temperature(const State<T>& y, const Flow<T>& flow) {
  return flow.pressure() / (flow.constants.dry_gas * y.rho);
}

/// dv/dx - du/dy at a fixed height. Along a level of the slope s, the curl also has s x du/dz.
template <class T>
void find_vorticity(const Scalars<T>& result, const Winds<T>& wind, const Grid<T>& grid,
                    const HorizontalTerms<T>& horizontal) {
  horizontal.vorticity(result, wind);
  if (!grid.has_terrain || grid.space.level_count() < 2) return;
  // In an end cell both parts of the ratio are halved, which leaves a one-sided difference.
  const auto change = [](const auto& x) { return interp_f2c(ddz_on_faces(x)); };
  const auto tilted = grid.tilt.component(0) * change(wind.component(1)) -
                      grid.tilt.component(1) * change(wind.component(0));
  assign(result, result - depth_under_lid(grid.space) * tilted / change(height(grid.space)));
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
    model.add_diagnostic("temperature", "K", temperature);
    model.add_diagnostic("theta", "K", temperature * inverse_exner);
  };
  model.add_diagnostic("rho", "kg m-3", y.rho);
  model.add_diagnostic("pressure", "Pa", flow.pressure());
  flow.is_moist ? add_temperatures(flow.moist_air().component(0))
                : add_temperatures(dry_temperature(y, flow));
  model.add_diagnostic("u", "m s-1", shown_wind(setup, flow.wind(y)));
  model.add_diagnostic("w", "m s-1", interp_f2c(y.w.component(0)));
  model.add_diagnostic("height", "m", height(y.rho.space()));
  if (setup.domain == Domain::sphere || setup.domain == Domain::box) {
    model.add_diagnostic(
        "vorticity", "s-1",
        driver::filled_when_asked(y.rho.space(), "vorticity",
                                  [&dynamics, grid, u = flow.wind(y)](const Scalars<T>& x) {
                                    find_vorticity(x, u, grid, *dynamics.horizontal());
                                  }));
  }
  for (const Scalars<T>& tracer : y.tracers)
    model.add_diagnostic(tracer.name().substr(std::string("rho_").size()), "1", tracer / y.rho);
}

}  // namespace gnomon::atmosphere
