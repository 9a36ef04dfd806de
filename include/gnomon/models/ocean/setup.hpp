// What defines a run of the ocean, whatever its precision and its sizes.
#pragma once

#include <gnomon/models/ocean/state.hpp>

namespace gnomon::ocean {

/// A function of position. One that is empty gives 0.
using Profile = std::function<double(const Position&)>;

/// One direction of the domain. With a single cell it is flat.
struct Extent {
  double start = 0;         ///< The coordinate of its lower end, in metres.
  double end = 1;           ///< The coordinate of its upper end, in metres.
  bool is_periodic = true;  ///< Whether its ends are joined. If not, they are walls.
  Stretching stretching = Stretching::uniform();  ///< How the sizes of its cells vary.
};

/// A component of the velocity, or a tracer.
struct Variable {
  Profile initial = {};  ///< Its values at the start.
  /// The amplitude of seeded noise, which is added to the initial values.
  Profile noise = {};
  /// Its conditions on the walls. A wall with none has free slip and no flux. Nothing flows through
  /// a wall.
  std::vector<WallCondition> walls = {};
  /// What is given on every side of the solid: a value, a gradient away from it, or a flux into it.
  /// The first two act through the constant viscosity or diffusivity.
  WallCondition::Kind solid_kind = WallCondition::flux;
  double solid_amount = 0;   ///< The value, the gradient or the flux that `solid_kind` names.
  Profile sponge_rate = {};  ///< The rate at which a sponge draws it to its `target`, in 1/s.
  Profile target = {};       ///< The values to which its sponge draws it.
};

/// A Variable at centres, which the flow carries and mixes.
struct Tracer : Variable {
  /// Makes a tracer that is 0 everywhere, with no flux through any wall.
  explicit Tracer(std::string own_name, std::string own_units = "1")
      : name(std::move(own_name)), units(std::move(own_units)) {}

  std::string name;   ///< The name of its field, its budget and its diagnostic.
  std::string units;  ///< Its units, as UDUNITS spells them.
  /// Its constant diffusivity, in m^2/s. By default it is the setup's.
  std::optional<double> diffusivity = {};
};

/// What the buoyancy comes from.
enum class Buoyancy {
  none,    ///< The fluid has no buoyancy.
  tracer,  ///< It is the tracer "b".
  linear,  ///< It is LinearSeawater's, of the tracers "T" and "S".
  teos10,  ///< It is Teos10's, of the tracers "T" and "S".
};

/// The eddy viscosity and diffusivity, which add to the constant ones.
enum class Closure {
  none,               ///< There are only the constant ones.
  smagorinsky_lilly,  ///< They are Smagorinsky's, with Lilly's factor for stratification.
  amd,                ///< They are those of anisotropic minimum dissipation.
};

/// A function `forcing(rate, now, time)` that adds to the State `rate`, given the Fields `now`, in
/// each stage.
using Forcing = extension::Forcing<State, Fields>;
/// A name, units, and a function of the Fields that gives a field or an expression.
using Diagnostic = extension::Diagnostic<Fields>;

/// What defines a run of the ocean. A case fills it in, and parameters that every case takes then
/// change what it has set.
class Setup {
 public:
  /// Makes the setup of a periodic unit cube at rest, with those sizes.
  explicit Setup(driver::RunOptions sizes) : options(std::move(sizes)) {}

  /// Makes a WallCondition's `factor`, a function that gives `f` of the model's time.
  std::function<double()> in_time(const std::function<double(double time)>& f) const {
    return [f, time = m_time] { return f(*time); };
  }
  /// Sets the time that `in_time` reads. The model calls it before it uses any condition.
  void set_time(double time) const { *m_time = time; }
  /// The tracer with this name. Throws if there is none.
  Tracer& tracer(const std::string& name);

  /// The run's sizes, which a case only reads.
  driver::RunOptions options;

  Extent x = {};  ///< The domain along x.
  Extent y = {};  ///< The domain along y.
  Extent z = {};  ///< The domain along z, which is up.
  /// The height of the floor. Cells are solid where their centres lie at or below it.
  Profile bottom = {};
  /// Whether a cell with its centre there is solid, besides those under the `bottom`.
  std::function<bool(const Position&)> is_solid = {};

  Variable u = {};                   ///< The velocity along x.
  Variable v = {};                   ///< The velocity along y.
  Variable w = {};                   ///< The velocity along z.
  std::vector<Tracer> tracers = {};  ///< The tracers, in the order of the State's.
  std::uint64_t seed = 1;  ///< The seed of the initial noise, which is the same on any ranks.

  Buoyancy buoyancy = Buoyancy::none;  ///< What the buoyancy comes from.
  /// The constants of the linear equation. TEOS-10 takes its gravity.
  LinearSeawater seawater = {};
  /// The reference density of TEOS-10, in kg/m^3.
  double reference_density = Teos10{}.reference_density;
  double coriolis_parameter = 0;  ///< The f_0 in the Coriolis parameter, f_0 + beta y, in 1/s.
  double beta = 0;                ///< The rise of the Coriolis parameter along y, in 1/(m s).

  double viscosity = 0;  ///< The constant viscosity, in m^2/s.
  /// The constant diffusivity of tracers that have none of their own, in m^2/s.
  double diffusivity = 0;
  /// A further viscosity along z, in m^2/s, which is stepped implicitly.
  double vertical_viscosity = 0;
  /// A further diffusivity along z, in m^2/s, which is stepped implicitly.
  double vertical_diffusivity = 0;
  /// The closure that adds eddy coefficients to the constant ones.
  Closure closure = Closure::none;
  SmagorinskyConstants smagorinsky = {};  ///< The constants of Closure::smagorinsky_lilly.
  double prandtl_number = 1;  ///< Smagorinsky-Lilly's eddy viscosity over its diffusivity.
  double amd_constant = default_amd_constant;  ///< The constant of Closure::amd.
  /// The coefficient of quadratic drag, on the bottom and on the solid.
  double drag_coefficient = 0;

  Scheme time_stepper = Scheme::wray3;  ///< The scheme in time, which is `wray3` or `ab2`.
  /// The Courant number to which the steps adapt. With 0, the model takes each step as it is given.
  /// By default it is 0.7 for `wray3`, and 0.2 for `ab2`.
  std::optional<double> courant_number = {};
  ProjectionOptions projection = {};  ///< The options of the pressure solver.

  /// The drop in buoyancy that ends the mixed layer. The default is about 0.03 kg/m^3.
  double mixed_layer_threshold = 3e-4;

  std::vector<Forcing> forcings = {};        ///< The forcings, which act in each stage.
  std::vector<Diagnostic> diagnostics = {};  ///< Further quantities that the run can write.
  /// Further lines for the run to print before its first step.
  Report description = {};

 private:
  std::shared_ptr<double> m_time = std::make_shared<double>(0);
};

}  // namespace gnomon::ocean
