// Boundary-layer diffusion on the sphere. Each column gains just what enters it from the ground.
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const SpectralSpace<float, 4> sphere(CubedSphere(6.37122e6, 2));
  const ExtrudedSpace air(sphere, Levels(0, 5000, 20, Stretching::tanh(100)));
  const auto rho = make_field(
      air, [](auto p) { return 1.2 * std::exp(-p.z / 8000); }, "rho");
  const auto u = make_field(air, UVVector<float>{{10, 0}}, "u");
  const auto heating = make_field(sphere, [](auto p) { return 0.1 - 1e-5 * p.lat * p.lat; });
  const auto s = make_field(air, 0, "s"), ds = similar(s, "ds");

  const auto mixing = 0.0044 * on_horizontal(level(norm(u) * height(air), 0));
  const auto k = materialize(mixing * exp(-pow(height(air.faces()) / 1000, 2)), "K");
  for (int step = 0; step < 60; ++step) {
    const auto flux = -interp_c2f(rho) * k * grad_c2f(s);
    assign(ds, -div_f2c(flux, bottom(SetValue(heating)), top(SetValue(0))) / rho);
    s += 60 * ds;
  }

  const double error = norm_linf(column_integral(rho * s) / (3600 * heating) - 1);
  std::cout << "error: " << error << '\n';
  return error < 1e-5 ? 0 : 1;
}
