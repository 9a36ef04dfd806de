#include "run.hpp"

#include <cmath>
#include <gnomon/core/memory.hpp>
#include <gnomon/physics/boundary_layer.hpp>

#include "model.hpp"
#include "models/atmosphere/built.hpp"
#include "models/driver/report.hpp"
#include "models/driver/stability.hpp"
#include "models/driver/summary.hpp"

namespace gnomon::atmosphere {
namespace {

using driver::report;

// As in GNOMON_ATMOSPHERES, by precision and Kind.
constexpr std::string_view instance_names[2][5] = {
    {" float_tuned_sphere ", " float_sphere ", " float_box ", " float_slice ", " float_column "},
    {" double_tuned_sphere ", " double_sphere ", " double_box ", " double_slice ",
     " double_column "}};

template <class Real, Kind K>
std::unique_ptr<Model> make_if_built([[maybe_unused]] const TestCase& test,
                                     [[maybe_unused]] const driver::RunOptions& options,
                                     [[maybe_unused]] const Communicator& comm) {
  constexpr std::string_view name = instance_names[sizeof(Real) / 8][static_cast<int>(K)];
  if constexpr (built_instances.find(name) != std::string_view::npos) {
    return make_instance<Real, K>(test, options, comm);
  } else {
    fail("This run needs the atmosphere", name,
         "but the build left it out. Configure with "
         "-DGNOMON_ATMOSPHERES=all, or add it to that list.");
  }
}

template <class Real>
std::unique_ptr<Model> make_model(const driver::Run& run, const TestCase& test) {
  const driver::RunOptions& options = run.options;
  // Thirteen states, and the fields that the terms and the schemes work in.
  const double fields =
      13 * (5 + test.all_tracer_count()) + (test.forcing == Forcing::none ? 30 : 70);
  require_memory(fields * sizeof(Real) * setup_of(test, options).points / run.comm.size(),
                 concatenate("--panel-size ", options.panel_size, " with --poly-nodes ",
                             options.poly_nodes, " and --levels ", options.levels),
                 run.comm);
  auto* make = options.poly_nodes == 4 && !test.ground ? make_if_built<Real, Kind::tuned_sphere>
                                                       : make_if_built<Real, Kind::sphere>;
  if (test.domain == Domain::box) make = make_if_built<Real, Kind::box>;
  if (test.domain == Domain::slice) make = make_if_built<Real, Kind::slice>;
  if (test.domain == Domain::column) make = make_if_built<Real, Kind::column>;
  return make(test, options, run.comm);
}

double speed_of(const Sample& s) { return std::hypot(s.u, s.v); }

// Across levels, momentum and tracers move explicitly, and the physics is split from the dynamics.
double column_limit(const TestCase& test, double cell, double initial_w) {
  const double w = std::max(initial_w, test.updraught);
  const double crossing = w > 0 ? cell / w : HUGE_VAL;
  if (test.forcing == Forcing::none) return crossing;
  // In a strong convective layer; and from a wind of 50 m/s.
  const double diffusivity =
      (test.schemes.mass_flux ? 500 : 0) + boundary_layer_coefficient * 50 * cell / 2;
  const bool mixes_explicitly = test.is_moist() && !test.schemes.implicit_mixing;
  return std::min(
      {crossing, 1800.0, mixes_explicitly ? cell * cell / (2 * diffusivity) : HUGE_VAL});
}

// Sound along the levels is explicit, and so are rotation and diffusion.
double stability_limit(const Model& model, const TestCase& test,
                       const driver::RunOptions& options) {
  const Thermodynamics<>& air = test.constants;
  // Enthalpy diffuses faster than wind by this ratio, for it is the energy that changes.
  const double gamma = air.dry_cp() / air.dry_cv;
  const auto fastest = [&](const Sample& s) {
    return speed_of(s) + (test.wind_factor ? 0 : std::sqrt(gamma * air.dry_gas * s.temperature));
  };
  const auto rising = [](const Sample& s) { return std::abs(s.w); };
  const std::vector<double> greatest =
      model.measure({{"", Diagnostic::greatest, fastest}, {"", Diagnostic::greatest, rising}});
  const double speed = greatest[0];
  const double cell = Levels(0, options.z_top, options.levels, test.stretching).faces()[1];
  const Setup& setup = model.setup();
  const driver::Stiffness stiffness = {
      speed * setup.fineness,       setup.fineness,
      2 * test.rotation_rate,       gamma * setup.hyperdiffusion,
      gamma * test.viscosity,       gamma * test.viscosity * 4 / (cell * cell),
      test.domain != Domain::sphere};
  return std::min(column_limit(test, cell, greatest[1]),
                  driver::stability_limit(options.poly_nodes, stiffness));
}

void check_finite(const Model& model, const std::string& source) {
  model.watch(0);
  if (const auto fault = model.fault()) {
    fail("The initial state is not finite, or has no mass, at ", fault->place, ". Check ", source,
         ".");
  }
}

void restore(Model& model, const StateFile& file) {
  try {
    model.restore(file);
  } catch (const SpaceMismatch& mismatch) {
    fail(mismatch.cause(), " Parameters that shape the grid cannot change in a restart.");
  }
  check_finite(model, '"' + file.path() + '"');
}

void report_setup(const driver::Run& run, const Setup& setup, const driver::Timeline& timeline) {
  driver::report_machine(run);
  report("mesh", setup.mesh);
  report("levels", concatenate(run.options.levels));
  report("z top", shortest_text(run.options.z_top) + " m");
  if (setup.resolution > 0) {
    report("poly nodes", concatenate(run.options.poly_nodes));
    report("resolution", shortest_text(static_cast<float>(setup.resolution)) + " m");
    report("D4", shortest_text(static_cast<float>(setup.hyperdiffusion)) + " m^4/s");
  }
  driver::report_timeline(run, timeline);
}

// A drift is the change that no inflow explains, over the total at the start of this run.
void report_budgets(const TestCase& test, const Totals& start, const Totals& end,
                    const Totals& inflow) {
  const auto drift = [&](const char* name, double Totals::*total) {
    if (start.*total != 0)
      report(name, shortest_text((end.*total - start.*total - inflow.*total) / start.*total));
  };
  drift("dry mass drift", &Totals::dry_mass);
  drift("water drift", &Totals::water);
  if (!test.wind_factor) drift("energy drift", &Totals::energy);
  drift("tracer drift", &Totals::tracer);
  if (test.forcing != Forcing::none)
    report("energy inflow", shortest_text(inflow.energy / start.energy));
  if (test.is_moist()) report("water inflow", shortest_text(inflow.water / start.water));
}

void report_diagnostics(const Model& model, const TestCase& test) {
  const auto w = [](const Sample& s) { return s.w; };
  const auto tracer = [](const Sample& s) { return s.tracer; };
  std::vector<Diagnostic> all = {{"greatest speed", Diagnostic::greatest, speed_of},
                                 {"least w", Diagnostic::least, w},
                                 {"greatest w", Diagnostic::greatest, w}};
  if (test.tracer_count > 0)
    all.insert(all.end(), {{"least tracer", Diagnostic::least, tracer},
                           {"greatest tracer", Diagnostic::greatest, tracer}});
  all.insert(all.end(), test.diagnostics.begin(), test.diagnostics.end());
  const std::vector<double> values = model.measure(all);
  for (std::size_t k = 0; k < all.size(); ++k) report(all[k].name, shortest_text(values[k]));
}

}  // namespace

void run(const driver::RunOptions& options, const Parameters& parameters) {
  const Runtime runtime(options.start_mpi);
  driver::Run run("atmosphere", options, parameters, runtime.comm());
  const TestCase test = make_test_case(run.options, run.parameters);
  run.parameters = test.used;
  const std::unique_ptr<Model> model =
      (run.options.single_precision ? make_model<float> : make_model<double>)(run, test);
  check_finite(*model, "--z-top and the parameters");
  const driver::Timeline timeline(run.options, stability_limit(*model, test, run.options),
                                  run.restart ? run.restart->info() : StateInfo{});
  if (run.restart) restore(*model, *run.restart);
  report_setup(run, model->setup(), timeline);
  for (const auto& [name, value] : test.terrain_lines) report(name, value);
  const Totals start = model->totals();

  const driver::Effort effort =
      driver::integrate(run, timeline,
                        {[&](double time, double length) { model->step(time, length); },
                         [&](Index step) { model->watch(step); }, [&] { return model->fault(); },
                         [&](const std::string& path, const StateInfo& info,
                             const WriteOptions& output) { model->write(path, info, output); },
                         [&] { return model->gauges(run.options.diagnostics); }});

  const double time = timeline.time_after(timeline.first_step() + effort.steps);
  const Totals end = model->totals();
  report_budgets(test, start, end, model->inflow());
  report_diagnostics(*model, test);
  driver::report_speed(effort, model->setup().points);
  if (effort.steps > 0) {
    const double years_per_day =
        (time - timeline.time_after(timeline.first_step())) / effort.seconds / 365.25;
    report("simulated years per day", shortest_text(static_cast<float>(years_per_day)));
  }
}

}  // namespace gnomon::atmosphere
