// The standard test cases: their parameters and initial states. docs/shallow_water.md lists them.
#pragma once

#include <functional>
#include <gnomon/geometry/point.hpp>
#include <gnomon/io/parameters.hpp>

namespace gnomon::shallow_water {

using Point = LonLat<double>;

struct Planet {
  double radius, rotation_rate, gravity;
  double tilt;  ///< of its axis from the mesh's, in radians

  /// The sine of the latitude about the planet's own axis.
  double sin_latitude(const Point& point) const;
  /// Eastward about that axis, and as long as the cosine of that latitude.
  UVVector<double> solid_rotation(const Point& point) const;
  double latitude(const Point& point) const;
  double coriolis(const Point& point) const { return 2 * rotation_rate * sin_latitude(point); }
};

struct TestCase {
  Planet planet;
  double hyperdiffusion_factor = 0;
  double reference_depth = 0;  ///< sets the wave speed that hyperdiffusion scales with
  bool is_steady = false;      ///< whether the initial state is the exact solution
  std::function<double(const Point&)> depth = {};
  std::function<UVVector<double>(const Point&)> velocity = {};
  std::function<double(const Point&)> ground = [](const Point&) { return 0.0; };
  Parameters used = Parameters();
  /// What the run reports of terrain from a file.
  std::vector<std::pair<std::string, std::string>> terrain_lines = {};
};

std::vector<std::string> test_case_names();

/// An empty set that accepts the parameters of every case.
Parameters valid_parameters();

/// `compat` gives ClimaShallowWater.jl's initial state where that differs from the paper's. Warns
/// of given parameters that the case does not use. Terrain from a file is smoothed for a mesh with
/// that `node_spacing`, in degrees.
TestCase make_test_case(const std::string& name, const Parameters& parameters, bool compat,
                        double node_spacing = 0);

}  // namespace gnomon::shallow_water
