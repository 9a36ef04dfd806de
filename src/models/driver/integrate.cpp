#include "integrate.hpp"

#include <chrono>

#include "output_folder.hpp"
#include "progress.hpp"
#include "report.hpp"
#include "stop_signals.hpp"

namespace gnomon::driver {
namespace {

class Output {
 public:
  Output(const Run& run, const Timeline& timeline, const Stepper& model)
      : m_run(run), m_timeline(timeline), m_model(model), m_notes(run.notes()) {
    m_notes.merge(timeline.notes());
    if (run.options.output_nsteps > 0) {
      if (!folder().is_continued()) write(timeline.first_step(), run.options.output.format);
    } else if (run.comm.is_root() && !could_be_written(run.options.output_dir)) {
      warn(concatenate("a signal could not leave a checkpoint in \"", run.options.output_dir,
                       "\". Choose another --output-dir."));
    }
  }

  // Returns the file that holds the step's state.
  const std::string& write(Index step, FileFormat format) {
    if (std::pair(step, format) != m_written) {
      m_written_file = folder().next_file();
      m_model.write(m_written_file, {m_timeline.time_after(step), step, {}, m_notes},
                    {format, m_run.options.output.compress});
      m_written = {step, format};
    }
    return m_written_file;
  }

 private:
  // A run without output leaves the folder alone, unless it is stopped.
  OutputFolder& folder() {
    if (!m_folder)
      m_folder.emplace(m_run.options.output_dir, m_run.restart ? m_run.restart->path() : "",
                       m_run.comm);
    return *m_folder;
  }

  const Run& m_run;
  const Timeline& m_timeline;
  const Stepper& m_model;
  std::map<std::string, std::string> m_notes;
  std::optional<OutputFolder> m_folder;
  std::pair<Index, FileFormat> m_written = {-1, FileFormat::gnomon};
  std::string m_written_file;
};

}  // namespace

Effort integrate(const Run& run, const Timeline& timeline, const Stepper& model) {
  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double> stepping{0};
  Output output(run, timeline, model);
  Index step = timeline.first_step();
  bool is_stopped = stop_was_asked(run.comm);
  for (Progress progress(timeline.step_count()); step < timeline.last_step() && !is_stopped;) {
    const Clock::time_point start = Clock::now();
    model.step(timeline.time_after(step), timeline.length_of(step + 1));
    ++step;
    fence();
    // The ranks meet here, so the time is that of the slowest.
    is_stopped = stop_was_asked(run.comm);
    stepping += Clock::now() - start;
    if (const std::string place = model.fault(); !place.empty()) {
      fail("The state turned non-finite in step ", step, " (time ",
           shortest(timeline.time_after(step)), " s) at ", place, ". ", timeline.advice());
    }
    if (timeline.writes_after(step)) output.write(step, run.options.output.format);
    progress.show(step - timeline.first_step());
  }
  if (step < timeline.last_step()) {
    // ClimaCore's layout would lose the last bits of a vector.
    report("checkpoint", output.write(step, FileFormat::gnomon));
    report("stopped by a signal at", concatenate(shortest(timeline.time_after(step)), " s, step ",
                                                 step, "; go on with --restart"));
  }
  return {step - timeline.first_step(), stepping.count()};
}

}  // namespace gnomon::driver
