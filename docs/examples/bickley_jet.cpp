// Bickley's jet, u = sech² y, in shallow water on a periodic plane. It is unstable: a small wave
// grows on it until it rolls up into vortices, which stir a dye. Draw the result with
// `gnomon plot bickley_jet.hdf5 --field dye`.
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

int main() try {
  const Runtime runtime;
  const Rectangle mesh(Interval::periodic(-math::pi, math::pi, 8),
                       Interval::periodic(-2 * math::pi, 2 * math::pi, 16));
  const SpectralSpace<double, 4, Rectangle> plane(mesh, runtime.comm());
  // Hyperdiffusion also wears the jet down, at 16 times its coefficient on the axis.
  constexpr double gravity = 25, hyperdiffusion = 1e-5, dt = 0.025;

  const auto x = member<0>(coordinates(plane));
  const auto y = member<1>(coordinates(plane));
  // The wave turns about the jet's axis.
  const auto streamfunction = 1e-3 * cos(x) / square(cosh(y));
  const auto wind =
      as_vector<basis::UV>(1 / square(cosh(y)), 0) + curl(as_vector<basis::W>(streamfunction));
  const auto state =
      tie(make_field(plane, 1, "h"), materialize(wind, "u"), materialize(sin(y / 2), "dye"));
  dss(state);

  using State = std::decay_t<decltype(state)>;
  const auto spread = tie(similar(get<1>(state)), similar(get<2>(state)));
  Equations<State> equations;
  equations.tendency = [&](const State& rate, const State& now, double) {
    const auto& [h, u, dye] = now;
    assign_dss(spread, hyperdiffusion * laplacian(tie(u, dye)));
    assign(rate, -weak_div(h * u),
           cross(u, curl(u)) - grad(gravity * h + 0.5 * norm_sqr(u)) - laplacian(get<0>(spread)),
           -dot(u, grad(dye)) - laplacian(get<1>(spread)));
  };
  equations.dss = [](const State& now, double) { dss(now); };
  const TimeStepper stepper(Scheme::ssp33, equations, state);

  const auto& [h, u, dye] = state;
  const double mass = sum(h);
  stepper.advance(state, 0, 15, dt);
  const double early = norm_l2(member<1>(u));
  stepper.advance(state, 15, 25, dt);
  const double growth = std::log(norm_l2(member<1>(u)) / early) / 10;
  stepper.advance(state, 25, 40, dt);
  write_state("bickley_jet.hdf5", state, {40});

  const double drift = sum(h) / mass - 1;
  if (runtime.comm().is_root()) std::cout << "growth: " << growth << ", drift: " << drift << '\n';
  // Rayleigh's equation gives 0.159 for the sinuous mode of wavenumber 1.
  return std::abs(growth / 0.159 - 1) < 0.03 && std::abs(drift) < 1e-13 ? 0 : 1;
} catch (const std::exception& error) {
  report_error(error.what());
  return 1;
}
