// A case's fields at its start, before DSS.
#pragma once

#include "state.hpp"

namespace gnomon::atmosphere {

template <class Space>
State<Space> initial_state(const TestCase& test, const Space& space) {
  const Thermodynamics<>& constants = test.constants;
  const auto density = [&](const Air& air) {
    return air.pressure / (constants.gas_constant(air.water, air.water) * air.temperature);
  };
  const auto per_volume = [&](const std::string& name,
                              const std::function<double(const Air&, const Place&)>& specific) {
    return scalars_from(
        space,
        [&](const Place& p) {
          const Air air = test.initial(p);
          return density(air) * specific(air, p);
        },
        name);
  };
  const auto energy = [&](const Air& air, const Place& p) {
    return constants.internal_energy(air.temperature, air.water, air.water) +
           (air.u * air.u + air.v * air.v + air.w * air.w) / 2 + constants.gravity * p.z;
  };

  const Winds<Space> u(space, "u");
  const Updraughts<Space> w(space.faces(), "w");
  for (int k = 0; k < u.component_count; ++k) {
    assign(u.component(k), scalars_from(space, [&](const Place& p) {
             return k == 0 ? test.initial(p).u : test.initial(p).v;
           }));
  }
  assign(w.component(0),
         scalars_from(space.faces(), [&](const Place& p) { return test.initial(p).w; }));

  std::vector<Scalars<Space>> tracers;
  if (test.is_moist()) {
    tracers = {per_volume("rho_water", [](const Air& air, const Place&) { return air.water; }),
               zeros<Scalars<Space>>(space, "rho_rain")};
  }
  for (int k = 0; k < test.tracer_count; ++k) {
    tracers.push_back(per_volume(concatenate("rho_tracer_", k),
                                 [&](const Air&, const Place& p) { return test.tracer(p, k); }));
  }
  return {per_volume("rho", [](const Air&, const Place&) { return 1.0; }),
          per_volume("rho_e", energy), u, w, tracers};
}

}  // namespace gnomon::atmosphere
