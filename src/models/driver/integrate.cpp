#include "integrate.hpp"

#include <chrono>

#include "output.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "stop_signals.hpp"

namespace gnomon::driver {

Effort integrate(const Run& run, const Timeline& timeline, Model& model) {
  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double> stepping{0};
  // A GPU stands idle from each wait until the host has launched again.
  const Index steps_between_waits = backend() == "CUDA" || backend() == "HIP" ? 32 : 1;
  Output output(run, timeline, model);
  Index step = timeline.first_step();
  bool is_stopped = stop_was_asked(run.comm);
  Clock::time_point start = Clock::now();
  for (Progress progress(timeline.step_count()); step < timeline.last_step() && !is_stopped;) {
    model.step(timeline.time_after(step), timeline.length_of(step + 1));
    ++step;
    // The ranks meet here, so the time is that of the slowest.
    is_stopped = stop_was_asked(run.comm);
    const bool waits = is_stopped || step == timeline.last_step() || output.is_due(step) ||
                       step % steps_between_waits == 0;
    if (waits) {
      fence();
      stepping += Clock::now() - start;
    }
    model.watch(step);
    if (const std::optional<Model::Fault> fault = waits ? model.fault() : std::nullopt) {
      fail("The state turned non-finite in step ", fault->step, " (time ",
           shortest_text(timeline.time_after(fault->step)), " s) at ", fault->place, ". ",
           timeline.advice());
    }
    output.after(step, is_stopped);
    progress.show(step - timeline.first_step());
    // Between waits the clock runs on, since a GPU is still at work on the steps.
    if (waits) {
      fence();
      start = Clock::now();
    }
  }
  if (step < timeline.last_step()) {
    // ClimaCore's layout would lose the last bits of a vector.
    report("checkpoint", output.write_state(step, FileFormat::gnomon));
    report("stopped by a signal at", concatenate(shortest_text(timeline.time_after(step)),
                                                 " s, step ", step, "; go on with --restart"));
  }
  return {step - timeline.first_step(), stepping.count()};
}

}  // namespace gnomon::driver
