// The code of the pages on incompressible flow, solids and flow diagnostics.
#include <gnomon/gnomon.hpp>
#include <gnomon/physics/ocean.hpp>
#include <iostream>

using namespace gnomon;

int main() {  // NOLINT(bugprone-exception-escape)
  const Runtime runtime;
  const RectilinearGrid<double> grid(GridAxis::periodic(0, 800, 32), GridAxis::flat(),
                                     GridAxis::bounded(-100, 0, 16), runtime.comm());
  const auto velocity = make_velocity(grid);
  const auto& [u, v, w] = velocity;
  const auto b = make_field(grid, 0, "b");
  assign(b, 1e-5 * position<dir::z>(grid));
  const auto rate = make_field(grid, 0, "rate");

  const auto hill = [](auto p) { return -100 + 40 * std::exp(-math::square((p.x - 400) / 100)); };
  const ImmersedBoundary<double> solid = solid_below(grid, hill);
  const PressureProjection project(solid);
  assign(u, 0.1);
  project(velocity);
  double error = norm_linf(div(velocity));

  const auto fluxes = tuple_of(advective_fluxes(Upwind<3>{}, velocity), scalar_diffusivity(1e-3));
  assign(rate, tracer_tendency(immersed(solid, fluxes), b));
  error += std::abs(sum(rate));

  const auto carried = tracer_advection(Centred<2>{}, velocity, b, solid);
  const auto turning = coriolis_acceleration(velocity, beta_plane(grid, 1e-4, 2e-11));
  // Centred advection keeps the variance, and with v = 0 nothing turns u.
  error += std::abs(sum(b * carried) + sum(u * get<0>(turning)));

  const auto salinity = make_field(grid, 35, "S");
  const auto n_squared = LinearSeawater{}.stratification(0.01 * position<dir::z>(grid), salinity);
  const bool is_stable = mean(n_squared) > 0;

  const auto stress = SetFlux(get<0>(quadratic_drag(velocity, 2.5e-3)));
  const auto drag = boundary_flux(u, bottom(stress), on_solid(solid, stress));
  const bool slows = sum(u * drag) < 0;

  const auto sponge = relaxation(b, 0.01 * sponge_layer<dir::x>(grid, 600, 800));
  const bool restores = sum(b * sponge) < 0;

  const double before = mean(b);
  const VerticalDiffusion diffuse(grid, solid);
  diffuse(b, 1e-2, 600);
  error += std::abs(mean(b) - before);

  double time = 0;
  const auto rising = [&time] { return std::tanh(time / 3600); };
  set_condition(b, {WallCondition::top, WallCondition::flux, 1e-8, {}, rising});
  time = 3600;
  error += std::abs(sum(boundary_flux(b)) / (800 * 1e-8) + std::tanh(1));

  const auto anomaly = b - lazy_average<dir::x, dir::y>(b);
  b += 1;
  error += std::abs(mean(anomaly));

  const ReferenceState<double> sorted = reference_state(b, solid);
  const double available = sum(sorted.available_energy);

  const auto filter = SpatialFilter::gaussian({50, 0, 0});
  const auto small_scales = subfilter_covariance(filter, w, b);
  const bool is_finite = std::isfinite(available + sum(small_scales));

  std::cout << "error: " << error << '\n';
  return error < 1e-8 && is_stable && slows && restores && is_finite ? 0 : 1;
}
