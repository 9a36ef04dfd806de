// What defines a run of the ocean, whatever its precision and its sizes.
#pragma once

#include <gnomon/models/ocean/state.hpp>

namespace gnomon::ocean {

/// A function of position. One that is empty gives 0.
using Profile = std::function<double(const Position&)>;

/// One direction of the domain. With a single cell it is flat.
struct Extent {
  double start = 0, end = 1;
  bool is_periodic = true;
  Stretching stretching = Stretching::uniform();
};

/// A component of the velocity, or a tracer.
struct Variable {
  Profile initial = {};
  /// The amplitude of seeded noise, which is added to the initial values.
  Profile noise = {};
  /// A wall with none has free slip and no flux. Nothing flows through a wall.
  std::vector<WallCondition> walls = {};
  /// The same on every side of the solid: a value, a gradient away from it, or a flux into it. The
  /// first two act through the constant viscosity or diffusivity.
  WallCondition::Kind solid_kind = WallCondition::flux;
  double solid_amount = 0;
  /// Where this rate is not 0, a sponge draws the variable to its `target`.
  Profile sponge_rate = {}, target = {};
};

struct Tracer : Variable {
  explicit Tracer(std::string own_name, std::string own_units = "1")
      : name(std::move(own_name)), units(std::move(own_units)) {}

  std::string name, units;
  /// By default, the setup's.
  std::optional<double> diffusivity = {};
};

/// What the buoyancy comes from: nothing; the tracer "b"; or the tracers "T" and "S".
enum class Buoyancy { none, tracer, linear, teos10 };

/// The eddy viscosity and diffusivity, which add to the constant ones.
enum class Closure { none, smagorinsky_lilly, amd };

/// `forcing(rate, now, time)` adds to the State `rate`, given the Fields `now`, in each stage.
using Forcing = extension::Forcing<State, Fields>;
/// A name, units, and a function of the Fields that gives a field or an expression.
using Diagnostic = extension::Diagnostic<Fields>;

/// A case fills this in. Parameters that every case takes then change what it has set.
class Setup {
 public:
  explicit Setup(driver::RunOptions sizes) : options(std::move(sizes)) {}

  /// For a WallCondition's `factor`: a function that gives `f` of the model's time.
  std::function<double()> in_time(const std::function<double(double time)>& f) const {
    return [f, time = m_time] { return f(*time); };
  }
  /// The model calls this before it uses any condition.
  void set_time(double time) const { *m_time = time; }
  /// The one with this name. Throws if there is none.
  Tracer& tracer(const std::string& name);

  /// The run's sizes, which a case only reads.
  driver::RunOptions options;

  Extent x = {}, y = {}, z = {};
  /// Cells are solid where their centres lie at or below the `bottom`, or where `is_solid` holds.
  Profile bottom = {};
  std::function<bool(const Position&)> is_solid = {};

  Variable u = {}, v = {}, w = {};
  std::vector<Tracer> tracers = {};
  std::uint64_t seed = 1;

  Buoyancy buoyancy = Buoyancy::none;
  /// The constants of the linear equation. TEOS-10 takes its gravity.
  LinearSeawater seawater = {};
  double reference_density = Teos10{}.reference_density;
  /// f = coriolis_parameter + beta y.
  double coriolis_parameter = 0, beta = 0;

  double viscosity = 0, diffusivity = 0;
  /// These add to the others along z, and are stepped implicitly.
  double vertical_viscosity = 0, vertical_diffusivity = 0;
  Closure closure = Closure::none;
  SmagorinskyConstants smagorinsky = {};
  double prandtl_number = 1, amd_constant = default_amd_constant;
  /// Of quadratic drag, on the bottom and on the solid.
  double drag_coefficient = 0;

  /// `wray3` or `ab2`.
  Scheme time_stepper = Scheme::wray3;
  /// That to which the steps adapt. With 0, the model takes each step as it is given. By default it
  /// is 0.7 for `wray3`, and 0.2 for `ab2`.
  std::optional<double> courant_number = {};
  ProjectionOptions projection = {};

  /// The drop in buoyancy that ends the mixed layer. The default is about 0.03 kg/m^3.
  double mixed_layer_threshold = 3e-4;

  std::vector<Forcing> forcings = {};
  std::vector<Diagnostic> diagnostics = {};
  /// Further lines for the run to print before its first step.
  Report description = {};

 private:
  std::shared_ptr<double> m_time = std::make_shared<double>(0);
};

}  // namespace gnomon::ocean
