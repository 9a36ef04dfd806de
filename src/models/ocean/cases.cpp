// The ocean's cases. docs/models/ocean.md says where each is from.
#include <cmath>
#include <gnomon/models/ocean.hpp>

namespace gnomon::ocean {
namespace {

using math::pi;
using Wall = WallCondition;

Profile everywhere(double value) {
  return [value](const Position&) { return value; };
}

// Throws unless the case has what it needs to vary along x and z.
void require_section(const Setup& setup) {
  if (setup.options.cells[0] == 1 || setup.options.cells[2] == 1)
    fail(setup.options.test_case,
         " lies along x and z, so --cells must give each of them 2 or more.");
}

void taylor_green(Setup& setup, driver::ParameterReader& read) {
  setup.x = setup.y = setup.z = {0, 2 * pi};
  setup.viscosity = 1 / read.positive("reynolds_number", 1600);
  setup.u.initial = [](const Position& p) { return std::sin(p.x) * std::cos(p.y) * std::cos(p.z); };
  setup.v.initial = [](const Position& p) {
    return -std::cos(p.x) * std::sin(p.y) * std::cos(p.z);
  };
}

void two_dimensional_turbulence(Setup& setup, driver::ParameterReader&) {
  setup.x = setup.y = setup.z = {0, 2 * pi};
  setup.viscosity = 1e-5;
  Variable* const components[] = {&setup.u, &setup.v, &setup.w};
  for (std::size_t d = 0; d < 3; ++d) {
    if (setup.options.cells[d] > 1) components[d]->noise = everywhere(0.5);
  }
}

// In units of the depth and of the speed of free fall.
void rayleigh_benard(Setup& setup, driver::ParameterReader& read) {
  constexpr double prandtl = 0.7;
  setup.x = setup.y = {0, 2};
  setup.z = {-1, 0, false};
  setup.viscosity = std::sqrt(prandtl / read.positive("rayleigh_number", 1e6));
  setup.diffusivity = setup.viscosity / prandtl;
  setup.buoyancy = Buoyancy::tracer;
  Tracer& b = setup.tracers.emplace_back("b", "m s-2");
  b.initial = [](const Position& p) { return -p.z; };
  b.noise = [](const Position& p) { return -1e-2 * p.z * (1 + p.z); };
  b.walls = {{Wall::bottom, Wall::value, 1}, {Wall::top, Wall::value, 0}};
}

void wind_mixing(Setup& setup, driver::ParameterReader& read) {
  constexpr double depth = 32, lapse = 0.01, density = 1026, heat_capacity = 3991, salinity = 35,
                   evaporation = 1e-3 / 3600;
  setup.x = setup.y = {0, 64};
  setup.z = {-depth, 0, false, Stretching::exponential(2 * depth).from_top()};
  setup.coriolis_parameter = 1e-4;
  setup.buoyancy = Buoyancy::linear;
  setup.seawater.thermal_expansion = 2e-4;
  setup.seawater.haline_contraction = 8e-4;
  setup.closure = Closure::amd;
  setup.viscosity = 1.05e-6;
  setup.diffusivity = 1.46e-7;
  setup.mixed_layer_threshold = 4e-5;

  const double stress = read.any("wind_stress", 0.306) / density;
  const auto near_surface = [](double amplitude) -> Profile {
    return [=](const Position& p) { return amplitude * std::exp(p.z / 8); };
  };
  setup.u.walls = {{Wall::top, Wall::flux, -stress}};
  setup.u.noise = setup.w.noise = near_surface(1e-3);
  Tracer temperature("T", "degC"), salt("S", "g kg-1");
  temperature.initial = [](const Position& p) { return 20 + lapse * p.z; };
  temperature.noise = near_surface(1e-4);
  temperature.walls = {
      {Wall::top, Wall::flux, read.any("heat_flux", 200) / (density * heat_capacity)},
      {Wall::bottom, Wall::gradient, lapse}};
  salt.initial = everywhere(salinity);
  salt.walls = {{Wall::top, Wall::flux, -evaporation * salinity}};
  setup.tracers = {temperature, salt};
}

// The lid is the top, or with z flat the north wall.
void lid_driven_cavity(Setup& setup, driver::ParameterReader& read) {
  const auto& [nx, ny, nz] = setup.options.cells;
  if (nx == 1 || ny * nz == 1)
    fail("LidDrivenCavity needs --cells with 2 or more along x, and along y or z.");
  setup.x = setup.y = setup.z = {0, 1, false};
  setup.viscosity = 1 / read.positive("reynolds_number", 1000);
  const Wall::Side lid = nz > 1 ? Wall::top : Wall::north;
  Variable* const components[] = {&setup.u, &setup.v, &setup.w};
  for (const Wall::Side side :
       {Wall::west, Wall::east, Wall::south, Wall::north, Wall::bottom, Wall::top}) {
    for (int d = 0; d < 3 && setup.options.cells[static_cast<std::size_t>(side / 2)] > 1; ++d) {
      if (d != side / 2)
        components[d]->walls.push_back({side, Wall::value, side == lid && d == dir::x ? 1.0 : 0.0});
    }
  }
}

void lock_exchange(Setup& setup, driver::ParameterReader&) {
  require_section(setup);
  setup.x = {0, 0.8, false};
  setup.y = {0, 0.1};
  setup.z = {0, 0.1, false};
  setup.viscosity = 1e-6;
  setup.u.walls = setup.v.walls = {{Wall::bottom, Wall::value, 0}};
  if (setup.options.cells[1] > 1) setup.v.noise = everywhere(1e-4);
  setup.buoyancy = Buoyancy::tracer;
  setup.tracers.emplace_back("b", "m s-2").initial = [](const Position& p) {
    return p.x < 0.4 ? 0 : 0.01;
  };
}

// A tide flows along a channel, past half a cone that stands on its north side.
void headland(Setup& setup, driver::ParameterReader& read) {
  constexpr double length = 3000, width = 1500, depth = 50, radius = 750, stratification = 1e-5,
                   frequency = 2 * pi / 44712;
  require_section(setup);
  setup.x = {-length / 2, length / 2};
  setup.y = {-width, 0, false};
  setup.z = {-depth, 0, false};
  const bool is_section = setup.options.cells[1] == 1;
  setup.bottom = [=](const Position& p) {
    const double rise = 1 - std::hypot(p.x, is_section ? radius / 2 : p.y) / radius;
    return depth * (1.5 * rise - 1);
  };
  setup.coriolis_parameter = is_section ? 0 : 1e-4;
  setup.vertical_viscosity = 1e-3;
  setup.vertical_diffusivity = 1e-4;
  setup.drag_coefficient = 2.5e-3;
  setup.buoyancy = Buoyancy::tracer;
  setup.tracers.emplace_back("b", "m s-2").initial = [](const Position& p) {
    return stratification * (p.z + depth);
  };
  const double speed = read.any("tidal_speed", 0.2);
  setup.u.initial = everywhere(speed);
  setup.forcings.emplace_back([speed](const auto& rate, const auto&, double time) {
    rate.u -= speed * frequency * std::sin(frequency * time);
  });
}

Case make_case(const char* name, const Case::Define& define, const std::array<int, 3>& cells,
               const char* advection, double time_step, double time_end, int output_nsteps) {
  driver::RunOptions options;
  options.test_case = name;
  options.cells = cells;
  options.advection = advection;
  options.time_step = time_step;
  options.time_end = time_end;
  options.output_nsteps = output_nsteps;
  return {options, define};
}

}  // namespace

std::vector<Case> cases() {
  return {make_case("TaylorGreen", taylor_green, {64, 64, 64}, "centred", 0.25, 10, 8),
          make_case("TwoDimensionalTurbulence", two_dimensional_turbulence, {128, 1, 128}, "upwind",
                    1, 50, 2),
          make_case("RayleighBenard", rayleigh_benard, {64, 64, 32}, "centred", 0.5, 20, 10),
          make_case("WindMixing", wind_mixing, {32, 32, 24}, "weno", 60, 3600, 10),
          make_case("LidDrivenCavity", lid_driven_cavity, {96, 1, 96}, "centred", 1, 50, 10),
          make_case("LockExchange", lock_exchange, {512, 1, 64}, "weno", 0.5, 25, 5),
          make_case("Headland", headland, {96, 48, 16}, "weno", 600, 7200, 3)};
}

}  // namespace gnomon::ocean
