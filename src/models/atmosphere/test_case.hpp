// What defines a run of the atmosphere, whatever its precision. docs/atmosphere.md lists the cases.
#pragma once

#include <gnomon/io/parameters.hpp>
#include <gnomon/mesh/levels.hpp>
#include <gnomon/physics/thermodynamics.hpp>

#include "models/driver/run_options.hpp"

namespace gnomon::atmosphere {

constexpr double reference_pressure = 1e5;

/// On a sphere, x and y are the longitude and latitude in degrees.
struct Place {
  double x, y, z;
};

struct Air {
  double pressure, temperature;
  double u = 0, v = 0, w = 0;
  double water = 0;  ///< its share of the mass; at the start, all is vapour
};

/// The air at one centre of a running model.
struct Sample : Place, Air {
  int level;
  double tracer;  ///< the first passive one's share of the mass
};

/// A number that a run reports at its end.
struct Diagnostic {
  enum Kind { least, greatest, root_mean_square };

  std::string name;
  Kind kind;
  std::function<double(const Sample&)> value;
};

enum class Domain { sphere, box, slice, column };
enum class Forcing { none, held_suarez, moist };

struct MoistSchemes {
  bool kessler = true, mass_flux = true, implicit_mixing = true;
};

struct TestCase {
  Domain domain = Domain::sphere;
  Thermodynamics<> constants;
  double radius = 0, rotation_rate = 0;
  /// Of a box or a slice, which is periodic and centred on 0.
  double width = 0, breadth = 0;
  Stretching stretching = Stretching::uniform();
  std::function<double(const Place&)> ground = {};

  std::function<Air(const Place&)> initial = {};
  /// What the air would be without its disturbance.
  std::function<Air(const Place&)> background = {};
  int tracer_count = 0;
  std::function<double(const Place&, int number)> tracer = {};
  /// If set, the fluxes of mass north and up are the initial ones times this. Only tracers and mass
  /// move.
  std::function<double(double time)> wind_factor = {};

  /// The coefficient of the squared Laplacian, over the cube of the nodes' mean spacing.
  double hyperdiffusion_speed = 0;
  double viscosity = 0;
  /// It damps w, from the height `sponge_base` up to this rate at the lid.
  double sponge_rate = 0, sponge_base = 0;
  int newton_iterations = 1;
  /// The greatest w to expect, where that is well above the initial one. It bounds the step.
  double updraught = 0;

  Forcing forcing = Forcing::none;
  MoistSchemes schemes;
  std::function<double(const Place&)> surface_temperature = [](const Place&) { return 0.0; };
  /// Of a single column. It turns about its initial wind.
  double latitude = 0;

  std::vector<Diagnostic> diagnostics;
  Parameters used = Parameters();
  /// What the run reports of terrain from a file.
  std::vector<std::pair<std::string, std::string>> terrain_lines = {};

  bool is_moist() const { return forcing == Forcing::moist; }
  /// With all water and rain, which come first.
  int all_tracer_count() const { return tracer_count + (is_moist() ? 2 : 0); }
};

std::vector<std::string> test_case_names();
driver::RunOptions defaults_of(const std::string& test_case);

/// An empty set that accepts the parameters of every case.
Parameters valid_parameters();

/// Warns of given parameters that the case does not use.
TestCase make_test_case(const driver::RunOptions& options, const Parameters& parameters);

}  // namespace gnomon::atmosphere
