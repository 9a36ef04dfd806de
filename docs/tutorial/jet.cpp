// Shallow water on the rotating Earth: a wind in geostrophic balance, which should never change.
#include <gnomon/gnomon.hpp>
#include <iostream>

using namespace gnomon;

int main() try {
  const Runtime runtime;
  constexpr double radius = 6.37122e6, rotation = 7.292e-5, gravity = 9.80616, speed = 40;
  const SpectralSpace<double, 4> sphere(CubedSphere(radius, 8), runtime.comm());

  const auto latitude = radians(member<1>(coordinates(sphere)));
  const double dip = (radius * rotation * speed + speed * speed / 2) / gravity;
  const auto balanced = materialize(3000 - dip * square(sin(latitude)));
  const auto coriolis = materialize(as_vector<basis::W>(2 * rotation * sin(latitude)));
  const auto state = tie(materialize(balanced, "h"),
                         materialize(as_vector<basis::UV>(speed * cos(latitude), 0), "u"));

  const auto tendency = [&](const auto& y) {
    const auto& h = get<0>(y);
    const auto& u = get<1>(y);
    return tie(-weak_div(h * u),
               cross(u, coriolis + curl(u)) - grad(gravity * h + 0.5 * norm_sqr(u)));
  };

  const double dt = 300, mass = sum(get<0>(state));
  const auto stage = similar(state);
  for (int step = 0; step < 288; ++step) {
    assign_dss(stage, state + dt * tendency(state));
    assign_dss(stage, state + (stage - state + dt * tendency(stage)) / 4);
    assign_dss(state, state + (stage - state + dt * tendency(stage)) * (2.0 / 3));
  }

  write_state("jet.hdf5", state, {288 * dt});
  const double error = norm_l2(get<0>(state) - balanced) / norm_l2(balanced);
  const double drift = sum(get<0>(state)) / mass - 1;
  if (runtime.comm().is_root()) std::cout << "error: " << error << ", drift: " << drift << '\n';
  return error < 1e-3 && std::abs(drift) < 1e-13 ? 0 : 1;
} catch (const std::exception& error) {
  report_error(error.what());
  return 1;
}
