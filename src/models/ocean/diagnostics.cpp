// For the precision MODEL_REAL.
#include "diagnostics.hpp"

#include "models/driver/filled_when_asked.hpp"

namespace gnomon::ocean {

/// The diagnostics that both a file and the last lines of a run show.
template <class T>
struct Shown {
  const Setup& setup;
  const Fields<T>& now;
  const EddyMixing<T>& mixing;

  auto closure(const Diffusivity<T>& own) const {
    return immersed(now.solid, tuple_of(scalar_diffusivity(own),
                                        scalar_diffusivity<Mixing::vertical>(
                                            setup.vertical_viscosity, setup.vertical_diffusivity)));
  }

  /// Along x and y, over the fluid.
  auto mean_flow() const {
    const auto of = [&](const auto& component, auto location) {
      const auto total = average<dir::x, dir::y>(component);
      total /= max(average<dir::x, dir::y>(now.solid.fluid(location)), 1e-30);
      return total;
    };
    return tie(of(now.u, loc::fcc), of(now.v, loc::cfc), of(now.w, loc::ccf));
  }

  void energy(const Scalars<T>& x) const { assign(x, kinetic_energy(now.velocity())); }
  void dissipation(const Scalars<T>& x) const {
    assign(x, kinetic_energy_dissipation(closure(mixing.viscosity()), now.velocity()) *
                  now.solid.fluid());
  }
  void production(const Scalars<T>& x) const {
    assign(x, buoyancy_production(now.velocity(), *now.buoyancy));
  }
  void divergence(const Scalars<T>& x) const { assign(x, div(now.velocity())); }
  void fluid(const Scalars<T>& x) const { assign(x, now.solid.fluid()); }
};

template <class T>
void offer_diagnostics(Model& model, const Setup& setup, const Fields<T>& now,
                       const EddyMixing<T>& mixing, const Filler<T>& find_pressure) {
  const Shown<T> shown{setup, now, mixing};
  const RectilinearGrid<T>& grid = now.solid.space();
  const auto add = [&](const std::string& name, const std::string& units, const Filler<T>& fill) {
    const auto in_fluid = [&now, fill](const Scalars<T>& x) {
      fill(x);
      if (now.solid.exists()) assign(x, where(now.solid.fluid() > 0, x, NAN));
    };
    model.add_diagnostic(name, units, driver::filled_when_asked(grid, name, in_fluid))
        .is_replaceable = true;
  };
  const auto add_stored = [&](const std::string& name, const std::string& units,
                              const Scalars<T>& field) {
    if (!now.solid.exists()) return void(model.add_diagnostic(name, units, field));
    add(name, units, [field](const Scalars<T>& x) { assign(x, field); });
  };
  const auto add_shown = [&](const char* name, const char* units,
                             void (Shown<T>::*fill)(const Scalars<T>&) const) {
    add(name, units, [shown, fill](const Scalars<T>& x) { (shown.*fill)(x); });
  };

  for (std::size_t k = 0; k < now.tracers.size(); ++k)
    add_stored(setup.tracers[k].name, setup.tracers[k].units, now.tracers[k]);
  add("u_centre", "m s-1", [&now](const Scalars<T>& x) { assign(x, at(loc::ccc, now.u)); });
  add("v_centre", "m s-1", [&now](const Scalars<T>& x) { assign(x, at(loc::ccc, now.v)); });
  add("w_centre", "m s-1", [&now](const Scalars<T>& x) { assign(x, at(loc::ccc, now.w)); });
  add("pressure", "m2 s-2", find_pressure);
  add_shown("kinetic_energy", "m2 s-2", &Shown<T>::energy);
  add_shown("dissipation", "m2 s-3", &Shown<T>::dissipation);
  add_shown("divergence", "s-1", &Shown<T>::divergence);
  model.add_diagnostic(
      "fluid", "1",
      driver::filled_when_asked(grid, "fluid", [shown](const Scalars<T>& x) { shown.fluid(x); }));
  add("turbulent_kinetic_energy", "m2 s-2", [&now, shown](const Scalars<T>& x) {
    assign(x, turbulent_kinetic_energy(now.velocity(), shown.mean_flow()));
  });
  add("shear_production", "m2 s-3", [&now, shown](const Scalars<T>& x) {
    assign(x, shear_production<dir::z>(now.velocity(), shown.mean_flow()));
  });
  // About the flat direction if there is one, and else about z.
  add("vorticity", "s-1", [&now](const Scalars<T>& x) {
    // The solid is at rest, so a free-slip flow would seem to shear along it.
    const auto in_fluid = [&](const auto& curl, auto edges) {
      return at(loc::ccc, where(at(edges, now.solid.fluid()) < 1, 0, curl));
    };
    const auto curl = vorticity(now.velocity());
    const auto is_flat = [&](int d) { return x.space().axis(d).is_flat(); };
    const int about =
        is_flat(dir::z) ? dir::z : (is_flat(dir::y) ? dir::y : (is_flat(dir::x) ? dir::x : dir::z));
    assign(x, int{about == dir::x} * in_fluid(get<0>(curl), loc::cff) +
                  int{about == dir::y} * in_fluid(get<1>(curl), loc::fcf) +
                  int{about == dir::z} * in_fluid(get<2>(curl), loc::ffc));
  });
  if (const auto& eddy = mixing.viscosity().eddy) add_stored("eddy_viscosity", "m2 s-1", *eddy);
  for (std::size_t k = 0; k < now.tracers.size(); ++k) {
    add(setup.tracers[k].name + "_variance_dissipation", "(" + setup.tracers[k].units + ")2 s-1",
        [shown, k](const Scalars<T>& x) {
          assign(x, variance_dissipation(shown.closure(shown.mixing.diffusivity(k)),
                                         shown.now.tracers[k]));
        });
  }
  if (!now.buoyancy) return;
  add_stored("buoyancy", "m s-2", *now.buoyancy);
  add_shown("buoyancy_production", "m2 s-3", &Shown<T>::production);
  add("available_potential_energy", "m2 s-2", [&now](const Scalars<T>& x) {
    assign(x, reference_state(*now.buoyancy, now.solid).available_energy);
  });
  model.add_diagnostic("mixed_layer_depth", "m", [&now, threshold = setup.mixed_layer_threshold] {
    return mixed_layer_depth(*now.buoyancy, threshold, now.solid);
  });
}

template <class T>
Report flow_results(const Setup& setup, const Fields<T>& now, const EddyMixing<T>& mixing,
                    const Scalars<T>& spare) {
  const Shown<T> shown{setup, now, mixing};
  const auto total = [&](void (Shown<T>::*fill)(const Scalars<T>&) const) {
    (shown.*fill)(spare);
    return sum(spare);
  };
  const double volume = total(&Shown<T>::fluid);
  Report lines = {{"mean kinetic energy", shortest_text(total(&Shown<T>::energy) / volume)},
                  {"mean dissipation", shortest_text(total(&Shown<T>::dissipation) / volume)}};
  if (now.buoyancy)
    lines.emplace_back("mean buoyancy production",
                       shortest_text(total(&Shown<T>::production) / volume));
  shown.divergence(spare);
  lines.emplace_back("greatest divergence", shortest_text(norm_linf(spare)));
  return lines;
}

template void offer_diagnostics(Model&, const Setup&, const Fields<MODEL_REAL>&,
                                const EddyMixing<MODEL_REAL>&, const Filler<MODEL_REAL>&);
template Report flow_results(const Setup&, const Fields<MODEL_REAL>&, const EddyMixing<MODEL_REAL>&,
                             const Scalars<MODEL_REAL>&);

}  // namespace gnomon::ocean
