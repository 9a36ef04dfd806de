#include "step_limit.hpp"

#include "grid.hpp"
#include "models/driver/stability.hpp"

namespace gnomon::atmosphere {
namespace {

// Across levels, momentum and tracers move explicitly, and the physics is split from the dynamics.
double column_limit(const Setup& setup, double cell, double initial_w) {
  const double w = std::max(initial_w, setup.greatest_w);
  const bool is_split = !setup.schemes.empty() || !setup.forcings.empty();
  return std::min({w > 0 ? cell / w : HUGE_VAL, is_split ? 1800 : HUGE_VAL,
                   setup.step_limit ? setup.step_limit(cell) : HUGE_VAL});
}

}  // namespace

// Sound along the levels is explicit, and so are rotation and diffusion.
double step_limit(const Setup& setup, const Measure& measure, double inverse_spacing,
                  double lowest_cell) {
  const Thermodynamics<>& air = setup.constants().air;
  // Enthalpy diffuses faster than wind by this ratio, for it is the energy that changes.
  const double gamma = air.dry_cp() / air.dry_cv;
  const auto fastest = [&](const Sample& s) {
    return std::hypot(s.u, s.v) +
           (setup.wind_factor ? 0 : std::sqrt(gamma * air.dry_gas * s.temperature));
  };
  const auto rising = [](const Sample& s) { return std::abs(s.w); };
  // High ground squeezes a column's cells, all in one proportion.
  const auto squeeze = [&, lid = setup.options.z_top](const Sample& s) {
    return setup.ground && s.level == 0 ? (lid - lowest_cell / 2) / (lid - s.z) : 1;
  };
  const std::vector<double> greatest = measure({{"", Statistic::greatest, fastest},
                                                {"", Statistic::greatest, rising},
                                                {"", Statistic::greatest, squeeze}});
  const double thinnest = lowest_cell / greatest[2];
  const driver::Stiffness stiffness = {
      greatest[0] * inverse_spacing, inverse_spacing,
      2 * setup.rotation_rate,       gamma * size_of(setup).hyperdiffusion,
      gamma * setup.viscosity,       gamma * setup.viscosity * 4 / math::square(thinnest),
      setup.domain != Domain::sphere};
  return std::min(column_limit(setup, thinnest, greatest[1]),
                  driver::stability_limit(setup.options.poly_nodes, stiffness));
}

}  // namespace gnomon::atmosphere
