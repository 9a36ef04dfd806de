// The shallow-water equations on the cubed sphere. Link Gnomon::shallow_water.
#pragma once

#include <gnomon/gnomon.hpp>
#include <gnomon/models/extension.hpp>

namespace gnomon::shallow_water {

/// A scalar field of the model, whatever its count of nodes. `space_cast` gives it a fixed count,
/// whose derivatives are faster.
template <class T>
using Scalars = Field<T, SpectralSpace<T>>;
/// A field of horizontal vectors, whose components are east and north.
template <class T>
using Winds = Field<UVVector<T>, SpectralSpace<T>>;
/// The fields of all the tracers, which share their kernels.
template <class T>
using Tracers = FieldList<T, SpectralSpace<T>>;

/// The prognostic fields, or their rates of change.
template <class T>
struct State {
  Scalars<T> h;  ///< The depth of the fluid, in m.
  Winds<T> u;    ///< The velocity, in m/s.
  /// Each tracer's share of the mass, times the depth.
  Tracers<T> tracers;

  /// The field of the tracer with this name. Throws if there is none.
  Scalars<T> tracer(std::string_view name) const {
    return extension::tracer_named(tracers, "h_", name);
  }
  /// All the fields, which makes this a state for the time steppers.
  auto fields() const { return std::tie(h, u, tracers); }
};

/// The present state and what it lies on, as a forcing or a diagnostic sees them.
template <class T>
struct Fields : State<T> {
  Scalars<T> ground;    ///< The height of the ground, in m.
  Scalars<T> coriolis;  ///< The Coriolis parameter, in 1/s.
};

/// A place on the sphere, in degrees.
using Point = LonLat<double>;

/// The sphere, and how it turns.
struct Planet {
  double radius;         ///< The radius of the sphere, in m.
  double rotation_rate;  ///< The angular velocity about its axis, in radians per second.
  double gravity;        ///< The acceleration of gravity, in m/s^2.
  double tilt;           ///< The angle between its axis and the mesh's, in radians.

  /// The sine of the latitude about the planet's own axis.
  double sin_latitude(const Point& point) const;
  /// The velocity of a solid rotation about the planet's axis, whose speed on its equator is 1.
  UVVector<double> solid_rotation(const Point& point) const;
  /// The latitude about the planet's own axis, in radians.
  double latitude(const Point& point) const;
  /// The Coriolis parameter, 2 rotation_rate sin_latitude, in 1/s.
  double coriolis(const Point& point) const { return 2 * rotation_rate * sin_latitude(point); }
};

/// `forcing(rate, now, time)` adds to the State `rate`, given the Fields `now`.
using Forcing = extension::Forcing<State, Fields>;
/// A passive tracer, whose field is `h_` and its name.
struct Tracer {
  std::string name;  ///< The name of its diagnostic.
  /// Its share of the mass at the start.
  std::function<double(const Point&)> initial;
};

/// A name, units, and a function of the Fields that gives a field or an expression.
using Diagnostic = extension::Diagnostic<Fields>;

/// What defines a run, whatever its precision and its sizes. A case fills it in.
struct Setup {
  /// The run's options, which a case only reads.
  driver::RunOptions options;
  /// The sphere, which has been read from the parameters before the case is defined.
  Planet planet;
  /// The hyperdiffusion's factor, which has been read from `hyperdiff_coefficient` by then too.
  double hyperdiffusion_factor = 0;

  double reference_depth = 0;  ///< The depth, in m, whose wave speed scales the hyperdiffusion.
  bool is_steady = false;      ///< Whether the initial state is the exact solution.
  /// The depth at the start, in m.
  std::function<double(const Point&)> depth = {};
  /// The velocity at the start, in m/s.
  std::function<UVVector<double>(const Point&)> velocity = {};
  /// The height of the ground, in m.
  std::function<double(const Point&)> ground = [](const Point&) { return 0.0; };

  std::vector<Forcing> forcings = {};        ///< Terms that are added after each step.
  std::vector<Tracer> tracers = {};          ///< The passive tracers that the flow carries.
  std::vector<Diagnostic> diagnostics = {};  ///< Further quantities that a run can write.
  /// Further lines for the run to print before its first step.
  Report description = {};

  /// Whether the run has `--method dg`, and so needs neither DSS nor hyperdiffusion.
  bool is_discontinuous() const { return options.is_discontinuous(); }
};

/// A named experiment: its default sizes and times, and what it makes of the Setup.
using Case = extension::Case<Setup>;

/// The cases of `gnomon shallow-water`.
std::vector<Case> cases();
/// The case of `gnomon shallow-water` with this name. Throws, listing the names, if there is none.
Case case_named(const std::string& name);

/// Shallow water with these cases, for `driver::run_program` or `driver::make_model`.
driver::ModelDefinition definition(const std::vector<Case>& offered = cases());

}  // namespace gnomon::shallow_water
