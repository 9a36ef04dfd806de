// A case's fields at its start, before DSS.
#pragma once

#include "grid.hpp"

namespace gnomon::atmosphere {

template <class T>
State<T> initial_state(const Setup& setup, const Grid<T>& grid) {
  const Columns<T>& space = grid.space;
  const Thermodynamics<>& constants = setup.constants().air;
  const auto density = [&](const Air& air) {
    return air.pressure / (constants.gas_constant(air.water, air.water) * air.temperature);
  };
  const auto per_volume = [&](const std::string& name,
                              const std::function<double(const Air&, const Position&)>& specific) {
    return scalars_from(
        space,
        [&](const Position& p) {
          const Air air = setup.initial(p);
          return density(air) * specific(air, p);
        },
        name);
  };
  const auto energy = [&](const Air& air, const Position& p) {
    return constants.internal_energy(air.temperature, air.water, air.water) +
           (air.u * air.u + air.v * air.v + air.w * air.w) / 2 + constants.gravity * p.z;
  };

  const auto u = make_field(
      space,
      [&](const XYZPoint<double>& p) {
        const Air air = setup.initial(position_of(p));
        return UVVector<double>{{air.u, setup.domain == Domain::slice ? 0 : air.v}};
      },
      "u");
  const auto w = make_field(
      space.faces(),
      [&](const XYZPoint<double>& p) { return WVector<double>{{setup.initial(position_of(p)).w}}; },
      "w");
  // The case gives the horizontal wind, and the state holds that along the level.
  if (grid.has_terrain)
    assign(u, u + depth_under_lid(space) * grid.tilt * interp_f2c(w.component(0)));

  std::vector<std::string> names = {"rho_water", "rho_rain", "rho_snow", "rho_cloud_water",
                                    "rho_cloud_ice"};
  names.resize(first_passive_tracer(setup));
  for (const Tracer& tracer : setup.tracers) names.push_back("rho_" + tracer.name);
  const Tracers<T> tracers(space, names, "tracers");
  const std::size_t passive = first_passive_tracer(setup);
  for (std::size_t k = 0; k < names.size(); ++k) {
    assign(tracers[k], per_volume(names[k], [&](const Air& air, const Position& p) {
             if (k >= passive) return setup.tracers[k - passive].initial(p);
             return k == all_water ? air.water : 0;
           }));
  }
  return {per_volume("rho", [](const Air&, const Position&) { return 1.0; }),
          per_volume("rho_e", energy), u, w, tracers};
}

}  // namespace gnomon::atmosphere
