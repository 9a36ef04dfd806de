#include <algorithm>
#include <cmath>

#include "cases.hpp"
#include "models/driver/report.hpp"
#include "schemes.hpp"
#include "thick_levels.hpp"

namespace gnomon::atmosphere {
namespace {

void check_case(const Setup& setup) {
  const std::string& name = setup.options.test_case;
  const auto require = [&](bool holds, const char* what) {
    if (!holds) fail("The case ", name, " must ", what, ".");
  };
  require(bool{setup.initial}, "set the setup's `initial` air");
  require(setup.domain != Domain::sphere || setup.radius > 0,
          "give its sphere a positive `radius`");
  require((setup.domain != Domain::box && setup.domain != Domain::slice) || setup.width > 0,
          "give its domain a positive `width`");
  require(setup.domain != Domain::box || setup.breadth > 0, "give its box a positive `breadth`");
  require(setup.domain != Domain::slice || setup.rotation_rate * setup.latitude == 0,
          "be a box to rotate, since a slice has no wind across it");
  require(setup.is_moist || setup.phases == Phases::warm, "set `is_moist` to have ice");
  require(setup.slab_depth == 0 || touches_the_ground(setup),
          "have schemes to heat its slab ocean");
  require(!setup.wind_factor || !setup.ground, "have flat ground under a prescribed wind");
  for (const Tracer& tracer : setup.tracers)
    require(bool{tracer.initial}, "give each tracer its `initial` values");
}

// By default they are smooth bells, each in its own layer and place.
void add_numbered_tracers(Setup& setup, Reader& read) {
  setup.tracer_count = read.count("tracer_count", setup.tracer_count, setup.tracer_count, 10000);
  const bool is_sphere = setup.domain == Domain::sphere;
  const auto bell = [is_sphere, period = is_sphere ? 360 : std::max(setup.width, 1.0),
                     lid = setup.options.z_top](const Position& p, int number) {
    const double across = std::cos(2 * math::pi * p.x / period + number) *
                          (is_sphere ? std::cos(math::radians(p.y)) : 1);
    return math::square(std::max(across, 0.0) * std::sin(math::pi * p.z / lid * (number + 1)));
  };
  if (!setup.numbered_tracer) setup.numbered_tracer = bell;
  std::vector<Tracer> numbered;
  numbered.reserve(static_cast<std::size_t>(setup.tracer_count));
  for (int k = 0; k < setup.tracer_count; ++k) {
    numbered.push_back(
        {concatenate("tracer_", k),
         [k, shape = setup.numbered_tracer](const Position& p) { return shape(p, k); }, true});
  }
  setup.tracers.insert(setup.tracers.begin(), numbered.begin(), numbered.end());
}

void read_damping(Setup& setup, Reader& read) {
  if (!setup.wind_factor) {
    setup.viscosity = read.not_negative("viscosity", setup.viscosity);
    setup.sponge_rate = read.not_negative("sponge_rate", setup.sponge_rate);
    setup.sponge_base = read.any("sponge_base", setup.sponge_base);
    read.require(setup.sponge_base < setup.options.z_top, "sponge_base", "below the lid");
    if (setup.sponge_rate == 0) read.pass_over("sponge_base", "\"sponge_rate\" is 0");
    setup.newton_iterations = read.count("newton_iterations", setup.newton_iterations, 1, 100);
  }
  if (setup.domain != Domain::column)
    setup.hyperdiffusion_speed =
        read.not_negative("hyperdiffusion_speed", setup.hyperdiffusion_speed);
}

// A moist case resolves its boundary layer, as far as a few levels can without losing balance.
void read_stretching(Setup& setup, Reader& read) {
  const double even = setup.options.z_top / setup.options.levels;
  const double usual = setup.lowest_cell > 0 ? setup.lowest_cell
                       : setup.is_moist ? bearable_lowest_cell(setup, std::max(100.0, even / 10))
                                        : even;
  setup.lowest_cell = read.positive("lowest_cell", std::min(even, usual));
  read.require(setup.lowest_cell <= even, "lowest_cell",
               concatenate("no more than the mean cell, ", even, " m"));
}

void add_usual_statistics(Setup& setup) {
  const auto speed = [](const Sample& s) { return std::hypot(s.u, s.v); };
  const auto w = [](const Sample& s) { return s.w; };
  const auto tracer = [](const Sample& s) { return s.tracer; };
  std::vector<Statistic> usual = {{"greatest speed", Statistic::greatest, speed},
                                  {"least w", Statistic::least, w},
                                  {"greatest w", Statistic::greatest, w}};
  if (!setup.tracers.empty())
    usual.insert(usual.end(), {{"least tracer", Statistic::least, tracer},
                               {"greatest tracer", Statistic::greatest, tracer}});
  setup.statistics.insert(setup.statistics.begin(), usual.begin(), usual.end());
}

}  // namespace

Setup complete_setup(const Case& chosen, const driver::RunOptions& options, Reader& read) {
  Setup setup(options, read);
  chosen.define(setup, read);
  setup.options = options;
  check_case(setup);
  check_schemes(setup);
  if (setup.phases != Phases::warm) setup.read_group(read, "ice");
  if (setup.slab_depth > 0) setup.read_group(read, "slab_ocean");

  if (!setup.background) setup.background = setup.initial;
  add_numbered_tracers(setup, read);
  read_damping(setup, read);
  read_stretching(setup, read);
  bool is_balanced = false;
  if (setup.domain == Domain::sphere && !setup.wind_factor) {
    is_balanced = read_maps(setup, read);
    read_sea_temperature(setup, read);
    if (!read.text("terrain_file").empty())
      read.pass_over("mountain_height", "\"terrain_file\" gives the ground");
  }
  if (!setup.wind_factor) check_thick_levels(setup);
  if (!setup.wind_factor && !is_balanced) balance_thick_levels(setup);
  if (setup.domain == Domain::column && (options.panel_size != chosen.defaults.panel_size ||
                                         options.poly_nodes != chosen.defaults.poly_nodes))
    driver::warn("--panel-size and --poly-nodes do nothing in a single column.", read.comm());
  if (!setup.surface_temperature) {
    setup.surface_temperature = [air = setup.background, ground = setup.ground](const Position& p) {
      return air({p.x, p.y, ground ? ground(p) : 0}).temperature;
    };
  }
  add_usual_statistics(setup);
  return setup;
}

}  // namespace gnomon::atmosphere
