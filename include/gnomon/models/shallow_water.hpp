// The shallow-water equations on the cubed sphere. Link Gnomon::shallow_water.
#pragma once

#include <gnomon/gnomon.hpp>
#include <gnomon/models/extension.hpp>

namespace gnomon::shallow_water {

/// The fields of the model, whatever its count of nodes. `space_cast` gives them a fixed count,
/// whose derivatives are faster.
template <class T>
using Scalars = Field<T, SpectralSpace<T>>;
template <class T>
using Winds = Field<UVVector<T>, SpectralSpace<T>>;
template <class T>
using Tracers = FieldList<T, SpectralSpace<T>>;

/// The prognostic fields, or their rates of change.
template <class T>
struct State {
  Scalars<T> h;  ///< the depth of the fluid
  Winds<T> u;
  /// Each tracer's share of the mass, times the depth.
  Tracers<T> tracers;

  /// That for the tracer with this name.
  Scalars<T> tracer(std::string_view name) const {
    return extension::tracer_named(tracers, "h_", name);
  }
  auto fields() const { return std::tie(h, u, tracers); }
};

/// The present state and what it lies on, as a forcing or a diagnostic sees them.
template <class T>
struct Fields : State<T> {
  Scalars<T> ground;    ///< its height
  Scalars<T> coriolis;  ///< the Coriolis parameter
};

using Point = LonLat<double>;

/// The sphere, and how it turns.
struct Planet {
  double radius, rotation_rate, gravity;
  double tilt;  ///< of its axis from the mesh's, in radians

  /// The sine of the latitude about the planet's own axis.
  double sin_latitude(const Point& point) const;
  /// Eastward about that axis, and as long as the cosine of that latitude.
  UVVector<double> solid_rotation(const Point& point) const;
  /// About that axis, in radians.
  double latitude(const Point& point) const;
  double coriolis(const Point& point) const { return 2 * rotation_rate * sin_latitude(point); }
};

/// `forcing(rate, now, time)` adds to the State `rate`, given the Fields `now`.
using Forcing = extension::Forcing<State, Fields>;
/// A passive tracer, whose field is `h_` and its name.
struct Tracer {
  std::string name;
  /// Its share of the mass at the start.
  std::function<double(const Point&)> initial;
};

/// A name, units, and a function of the Fields that gives a field or an expression.
using Diagnostic = extension::Diagnostic<Fields>;

/// What defines a run, whatever its precision and its sizes. A case fills it in.
struct Setup {
  /// The run's options, which a case only reads.
  driver::RunOptions options;
  /// These two have been read from the parameters before the case is defined.
  Planet planet;
  double hyperdiffusion_factor = 0;

  double reference_depth = 0;  ///< sets the wave speed that hyperdiffusion scales with
  bool is_steady = false;      ///< whether the initial state is the exact solution
  std::function<double(const Point&)> depth = {};
  std::function<UVVector<double>(const Point&)> velocity = {};
  std::function<double(const Point&)> ground = [](const Point&) { return 0.0; };

  std::vector<Forcing> forcings = {};
  std::vector<Tracer> tracers = {};
  std::vector<Diagnostic> diagnostics = {};
  /// Further lines for the run to print before its first step.
  Report description = {};

  /// Whether the run has `--method dg`, and so needs neither DSS nor hyperdiffusion.
  bool is_discontinuous() const { return options.method == "dg"; }
};

/// A named experiment: its default sizes and times, and what it makes of the Setup.
using Case = extension::Case<Setup>;

/// The cases of `gnomon shallow-water`.
std::vector<Case> cases();
/// One of those. Throws, listing the names, if there is none.
Case case_named(const std::string& name);

/// Shallow water with these cases, for `driver::run_program` or `driver::make_model`.
driver::ModelDefinition definition(const std::vector<Case>& offered = cases());

}  // namespace gnomon::shallow_water
