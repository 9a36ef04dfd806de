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
        scalar_diffusivity<Mixing::vertical>(setup.vertical_viscosity, setup.vertical_diffusivity)));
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
                       const EddyMixing<T>& mixing) {
  const Shown<T> shown{setup, now, mixing};
  const RectilinearGrid<T>& grid = now.solid.space();
  const auto add = [&](const std::string& name, const std::string& units,
                       const std::function<void(const Scalars<T>&)>& fill) {
    model.add_diagnostic(name, units, driver::filled_when_asked(grid, name, fill)).is_replaceable =
        true;
  };
  const auto add_shown = [&](const char* name, const char* units,
                             void (Shown<T>::*fill)(const Scalars<T>&) const) {
    add(name, units, [shown, fill](const Scalars<T>& x) { (shown.*fill)(x); });
  };

  add_shown("kinetic_energy", "m2 s-2", &Shown<T>::energy);
  add_shown("dissipation", "m2 s-3", &Shown<T>::dissipation);
  add_shown("divergence", "s-1", &Shown<T>::divergence);
  add_shown("fluid", "1", &Shown<T>::fluid);
  add("turbulent_kinetic_energy", "m2 s-2", [&now, shown](const Scalars<T>& x) {
    assign(x, turbulent_kinetic_energy(now.velocity(), shown.mean_flow()) * now.solid.fluid());
  });
  add("shear_production", "m2 s-3", [&now, shown](const Scalars<T>& x) {
    assign(x, shear_production<dir::z>(now.velocity(), shown.mean_flow()) * now.solid.fluid());
  });
  // About the flat direction if there is one, and else about z.
  add("vorticity", "s-1", [&now](const Scalars<T>& x) {
    const auto curl = at(loc::ccc, vorticity(now.velocity()));
    const auto is_flat = [&](int d) { return x.space().axis(d).is_flat(); };
    const int about =
        is_flat(dir::z) ? dir::z : (is_flat(dir::y) ? dir::y : (is_flat(dir::x) ? dir::x : dir::z));
    assign(x, (int{about == dir::x} * get<0>(curl) + int{about == dir::y} * get<1>(curl) +
               int{about == dir::z} * get<2>(curl)) *
                  now.solid.fluid());
  });
  if (const auto& eddy = mixing.viscosity().eddy)
    model.add_diagnostic("eddy_viscosity", "m2 s-1", *eddy);
  for (std::size_t k = 0; k < now.tracers.size(); ++k) {
    add(setup.tracers[k].name + "_variance_dissipation", "(" + setup.tracers[k].units + ")2 s-1",
        [shown, k](const Scalars<T>& x) {
          assign(x, variance_dissipation(shown.closure(shown.mixing.diffusivity(k)),
                                         shown.now.tracers[k]));
        });
  }
  if (!now.buoyancy) return;
  model.add_diagnostic("buoyancy", "m s-2", *now.buoyancy);
  add_shown("buoyancy_production", "m2 s-3", &Shown<T>::production);
  model.add_diagnostic("available_potential_energy", "m2 s-2", [&now]() -> AnyField {
    return reference_state(*now.buoyancy, now.solid).available_energy;
  });
  model.add_diagnostic("mixed_layer_depth", "m", [&now, threshold = setup.mixed_layer_threshold] {
    return mixed_layer_depth(*now.buoyancy, threshold, now.solid);
  });
}

template <class T>
Report flow_results(const Setup& setup, const Fields<T>& now, const EddyMixing<T>& mixing, const Scalars<T>& spare) {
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
                                const EddyMixing<MODEL_REAL>&);
template Report flow_results(const Setup&, const Fields<MODEL_REAL>&, const EddyMixing<MODEL_REAL>&,
                             const Scalars<MODEL_REAL>&);

}  // namespace gnomon::ocean
