// What defines a run of the atmosphere, whatever its precision and its sizes.
#pragma once

#include <gnomon/models/atmosphere/column_scheme.hpp>

namespace gnomon::atmosphere {

/// The air at one place.
struct Air {
  double pressure, temperature;
  double u = 0, v = 0, w = 0;
  double water = 0;  ///< its share of the mass; at the start, all is vapour
};

/// The air at one centre of a running model.
struct Sample : Position, Air {
  int level;
  double tracer;  ///< the first passive one's share of the mass
  /// Of the sample's column: the ground's height over the sea, as `z` is, and the pressure there.
  double ground = 0, surface_pressure = 0;
};

/// A number that a run prints at its end, from the values of all Samples.
struct Statistic {
  enum Kind { least, greatest, root_mean_square };
  /// The value of a Sample that does not count.
  static constexpr double left_out = std::numeric_limits<double>::max();

  std::string name;
  Kind kind;
  std::function<double(const Sample&)> value;
  /// If it is an error against a known solution: the times at which that holds. It is left out at
  /// others, and after a restart has changed the case's parameters.
  std::function<bool(double time)> is_exact_at = {};
};

/// What the columns stand on. A box and a slice are periodic, and centred on 0.
enum class Domain { sphere, box, slice, column };

/// What becomes of moist air's condensate.
enum class Phases {
  warm,        ///< cloud is liquid, in equilibrium
  mixed,       ///< cloud is liquid and ice, in equilibrium
  prognostic,  ///< the state carries snow, cloud water and cloud ice, which only schemes change
};

/// `forcing(rate, now, time)` adds to the State `rate`, given the Fields `now`.
using Forcing = extension::Forcing<State, Fields>;
/// A passive tracer, whose field is `rho_` and its name.
struct Tracer {
  std::string name;
  /// Its share of the mass at the start.
  std::function<double(const Position&)> initial;
  /// If so, whatever a step leaves below 0 is filled from the same column.
  bool is_never_negative = false;
};

/// A name, units, and a function of the Fields that gives a field or an expression.
using Diagnostic = extension::Diagnostic<Fields>;

/// A case fills this in. Parameters that every case takes then change what it has set.
class Setup {
 public:
  /// Reads the constants of air.
  Setup(driver::RunOptions sizes, driver::ParameterReader& read);

  /// Appends one of our schemes to `schemes`, and reads its constants.
  /// docs/models/extending.md has their names. A microphysics with ice also sets `phases`.
  void add_scheme(driver::ParameterReader& read, const std::string& name);
  /// Gives a constant of a scheme that is yet to be added another default, by its parameter's name.
  void set_default(const std::string& name, double value);
  /// Only parameters change them, so that a run's records hold what it used.
  const Constants& constants() const { return m_constants; }

  /// The run's sizes, which a case only reads.
  driver::RunOptions options;

  Domain domain = Domain::sphere;
  double radius = 0, rotation_rate = 0;
  double width = 0, breadth = 0;  ///< of a box or a slice
  /// Of a box, a slice or a column, for its rotation and its schemes. A column turns about its
  /// `background` wind.
  double latitude = 0;
  /// The thickness of the lowest cell, which stretches the levels if it is below their mean. With
  /// 0, dry levels are even.
  double lowest_cell = 0;
  /// The height of the ground. If it is empty, the ground is flat.
  std::function<double(const Position&)> ground = {};
  /// By default, that of the `background` air on the ground.
  std::function<double(const Position&)> surface_temperature = {};

  /// The air at the start.
  std::function<Air(const Position&)> initial = {};
  /// What the air would be without its disturbance. By default, `initial`.
  std::function<Air(const Position&)> background = {};
  /// Whether the state has water and rain, and the air condenses.
  bool is_moist = false;
  Phases phases = Phases::warm;
  /// In degrees. If it is set before the radiation is added, the sun stands there for ever.
  std::optional<double> fixed_zenith = {};
  /// Of a SlabOcean, which then follows the schemes. With 0, the surface's temperature is given.
  double slab_depth = 0;
  /// If set, the fluxes of mass north and up are the initial ones times this. Only tracers and mass
  /// move.
  std::function<double(double time)> wind_factor = {};

  /// The coefficient of the squared Laplacian, over the cube of the nodes' mean spacing.
  double hyperdiffusion_speed = 0;
  double viscosity = 0;
  /// The sponge damps w, from the height `sponge_base` up to this rate at the lid.
  double sponge_rate = 0, sponge_base = 0;
  int newton_iterations = 1;
  /// The greatest w to expect, where that is well above the initial one. It bounds the step.
  double greatest_w = 0;
  /// The longest step that the schemes can take, given the thickness of the lowest cell.
  std::function<double(double lowest_cell)> step_limit = {};

  /// They run in this order, once in each step, after the dynamics.
  std::vector<ColumnScheme> schemes = {};
  /// They follow the schemes.
  std::vector<Forcing> forcings = {};
  /// They follow the `tracer_count` numbered ones, which are `tracer_0` and so on.
  std::vector<Tracer> tracers = {};
  int tracer_count = 0;
  std::function<double(const Position&, int number)> numbered_tracer = {};
  std::vector<Diagnostic> diagnostics = {};
  std::vector<Statistic> statistics = {};
  /// Further lines for the run to print before its first step.
  Report description = {};

  /// @cond
  // For the model's own use.
  void read_group(driver::ParameterReader& read, const std::string& group);
  /// @endcond

 private:
  Constants m_constants;
};

}  // namespace gnomon::atmosphere
