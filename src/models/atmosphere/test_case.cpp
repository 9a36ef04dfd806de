#include <algorithm>
#include <cmath>

#include "cases.hpp"
#include "models/driver/case_table.hpp"
#include "models/driver/input_maps.hpp"

namespace gnomon::atmosphere {
namespace {

struct Entry {
  const char* name;
  void (*define)(Draft&);
  int panel_size, levels;
  double z_top, time_end;
  int output_nsteps;
  std::optional<double> time_step = {};
};

constexpr double day = 86400;

const Entry entries[] = {
    {"BalancedFlow", balanced_flow, 6, 15, 30e3, day, 100},
    {"BaroclinicWave", baroclinic_wave, 12, 30, 30e3, 15 * day, 500},
    {"HeldSuarez", held_suarez, 6, 30, 30e3, 30 * day, 500},
    {"RisingBubble", rising_bubble, 66, 100, 10e3, 1000, 1000},
    {"DensityCurrent", density_current, 170, 64, 6400, 900, 1000},
    {"MountainWave", mountain_wave, 80, 80, 24e3, 4 * 3600, 5000},
    {"TracerTransport", tracer_transport, 12, 60, 12e3, day, 72, 300},
    {"MoistAquaplanet", moist_aquaplanet, 6, 30, 30e3, 10 * day, 500},
    {"SingleColumn", single_column, 1, 60, 15e3, day, 360, 60},
};

// Smooth bells, each in its own layer and place.
void add_plain_tracers(TestCase& test, double z_top) {
  const double period = test.domain == Domain::sphere ? 360 : std::max(test.width, 1.0);
  test.tracer = [=, is_sphere = test.domain == Domain::sphere](const Place& p, int number) {
    const double across = std::cos(2 * math::pi * p.x / period + number) *
                          (is_sphere ? std::cos(math::radians(p.y)) : 1);
    return math::square(std::max(across, 0.0) * std::sin(math::pi * p.z / z_top * (number + 1)));
  };
}

}  // namespace

std::vector<std::string> test_case_names() { return driver::case_names(entries); }

driver::RunOptions defaults_of(const std::string& test_case) {
  const Entry& entry = driver::case_named(entries, test_case);
  driver::RunOptions options;
  options.test_case = test_case;
  options.panel_size = entry.panel_size;
  options.levels = entry.levels;
  options.z_top = entry.z_top;
  options.time_step = entry.time_step;
  options.time_end = entry.time_end;
  options.output_nsteps = entry.output_nsteps;
  return options;
}

Parameters valid_parameters() {
  Parameters valid({{"planet_radius"},
                    {"rotation_rate", "angular_velocity_planet_rotation"},
                    {"grav", "gravitational_acceleration"},
                    {"hyperdiffusion_speed"},
                    {"viscosity"},
                    {"sponge_rate"},
                    {"sponge_base"},
                    {"newton_iterations"},
                    {"tracer_count"},
                    {"domain_width"},
                    {"domain_breadth"},
                    {"mountain_height"},
                    {"wind_speed"},
                    {"bubble_amplitude"},
                    {"lowest_cell"},
                    {"latitude"},
                    {"surface_temperature"}});
  for (const char* name : {"kessler_rain", "mass_flux", "implicit_mixing"})
    valid.allow({name}, Parameters::Kind::flag);
  driver::allow_input_maps(valid, {"pressure", "temperature", "water"});
  return valid;
}

TestCase make_test_case(const driver::RunOptions& options, const Parameters& parameters) {
  Draft draft{{},
              driver::ParameterReader(parameters),
              options.z_top,
              driver::node_spacing_in_degrees(options)};
  TestCase& test = draft.test;
  driver::ParameterReader& read = draft.read;
  test.constants.gravity = read.positive("grav", test.constants.gravity);
  test.sponge_base = options.z_top * 2 / 3;
  driver::case_named(entries, options.test_case).define(draft);

  test.tracer_count = read.count("tracer_count", test.tracer_count, test.tracer_count, 10000);
  if (!test.tracer) add_plain_tracers(test, options.z_top);
  if (!test.background) test.background = test.initial;
  if (!test.wind_factor) {
    test.viscosity = read.not_negative("viscosity", test.viscosity);
    test.sponge_rate = read.not_negative("sponge_rate", test.sponge_rate);
    test.sponge_base = read.any("sponge_base", test.sponge_base);
    read.require(test.sponge_base < options.z_top, "sponge_base", "below the lid");
    test.newton_iterations = read.count("newton_iterations", test.newton_iterations, 1, 100);
  }
  if (test.domain != Domain::column)
    test.hyperdiffusion_speed =
        read.not_negative("hyperdiffusion_speed", test.hyperdiffusion_speed);
  // A moist case resolves its boundary layer, as far as a few levels can without losing balance.
  const double even = options.z_top / options.levels;
  const double lowest = read.positive(
      "lowest_cell", test.is_moist() ? std::min(even, std::max(100.0, even / 10)) : even);
  read.require(lowest <= even, "lowest_cell",
               concatenate("no more than the mean cell, ", even, " m"));
  if (lowest < even) test.stretching = Stretching::tanh(lowest);
  if (test.domain == Domain::sphere && !test.wind_factor) read_maps(draft);
  test.used = read.finish(options.test_case);
  return test;
}

}  // namespace gnomon::atmosphere
