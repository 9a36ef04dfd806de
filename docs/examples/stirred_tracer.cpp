// A tracer in a closed tank, stirred by one overturning cell and mixed by three closures. Centred
// advection and the implicit midpoint rule both keep its variance, so all that goes is dissipated.
#include <cstdio>
#include <gnomon/gnomon.hpp>

using namespace gnomon;

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const RectilinearGrid<double> tank(GridAxis::bounded(0, 1, 24), GridAxis::flat(),
                                     GridAxis::bounded(0, 1, 24, Stretching::exponential(1)));
  const auto psi = make_field(tank.at(loc::fcf), [](auto p) {
    return std::sin(math::pi * p.x) * std::sin(math::pi * p.z) / math::pi;
  });
  const auto velocity = make_velocity(tank);
  const auto& [u, v, w] = velocity;
  assign(tie(u, w), -ddz(psi), ddx(psi));

  const auto viscosity = materialize(eddy_viscosity(velocity));
  const auto closure =
      std::tuple(scalar_diffusivity<Mixing::vertical>(1e-3),
                 scalar_diffusivity<Mixing::horizontal>(2e-3), scalar_diffusivity(viscosity));

  const auto c = make_field(
      tank, [](auto p) { return std::tanh(10 * (p.z - 0.5)); }, "c");
  const auto middle = copy(c), rate = similar(c);
  const auto advection = -ddx(u * middle) - ddz(w * middle);
  const double dt = 0.005, at_start = sum(square(c));
  double dissipated = 0, imbalance = 0;
  std::printf("%6s %12s %12s %12s\n", "time", "variance", "dissipated", "imbalance");
  for (int step = 1; step <= 100; ++step) {
    for (int iteration = 0; iteration < 12; ++iteration) {
      assign(rate, advection + tracer_tendency(closure, middle));
      assign(middle, c + dt / 2 * rate);
    }
    c += dt * rate;
    dissipated += dt * sum(variance_dissipation(closure, middle));
    if (step % 20 != 0) continue;
    const double variance = sum(square(c));
    imbalance = variance + dissipated - at_start;
    std::printf("%6.2f %12.8f %12.8f %12.1e\n", step * dt, variance, dissipated, imbalance);
  }
  return dissipated > 0 && std::abs(imbalance) < 1e-13 ? 0 : 1;
}
