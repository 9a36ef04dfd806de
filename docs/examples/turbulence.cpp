// Oceananigans's example of two-dimensional turbulence: noise that decays into vortices.
#include <gnomon/gnomon.hpp>
#include <gnomon/physics/ocean.hpp>
#include <iostream>
using namespace gnomon;

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const GridAxis side = GridAxis::periodic(0, 2 * math::pi, 128);
  const RectilinearGrid<double> grid(side, GridAxis::flat(), side, runtime.comm());
  const auto u = make_velocity(grid);
  fill_with_noise(get<0>(u), 1);
  fill_with_noise(get<2>(u), 2);
  u *= 0.5;
  Equations<decltype(u)> equations;
  equations.tendency = [](const auto& rate, const auto& y) {
    const auto fluxes = tuple_of(advective_fluxes(Upwind<5>{}, y), scalar_diffusivity(1e-5));
    assign(rate, momentum_tendency(fluxes, y));
  };
  equations.constrain = PressureProjection(grid);
  equations.constrain(u, 0);
  TimeStepper(Scheme::wray3, equations, u).advance(u, 0, 50, courant_step(u, 0.7, 0.5));
  std::cout << "mean kinetic energy: " << mean(kinetic_energy(u)) << '\n';
}
