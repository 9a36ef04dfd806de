// Shallow water, stepped by a program of one's own: a Rossby-Haurwitz wave with a dye that fades.
#include <gnomon/models/shallow_water.hpp>
#include <iostream>

using namespace gnomon;

constexpr double lifetime = 10 * 86400.0;

void add_dye(shallow_water::Setup& setup, driver::ParameterReader&) {
  setup.tracers.push_back({"dye", [](const LonLat<double>& p) { return (90 + p.lat) / 180; }});
  const auto fade = [](const shallow_water::State<double>& rate,
                       const shallow_water::Fields<double>& now, double) {
    const auto& dye = now.tracer("dye");
    rate.tracer("dye") -= dye / lifetime;
  };
  setup.forcings.emplace_back(fade);
}

// The mean share of the dye at each place, and the count of steps, go through checkpoints.
auto make_observer(const shallow_water::Fields<double>& start, Carried& carried) {
  const auto mean = make_field(start.h.space(), 0, "mean_dye");
  carried.add(mean);
  int& steps = carried.value("steps", 0);
  return [mean, &steps](const auto&, const shallow_water::Fields<double>& now, double) {
    mean += (now.tracer("dye") / now.h - mean) / ++steps;
  };
}

void add_observer(shallow_water::Setup& setup, driver::ParameterReader&) {
  setup.forcings.emplace_back(make_observer);
}

int main() try {
  const Runtime runtime;
  const auto dyed = shallow_water::case_named("RossbyHaurwitz").extended("DyedWave", add_dye);
  const auto observed = dyed.extended("ObservedWave", add_observer);
  const auto model = driver::make_model(shallow_water::definition({observed}), observed.defaults);

  const auto h = model->field("h").as<shallow_water::Scalars<double>>();
  h += 100;
  model->make_continuous();

  const auto dye = model->field("h_dye").as<shallow_water::Scalars<double>>();
  const double dt = 300, before = sum(dye);
  constexpr int steps = 288;
  for (int step = 0; step < steps; ++step) model->step(step * dt, dt);
  model->write("dyed_wave.hdf5", {steps * dt});

  // The flow keeps the dye, so only the forcing's forward steps change its total.
  const double left = sum(dye) / before;
  if (runtime.comm().is_root()) std::cout << "dye left: " << left << '\n';
  return std::abs(left / std::pow(1 - dt / lifetime, steps) - 1) < 1e-12 ? 0 : 1;
} catch (const std::exception& error) {
  report_error(error.what());
  return 1;
}
