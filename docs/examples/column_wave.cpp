// A standing sound wave between two walls, for one period, by leapfrog steps.
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const auto pipe = column_space<double>(Levels(0, math::pi, 50));
  const auto p = materialize(cos(height(pipe)), "p");
  const auto w = make_field(pipe.faces(), WVector<double>{}, "w");

  const auto force = -grad_c2f(p, bottom(SetGradient(0)), top(SetGradient(0)));
  const double dt = 2 * math::pi / 200;
  for (int step = 0; step < 200; ++step) {
    w += dt / 2 * force;
    p -= dt * div_f2c(w);
    w += dt / 2 * force;
  }

  // The phase lags by 2 pi (dz^2 - dt^2) / 24, which is 8e-4.
  const double error = norm_linf(p - cos(height(pipe))) + norm_linf(w);
  std::cout << "error: " << error << '\n';
  return error < 1e-3 ? 0 : 1;
}
