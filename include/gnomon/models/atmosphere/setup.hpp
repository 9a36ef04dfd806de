// What defines a run of the atmosphere, whatever its precision and its sizes.
#pragma once

#include <gnomon/models/atmosphere/column_scheme.hpp>

namespace gnomon::atmosphere {

/// The air at one place.
struct Air {
  double pressure;     ///< The pressure, in Pa.
  double temperature;  ///< The temperature, in K.
  double u = 0;        ///< The wind to the east, or along x, in m/s.
  double v = 0;        ///< The wind to the north, or along y, in m/s.
  double w = 0;        ///< The upward wind, in m/s.
  double water = 0;    ///< The total water's share of the mass. At the start, all of it is vapour.
};

/// The air at one centre of a running model.
struct Sample : Position, Air {
  int level;                    ///< The number of its cell, from 0 at the ground.
  double tracer;                ///< The first passive tracer's share of the mass.
  double ground = 0;            ///< The height of its column's ground over the sea, in metres.
  double surface_pressure = 0;  ///< The pressure at its column's ground, in Pa.
};

/// A number that a run prints at its end, from the values of all Samples.
struct Statistic {
  /// How the values of all Samples become one number.
  enum Kind {
    least,             ///< It is the least value.
    greatest,          ///< It is the greatest value.
    root_mean_square,  ///< It is the root of the mean square, weighted by volume.
  };
  /// The value of a Sample that does not count.
  static constexpr double left_out = std::numeric_limits<double>::max();

  std::string name;                            ///< What its line is called.
  Kind kind;                                   ///< How its values become one number.
  std::function<double(const Sample&)> value;  ///< Its value for one Sample, or `left_out`.
  /// If it is an error against a known solution: the times at which that holds. It is left out at
  /// others, and after a restart has changed the case's parameters.
  std::function<bool(double time)> is_exact_at = {};
};

/// What the columns stand on. A box and a slice are periodic, and centred on 0.
enum class Domain {
  sphere,  ///< A cubed sphere of the Setup's `radius`.
  box,     ///< A rectangle of its `width` and `breadth`.
  slice,   ///< A line of its `width`.
  column,  ///< A single column.
};

/// What becomes of moist air's condensate.
enum class Phases {
  warm,        ///< Cloud is liquid, in equilibrium.
  mixed,       ///< Cloud is liquid and ice, in equilibrium.
  prognostic,  ///< The state carries snow, cloud water and cloud ice, which only schemes change.
};

/// A function `forcing(rate, now, time)` that adds to the State `rate`, given the Fields `now`.
using Forcing = extension::Forcing<State, Fields>;
/// A passive tracer, whose field is `rho_` and its name.
struct Tracer {
  std::string name;  ///< The name of its diagnostic, and of its field after `rho_`.
  /// Its share of the mass at the start.
  std::function<double(const Position&)> initial;
  /// Whether what a step leaves below 0 is filled from the same column.
  bool is_never_negative = false;
};

/// A name, units, and a function of the Fields that gives a field or an expression.
using Diagnostic = extension::Diagnostic<Fields>;

/// What defines a run of the atmosphere. A case fills it in, and parameters that every case takes
/// then change what it has set.
class Setup {
 public:
  /// Makes an empty setup of those sizes, and reads the constants of air.
  Setup(driver::RunOptions sizes, driver::ParameterReader& read);

  /// Appends one of our schemes to `schemes`, and reads its constants.
  /// docs/models/extending.md has their names. A microphysics with ice also sets `phases`.
  void add_scheme(driver::ParameterReader& read, const std::string& name);
  /// Gives a constant of a scheme that is yet to be added another default, by its parameter's name.
  void set_default(const std::string& name, double value);
  /// The physical constants. Only parameters change them, so that a run's records hold what it
  /// used.
  const Constants& constants() const { return m_constants; }

  /// The run's sizes, which a case only reads.
  driver::RunOptions options;

  Domain domain = Domain::sphere;  ///< What the columns stand on.
  double radius = 0;               ///< The sphere's radius, in metres.
  double rotation_rate = 0;        ///< The planet's rate of rotation, in radians for each second.
  double width = 0;                ///< The length of a box or a slice along x, in metres.
  double breadth = 0;              ///< The length of a box along y, in metres.
  /// The latitude of a box, a slice or a column in degrees, for its rotation and its schemes. A
  /// column turns about its `background` wind.
  double latitude = 0;
  /// The thickness of the lowest cell, which stretches the levels if it is below their mean. With
  /// 0, dry levels are even.
  double lowest_cell = 0;
  /// The height of the ground. If it is empty, the ground is flat.
  std::function<double(const Position&)> ground = {};
  /// The temperature of the surface, in K. By default it is that of the `background` air on the
  /// ground.
  std::function<double(const Position&)> surface_temperature = {};

  /// The air at the start.
  std::function<Air(const Position&)> initial = {};
  /// What the air would be without its disturbance. By default, `initial`.
  std::function<Air(const Position&)> background = {};
  /// Whether the state has water and rain, and the air condenses.
  bool is_moist = false;
  Phases phases = Phases::warm;  ///< What becomes of moist air's condensate.
  /// The zenith angle in degrees at which the sun stands for ever, if it is set before the
  /// radiation is added.
  std::optional<double> fixed_zenith = {};
  /// The depth in metres of a SlabOcean, which then follows the schemes. With 0, the surface's
  /// temperature is given.
  double slab_depth = 0;
  /// If set, the fluxes of mass north and up are the initial ones times this. Only tracers and mass
  /// move.
  std::function<double(double time)> wind_factor = {};

  /// The coefficient of the squared Laplacian, over the cube of the nodes' mean spacing.
  double hyperdiffusion_speed = 0;
  /// The coefficient of plain diffusion of wind, enthalpy and tracers, in m^2/s.
  double viscosity = 0;
  double sponge_rate = 0;     ///< The rate at which the sponge damps w at the lid, in 1/s.
  double sponge_base = 0;     ///< The height from which the sponge's rate rises, in metres.
  int newton_iterations = 1;  ///< The number of Newton steps in each implicit stage.
  /// The greatest w to expect, where that is well above the initial one. It bounds the step.
  double greatest_w = 0;
  /// The longest step that the schemes can take, given the thickness of the lowest cell.
  /// `add_scheme` may shorten it.
  std::function<double(double lowest_cell)> step_limit = {};

  /// The column schemes. They run in this order, once in each step, after the dynamics.
  std::vector<ColumnScheme> schemes = {};
  /// The forcings, which act once in each step, after the schemes.
  std::vector<Forcing> forcings = {};
  std::vector<Tracer> tracers = {};  ///< The named passive tracers. They follow the numbered ones.
  /// The number of numbered passive tracers, which are `tracer_0` and so on.
  int tracer_count = 0;
  /// A numbered tracer's share of the mass at the start. By default each is a smooth bell.
  std::function<double(const Position&, int number)> numbered_tracer = {};
  std::vector<Diagnostic> diagnostics = {};  ///< Further quantities that the run can write.
  std::vector<Statistic> statistics = {};    ///< Further numbers that the run prints at its end.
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
