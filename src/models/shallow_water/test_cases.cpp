// Cases 2, 3, 5 and 6 of Williamson et al. (1992), and the jet of Galewsky et al. (2004).
// The parameters keep ClimaShallowWater.jl's names, even where those mislead.
#include "test_cases.hpp"

#include <algorithm>
#include <cmath>
#include <gnomon/core/error.hpp>

#include "models/driver/input_maps.hpp"
#include "zonal_jet.hpp"

namespace gnomon::shallow_water {
namespace {

using math::pi;
using math::radians;

using Reader = driver::ParameterReader;

double square(double x) { return x * x; }

// The speed and the depth that cases 2 and 3 share.
double read_steady_flow(Setup& setup, Reader& read) {
  setup.is_steady = true;
  const double depth =
      read.positive("peak_analytic_height_field_parameter", 2.94e4) / setup.planet.gravity;
  setup.reference_depth = read.positive("peak_analytic_height_field", depth);
  if (setup.reference_depth != depth) {
    read.pass_over("peak_analytic_height_field_parameter",
                   "\"peak_analytic_height_field\" gives the depth");
  }
  return read.any("advection_velocity", 2 * pi * setup.planet.radius / (12 * 86400));
}

void set_solid_rotation(Setup& setup, double speed) {
  const Planet planet = setup.planet;
  const double polar_drop =
      (planet.radius * planet.rotation_rate + speed / 2) * speed / planet.gravity;
  setup.velocity = [=](const Point& p) { return speed * planet.solid_rotation(p); };
  setup.depth = [=, equator = setup.reference_depth](const Point& p) {
    return equator - polar_drop * square(planet.sin_latitude(p));
  };
}

void steady_state(Setup& setup, Reader& read) {
  set_solid_rotation(setup, read_steady_flow(setup, read));
}

void steady_state_compact(Setup& setup, Reader& read) {
  const double peak = read_steady_flow(setup, read);
  const double begin = radians(read.latitude("coord_transform_lower_bound", -30));
  const double end =
      radians(read.latitude("coord_transform_upper_bound", setup.options.compat ? -90 : 90));
  for (const char* name : {"coord_transform_lower_bound", "coord_transform_upper_bound"}) {
    read.require(begin != end, name, "different from the jet's other edge");
  }
  const double width = read.positive("velocity_perturbation", 0.3);
  const ZonalJet jet(setup.planet, begin, end, [=](double latitude) {
    const double x = width * (latitude - begin) / (end - begin);
    return x > 0 && x < width ? peak * std::exp(4 / width - 1 / x - 1 / (width - x)) : 0;
  });
  setup.velocity = [=](const Point& p) { return jet.velocity(p); };
  setup.depth = [=, planet = setup.planet, south = setup.reference_depth](const Point& p) {
    return south - jet.drop(planet.latitude(p));
  };
}

void mountain(Setup& setup, Reader& read) {
  setup.reference_depth = read.positive("peak_analytic_height_field", 5960);
  set_solid_rotation(setup, read.any("advection_velocity", 20));
  const double radius = read.positive("velocity_amplitude", 20);
  const double peak = read.any("mountain_peak_height", 2000);
  const double lon = read.any("mountain_center_longitude", setup.options.compat ? 135 : 270);
  const double lat = read.latitude("mountain_center_latitude", 30);
  setup.ground = [=, wraps = !setup.options.compat](const Point& p) {
    const double east = wraps ? std::remainder(p.lon - lon, 360) : p.lon - lon;
    return peak * (1 - std::min(radius, std::hypot(east, p.lat - lat)) / radius);
  };
  // In the paper the balanced profile is the free surface, not the depth.
  if (!setup.options.compat) {
    setup.depth = [surface = setup.depth, ground = setup.ground](const Point& p) {
      return surface(p) - ground(p);
    };
  }
}

void rossby_haurwitz(Setup& setup, Reader& read) {
  setup.reference_depth = read.positive("peak_analytic_height_field", 8000);
  const double m = read.any("velocity_amplitude", 4);
  read.require(m >= 1 && m == std::floor(m), "velocity_amplitude",
               "a whole wavenumber of 1 or more");
  const double w = read.any("vorticity_amplitude_ω", 7.848e-6);
  const double k = read.any("vorticity_amplitude_K", 7.848e-6);
  const Planet planet = setup.planet;
  setup.velocity = [=](const Point& p) {
    const double c = std::cos(radians(p.lat)), s = std::sin(radians(p.lat));
    const double wave = k * std::pow(c, m - 1), phase = m * radians(p.lon);
    return planet.radius * UVVector<double>{{w * c + wave * (m * s * s - c * c) * std::cos(phase),
                                             -wave * m * s * std::sin(phase)}};
  };
  setup.depth = [=, polar = setup.reference_depth](const Point& p) {
    const double c = std::cos(radians(p.lat)), c2 = c * c, phase = m * radians(p.lon);
    const double wave = k * std::pow(c, m - 1), spin = planet.rotation_rate;
    const double zonal =
        w * (2 * spin + w) * c2 / 2 +
        square(wave) / 4 * ((m + 1) * c2 * c2 + (2 * m * m - m - 2) * c2 - 2 * m * m);
    const double first =
        2 * (spin + w) * wave * c * (m * m + 2 * m + 2 - square(m + 1) * c2) / ((m + 1) * (m + 2));
    const double second = square(wave) * c2 * ((m + 1) * c2 - (m + 2)) / 4;
    return polar + square(planet.radius) / planet.gravity *
                       (zonal + first * std::cos(phase) + second * std::cos(2 * phase));
  };
}

void barotropic_instability(Setup& setup, Reader& read) {
  const bool compat = setup.options.compat;
  const double south =
      radians(read.latitude("southern_jet_boundary", compat ? 25.71428 : 180.0 / 7));
  const double north =
      radians(read.latitude("northern_jet_boundary", compat ? 64.28571 : 90 - 180.0 / 7));
  read.require(south < north, "southern_jet_boundary", "south of the northern boundary");
  read.require(south < north, "northern_jet_boundary", "north of the southern boundary");
  const double peak = read.any("max_zonal_velocity", 80);
  const ZonalJet jet(setup.planet, south, north, [=](double latitude) {
    return peak *
           std::exp(1 / ((latitude - south) * (latitude - north)) + 4 / square(north - south));
  });
  setup.reference_depth =
      read.positive("peak_analytic_height_field", compat ? 10158.18617 : 1e4 + jet.mean_drop());

  const Planet planet = setup.planet;
  setup.velocity = [=](const Point& p) {
    return compat ? UVVector<double>{{jet.speed(planet.latitude(p)), 0}} : jet.velocity(p);
  };
  const double bump = read.any("local_perturb_peak_height", 120);
  const double centre = read.latitude("height_perturbation_peak_location", 45);
  const double length =
      read.positive("mountain_shape_α", compat ? 19.09859 : math::degrees(1.0 / 3));
  const double width =
      read.positive("mountain_shape_β", compat ? 3.81971 : math::degrees(1.0 / 15));
  setup.depth = [=, polar = setup.reference_depth](const Point& p) {
    const double lon = compat && p.lon > 0 ? p.lon - 360 : p.lon;
    return polar - jet.drop(planet.latitude(p)) +
           bump * std::cos(radians(p.lat)) *
               std::exp(-square(lon / length) - square((centre - p.lat) / width));
  };
}

// What files give replaces the case's own.
void read_maps(Setup& setup, Reader& read) {
  constexpr double below_any_sea = -20e3;
  const driver::InputTerrain terrain =
      driver::read_terrain(read, driver::node_spacing_in_degrees(setup.options), below_any_sea);
  setup.description.insert(setup.description.end(), terrain.lines.begin(), terrain.lines.end());
  if (const auto ground = terrain.height) {
    setup.depth = [ground, depth = setup.depth, own = setup.ground](const Point& p) {
      return depth(p) + own(p) - ground(p);
    };
    setup.ground = ground;
    for (const char* name :
         {"mountain_peak_height", "mountain_center_longitude", "mountain_center_latitude"})
      read.pass_over(name, "\"terrain_file\" gives the ground");
    setup.is_steady = false;
  }
  const driver::InitialFile file(read, driver::OnLevels::one);
  if (!file.is_given()) return;
  const auto depth = file.map("h", "m");
  const auto wind = file.wind();
  if (depth) setup.depth = [=](const Point& p) { return (*depth)(p); };
  if (wind) setup.velocity = [=](const Point& p) { return (*wind)(p); };
  for (const char* name : {"local_perturb_peak_height", "height_perturbation_peak_location",
                           "mountain_shape_α", "mountain_shape_β"}) {
    if (depth) read.pass_over(name, "\"initial_file\" gives the depth");
  }
  for (const char* name :
       {"advection_velocity", "coord_transform_lower_bound", "coord_transform_upper_bound",
        "velocity_perturbation", "vorticity_amplitude_ω", "vorticity_amplitude_K"}) {
    if (depth && wind) read.pass_over(name, "\"initial_file\" gives the depth and the wind");
  }
  setup.is_steady = false;
}

}  // namespace

double Planet::sin_latitude(const Point& point) const {
  const double lat = radians(point.lat);
  if (tilt == 0) return std::sin(lat);
  return std::sin(lat) * std::cos(tilt) -
         std::cos(radians(point.lon)) * std::cos(lat) * std::sin(tilt);
}

UVVector<double> Planet::solid_rotation(const Point& point) const {
  const double lon = radians(point.lon), lat = radians(point.lat);
  if (tilt == 0) return {{std::cos(lat), 0}};
  return {{std::cos(lat) * std::cos(tilt) + std::cos(lon) * std::sin(lat) * std::sin(tilt),
           -std::sin(lon) * std::sin(tilt)}};
}

double Planet::latitude(const Point& point) const {
  if (tilt == 0) return radians(point.lat);
  return std::atan2(sin_latitude(point), norm(solid_rotation(point)));
}

std::vector<Case> cases() {
  return {{{"SteadyState"}, steady_state},
          {{"SteadyStateCompact"}, steady_state_compact},
          {{"Mountain"}, mountain},
          {{"RossbyHaurwitz"}, rossby_haurwitz},
          {{"BarotropicInstability"}, barotropic_instability}};
}

Case case_named(const std::string& name) { return extension::case_named(cases(), name); }

Parameters valid_parameters() {
  Parameters valid({{"planet_radius"},
                    {"rotation_rate", "angular_velocity_planet_rotation"},
                    {"grav", "gravitational_acceleration"},
                    {"hyperdiff_coefficient"},
                    {"angle_α", "angle_alpha"},
                    {"advection_velocity"},
                    {"peak_analytic_height_field"},
                    {"peak_analytic_height_field_parameter"},
                    {"coord_transform_lower_bound"},
                    {"coord_transform_upper_bound"},
                    {"velocity_perturbation"},
                    {"velocity_amplitude"},
                    {"mountain_center_longitude"},
                    {"mountain_center_latitude"},
                    {"mountain_peak_height"},
                    {"vorticity_amplitude_ω", "vorticity_amplitude_omega"},
                    {"vorticity_amplitude_K"},
                    {"max_zonal_velocity"},
                    {"southern_jet_boundary"},
                    {"northern_jet_boundary"},
                    {"height_perturbation_peak_location"},
                    {"local_perturb_peak_height"},
                    {"mountain_shape_α", "mountain_shape_alpha"},
                    {"mountain_shape_β", "mountain_shape_beta"}});
  driver::allow_input_maps(valid, {"h"});
  return valid;
}

Setup complete_setup(const Case& chosen, const driver::RunOptions& options, Reader& read) {
  Setup setup{options,
              {read.positive("planet_radius", 6.37122e6), read.any("rotation_rate", 7.292e-5),
               read.positive("grav", 9.80616), radians(read.any("angle_α", 0))},
              read.not_negative("hyperdiff_coefficient", 0.0015)};
  if (!options.method.empty() && options.method != "cg" && !setup.is_discontinuous())
    fail("The method is \"cg\" or \"dg\", not \"", options.method, "\".");
  if (setup.is_discontinuous())
    read.pass_over("hyperdiff_coefficient", "discontinuous elements damp at their faces");
  chosen.define(setup, read);
  setup.options = options;
  const auto is_set = [](const Tracer& tracer) { return bool{tracer.initial}; };
  if (!setup.depth || !setup.velocity || !(setup.reference_depth > 0) ||
      !std::all_of(setup.tracers.begin(), setup.tracers.end(), is_set)) {
    fail("The case ", options.test_case,
         " must set the setup's `depth`, `velocity` and a positive ",
         "`reference_depth`, and each tracer's `initial` values.");
  }
  if (!setup.forcings.empty()) setup.is_steady = false;
  read_maps(setup, read);
  return setup;
}

}  // namespace gnomon::shallow_water
