#include "summary.hpp"

#include <cmath>

#include "report.hpp"

namespace gnomon::driver {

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
           run.restart->path() + (is_exact ? "" : " (ClimaCore's layout, so only to round-off)"));
    report("time start", shortest_text(run.restart->info().time) + " s");
  }
  report("time step", shortest_text(timeline.time_step()) + " s");
  report("time end", shortest_text(options.time_end) + " s");
  report("steps", concatenate(timeline.step_count()));
  report("output",
         options.output_nsteps > 0 || options.diagnostics.any() ? options.output_dir : "none");
}

void report_speed(const Effort& effort, double nodes) {
  if (effort.steps == 0) return;
  const double node_steps = nodes * static_cast<double>(effort.steps);
  report("ns per node per step",
         shortest_text(std::round(1e12 * effort.seconds / node_steps) / 1000));
}

}  // namespace gnomon::driver
