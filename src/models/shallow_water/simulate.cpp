// A run of the model, for the precision MODEL_REAL and the node count MODEL_NQ.
#include <chrono>

#include "model.hpp"
#include "models/driver/output_folder.hpp"
#include "models/driver/progress.hpp"
#include "models/driver/report.hpp"
#include "models/driver/timeline.hpp"
#include "run.hpp"

namespace gnomon::shallow_water {
namespace {

using driver::report;
using driver::shortest;

template <class Space>
std::string place(const Extremum<Space>& node) {
  return concatenate("longitude ", shortest(static_cast<float>(node.point.lon)), ", latitude ",
                     shortest(static_cast<float>(node.point.lat)), " (element ", node.element,
                     ", node ", node.i, ", ", node.j, ")");
}

template <class Space>
void check_initial_state(const Model<Space>& model) {
  if (const auto node = model.first_non_finite()) {
    fail("The initial state is not finite at ", place(*node), ". Check the parameters.");
  }
  if (const auto node = model.shallowest(); node.value <= 0) {
    fail("The initial depth is ", shortest(node.value), " m at ", place(node),
         ", but it must be positive. Check the parameters.");
  }
}

template <class Space>
void report_setup(const driver::RunOptions& options, const Model<Space>& model,
                  const driver::Timeline& timeline) {
  report("test case", options.test_case + (options.compat ? " (as in ClimaShallowWater.jl)" : ""));
  report("backend", backend());
  report("threads", concatenate(concurrency()));
  report("float type", options.single_precision ? "Float32" : "Float64");
  report("mesh", model.space().mesh().description());
  report("elements", concatenate(model.space().element_count()));
  report("poly nodes", concatenate(options.poly_nodes));
  report("resolution", shortest(model.resolution()) + " m");
  report("D4", shortest(model.hyperdiffusion()) + " m^4/s");
  report("time step", shortest(timeline.time_step()) + " s");
  report("time end", shortest(options.time_end) + " s");
  report("steps", concatenate(timeline.step_count()));
  report("output", options.output_nsteps > 0 ? options.output_dir : "none");
}

// Returns the seconds spent in stepping alone.
template <class Space>
double integrate(const driver::RunOptions& options, const Model<Space>& model,
                 const driver::Timeline& timeline) {
  std::optional<driver::OutputFolder> folder;
  if (options.output_nsteps > 0) folder.emplace(options.output_dir);
  const auto write = [&](Index step) {
    if (!folder || !timeline.writes_after(step)) return;
    write_state(folder->next_file(), model.state(),
                {timeline.time_after(step),
                 step,
                 {{"h", "m"}, {"u", "m s-1"}},
                 {{"model", "shallow-water"},
                  {"test_case", options.test_case},
                  {"compat", options.compat ? "true" : "false"},
                  {"time_units", "s"}}});
  };

  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double> stepping{0};
  write(0);
  driver::Progress progress(timeline.step_count());
  for (Index step = 1; step <= timeline.step_count(); ++step) {
    const Clock::time_point start = Clock::now();
    model.step(timeline.length_of(step));
    fence();
    stepping += Clock::now() - start;
    if (const auto node = model.first_non_finite()) {
      fail("The state turned non-finite in step ", step, " (time ",
           shortest(timeline.time_after(step)), " s) at ", place(*node), ". ", timeline.advice());
    }
    write(step);
    progress.show(step);
  }
  return stepping.count();
}

}  // namespace

template <class Real, int Nq>
void simulate(const driver::RunOptions& options, const TestCase& test) {
  using Space = SpectralSpace<Real, Nq>;
  const CubedSphere mesh(test.planet.radius, options.panel_size);
  const Quadrature quadrature = Quadrature::gauss_lobatto(options.poly_nodes);
  require_memory(
      Model<Space>::bytes_needed(mesh, quadrature),
      concatenate("--panel-size ", options.panel_size, " with --poly-nodes ", options.poly_nodes));

  const Model<Space> model(test, Space(mesh, quadrature));
  check_initial_state(model);
  const driver::Timeline timeline(options, model.stability_limit());
  report_setup(options, model, timeline);

  const double mass = model.mass(), energy = model.energy();
  const double seconds = integrate(options, model, timeline);

  report("mass drift", shortest((model.mass() - mass) / mass));
  report("energy drift", shortest((model.energy() - energy) / energy));
  if (const auto errors = model.errors()) {
    report("l1 error", shortest(errors->l1));
    report("l2 error", shortest(errors->l2));
    report("linf error", shortest(errors->linf));
  }
  if (timeline.step_count() > 0) {
    const double node_steps = static_cast<double>(model.space().node_count()) *
                              static_cast<double>(timeline.step_count());
    report("ns per node per step", shortest(std::round(1e12 * seconds / node_steps) / 1000));
  }
}

template void simulate<MODEL_REAL, MODEL_NQ>(const driver::RunOptions&, const TestCase&);

}  // namespace gnomon::shallow_water
