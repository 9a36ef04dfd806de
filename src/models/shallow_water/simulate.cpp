// A run of the model, for the precision MODEL_REAL and the node count MODEL_NQ.
#include "model.hpp"
#include "models/driver/integrate.hpp"
#include "models/driver/report.hpp"
#include "models/driver/summary.hpp"
#include "quantities.hpp"
#include "run.hpp"

namespace gnomon::shallow_water {
namespace {

using driver::report;

template <class Space>
std::string place(const Extremum<Space>& node) {
  return concatenate("longitude ", shortest_text(static_cast<float>(node.point.lon)), ", latitude ",
                     shortest_text(static_cast<float>(node.point.lat)), " (element ", node.element,
                     ", node ", node.i, ", ", node.j, ")");
}

template <class Space>
void check_initial_state(const Model<Space>& model, const std::string& source) {
  model.watch(0);
  if (const auto seen = model.first_non_finite()) {
    fail("The initial state is not finite at ", place(seen->node), ". Check ", source, ".");
  }
  if (const auto node = model.shallowest(); node.value <= 0) {
    fail("The initial depth is ", shortest_text(node.value), " m at ", place(node),
         ", but it must be positive. Check ", source, ".");
  }
}

template <class Space>
void report_setup(const driver::Run& run, const Model<Space>& model,
                  const driver::Timeline& timeline) {
  const driver::RunOptions& options = run.options;
  driver::report_machine(run);
  report("mesh", model.space().mesh().description());
  report("elements", concatenate(model.space().mesh().element_count()));
  report("poly nodes", concatenate(options.poly_nodes));
  report("resolution", shortest_text(model.resolution()) + " m");
  report("D4", shortest_text(model.hyperdiffusion()) + " m^4/s");
  driver::report_timeline(run, timeline);
}

template <class Space>
driver::Stepper stepper_of(const Model<Space>& model,
                           const driver::DiagnosticOptions& diagnostics) {
  return {[&](double, double length) { model.step(length); },
          [&](Index step) { model.watch(step); },
          [&]() -> std::optional<driver::Fault> {
            const auto seen = model.first_non_finite();
            if (!seen) return std::nullopt;
            return driver::Fault{seen->step, place(seen->node)};
          },
          [&](const std::string& path, StateInfo info, const WriteOptions& output) {
            info.units = {{"h", "m"}, {"u", "m s-1"}};
            write_state(path, model.state(), info, output);
          },
          [&] { return gauges_of(model, diagnostics); }};
}

}  // namespace

template <class Real, int Nq>
void simulate(const driver::Run& run, const TestCase& test) {
  using Space = SpectralSpace<Real, Nq>;
  const driver::RunOptions& options = run.options;
  const CubedSphere mesh(test.planet.radius, options.panel_size,
                         run.restart ? std::get<CubedSphere>(run.restart->mesh()).element_map()
                                     : ElementMap::normalized_bilinear);
  const Quadrature quadrature = Quadrature::gauss_lobatto(options.poly_nodes);
  require_memory(
      Model<Space>::bytes_needed(mesh, quadrature, run.comm),
      concatenate("--panel-size ", options.panel_size, " with --poly-nodes ", options.poly_nodes),
      run.comm);
  const Model<Space> model(
      test, Space(mesh, quadrature, run.comm,
                  run.restart ? run.restart->area_correction() : AreaCorrection::none));

  // Drifts and the automatic step are from the start of the whole run, where that is known.
  const auto restore = [&] {
    model.restore(*run.restart);
    check_initial_state(model, '"' + run.restart->path() + '"');
  };
  const bool has_maps = run.parameters.has("terrain_file") || run.parameters.has("initial_file");
  const char* const source =
      has_maps ? "the parameters, and the maps in the files that they name" : "the parameters";
  run.knows_its_start() ? check_initial_state(model, source) : restore();
  const driver::Timeline timeline(options, model.stability_limit(),
                                  run.restart ? run.restart->info() : StateInfo{});
  const double mass = model.mass(), energy = model.energy();
  if (run.restart && run.knows_its_start()) restore();
  report_setup(run, model, timeline);

  const driver::Effort effort =
      driver::integrate(run, timeline, stepper_of(model, options.diagnostics));

  report("mass drift", shortest_text((model.mass() - mass) / mass));
  report("energy drift", shortest_text((model.energy() - energy) / energy));
  if (const auto errors = model.errors()) {
    report("l1 error", shortest_text(errors->l1));
    report("l2 error", shortest_text(errors->l2));
    report("linf error", shortest_text(errors->linf));
  }
  driver::report_speed(
      effort, static_cast<double>(mesh.element_count() * model.space().nodes_per_element()));
}

template void simulate<MODEL_REAL, MODEL_NQ>(const driver::Run&, const TestCase&);

}  // namespace gnomon::shallow_water
