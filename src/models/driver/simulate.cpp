#include "simulate.hpp"

#include <cmath>
#include <iostream>

#include "draw.hpp"
#include "integrate.hpp"
#include "name_check.hpp"
#include "report.hpp"
#include "start.hpp"
#include "stop_signals.hpp"

namespace gnomon::driver {
namespace {

void report_lines(const Report& lines) {
  for (const auto& [name, value] : lines) report(name, value);
}

void report_machine(const Run& run) {
  const RunOptions& options = run.options;
  report("test case", options.test_case + (options.compat ? " (as in ClimaShallowWater.jl)" : ""));
  report("backend", backend());
  report("ranks", concatenate(run.comm.size()));
  report("threads", concatenate(concurrency()));
  report("float type", options.single_precision ? "Float32" : "Float64");
}

void report_timeline(const Run& run, const Timeline& timeline) {
  const RunOptions& options = run.options;
  if (run.restart) {
    const bool is_exact = run.restart->format() == FileFormat::gnomon;
    report("restart",
           run.restart_name + (is_exact ? "" : " (ClimaCore's layout, so only to round-off)"));
    report("time start", shortest_text(run.restart->info().time) + " s");
  }
  report("time step", shortest_text(timeline.time_step()) + " s");
  report("time end", shortest_text(options.time_end) + " s");
  report("steps", concatenate(timeline.step_count()));
  report("output", run.writes_files() ? options.output_dir : "none");
}

void report_speed(const Run& run, const Model& model, const Timeline& timeline,
                  const Effort& effort) {
  if (effort.steps == 0) return;
  if (model.inner_steps()) report("inner steps", concatenate(*model.inner_steps()));
  const auto& [nx, ny, nz] = run.options.cells;
  const Index nodes =
      run.model.has_cells() ? Index{nx} * ny * nz : model.state().front().total_node_count();
  const auto node_steps =
      static_cast<double>(nodes) * static_cast<double>(model.inner_steps().value_or(effort.steps));
  report("ns per node per step",
         shortest_text(std::round(1e12 * effort.seconds / node_steps) / 1000));
  if (!run.model.has_levels()) return;
  const double simulated = timeline.time_after(timeline.first_step() + effort.steps) -
                           timeline.time_after(timeline.first_step());
  report("simulated years per day",
         shortest_text(static_cast<float>(simulated / effort.seconds / 365.25)));
}

}  // namespace

void simulate(Run run) {
  check_names_early(run);
  const Start first = start(run);
  Model& model = *first.model;
  const Timeline& timeline = first.timeline;
  report_machine(run);
  report_lines(model.description());
  report_timeline(run, timeline);
  if (!run.writes_files() && run.comm.any(!std::cout)) {
    fail("Cannot write to standard output, which would hold all of this run's results. ",
         "Send it to a file with room.");
  }
  const bool draws = run.plots && run.options.output_nsteps > 0;
  if (draws) plot::check_can_draw();

  Output output(run, timeline, model);
  const Effort effort = integrate(run, timeline, model, output);
  if (first.counts_from_here)
    report("drifts since", shortest_text(timeline.time_after(timeline.first_step())) + " s");
  report_lines(model.results());
  report_speed(run, model, timeline, effort);
  if (draws && effort.steps == timeline.step_count())
    run.comm.on_root([&] { draw(states_at(run.options.output_dir).back(), "", {}); });
  end_if_interrupted(run.comm);
}

}  // namespace gnomon::driver
