#include "output.hpp"

#include <gnomon/netcdf/netcdf.hpp>

#include "input_maps.hpp"
#include "report.hpp"

namespace gnomon::driver {
namespace {

void check_inputs_stay(const Run& run) {
  for (const std::string& key : input_file_keys(run.parameters)) {
    if (!is_output_in(run.options.output_dir, run.parameters.text(key))) continue;
    fail(run.parameters.source(key), ": \"", key, "\" is among the files of \"",
         run.options.output_dir,
         "\", which this run would move aside. Choose another --output-dir, or name a copy.");
  }
}

void warn_of_idle_flags(const RunOptions& options) {
  for (const std::string& flag : options.given) {
    if (!options.diagnostics.any() && flag.rfind("--diagnostics-", 0) == 0)
      warn(flag + " does nothing without --diagnostics or --means.");
  }
}

}  // namespace

Output::Output(const Run& run, const Timeline& timeline, const Model& model)
    : m_run(run), m_timeline(timeline), m_model(model), m_mean_start(timeline.first_step()) {
  if (run.options.diagnostics.any()) m_diagnostics.emplace(model, run.options.diagnostics);
  m_run.options.time_step = timeline.time_step();
  m_notes = m_run.notes();
  m_notes.merge(timeline.notes());
  const RunOptions& options = run.options;
  const Index step = timeline.first_step();
  run.comm.on_root([&] { check_inputs_stay(run); });
  warn_of_idle_flags(options);
  // A run without output leaves the folder alone, unless it is stopped.
  if (options.output_nsteps == 0 && !m_diagnostics) {
    if (run.comm.is_root() && !could_be_written(options.output_dir)) {
      warn(concatenate("a signal could not leave a checkpoint in \"", options.output_dir,
                       "\". Choose another --output-dir."));
    }
    return;
  }
  if (options.output_nsteps > 0 && !folder().is_continued())
    write_state(step, options.output.format);
  write_parameters();
  if (!options.diagnostics.instants.empty() && lacks_first_instants()) write_maps(step, false);
  if (!options.diagnostics.means.empty() && timeline.step_count() > 0)
    m_diagnostics->add(timeline.length_of(step + 1) / 2);
}

bool Output::maps_are_due(Index step) const {
  const RunOptions& options = m_run.options;
  const Index interval = options.diagnostics.nsteps;
  return m_timeline.is_due(step, interval > 0 ? interval : options.output_nsteps);
}

bool Output::state_is_due(Index step) const {
  return m_run.options.output_nsteps > 0 && m_timeline.is_due(step, m_run.options.output_nsteps);
}

bool Output::is_due(Index step) const { return maps_are_due(step) || state_is_due(step); }

// The diagnostics come first, so that a restart from the state finds them whole.
void Output::after(Index step, bool stops) {
  const RunOptions& options = m_run.options;
  const DiagnosticOptions& wanted = options.diagnostics;
  const bool is_due = maps_are_due(step);
  if (!wanted.instants.empty() && is_due) write_maps(step, false);
  if (!wanted.means.empty()) {
    // By the trapezoidal rule, a state counts for half of the step on each side of it.
    const double before = m_timeline.length_of(step) / 2,
                 next = step < m_timeline.last_step() ? m_timeline.length_of(step + 1) / 2 : 0;
    m_diagnostics->add(is_due || stops ? before : before + next);
    if (is_due || stops) {
      write_maps(step, true);
      m_mean_start = step;
      if (next > 0) m_diagnostics->add(next);
    }
  }
  if (state_is_due(step)) write_state(step, options.output.format);
}

const std::string& Output::write_state(Index step, FileFormat format) {
  if (std::pair(step, format) != m_written) {
    m_written_file = folder().next_file();
    m_model.write(m_written_file, {m_timeline.time_after(step), step, {}, m_notes},
                  {format, m_run.options.output.compress});
    m_written = {step, format};
    write_parameters();
  }
  return m_written_file;
}

// A run that goes on keeps to its schedule. One with no steps is a way to get a state's
// diagnostics.
bool Output::lacks_first_instants() {
  if (!folder().is_continued()) return true;
  if (m_timeline.step_count() > 0) return false;
  const std::string path = folder().diagnostics_file(m_timeline.first_step(), false);
  std::error_code unknown;
  const bool exists = m_run.comm.any(std::filesystem::exists(path, unknown));
  if (exists && m_run.options.given.count("--diagnostics") > 0)
    warn(concatenate('"', path,
                     "\" stays as it is. For other diagnostics, choose another --output-dir."));
  return !exists;
}

OutputFolder& Output::folder() {
  if (!m_folder) {
    m_folder.emplace(m_run.options.output_dir, m_run.restart ? m_run.restart->path() : "",
                     m_timeline.first_step(), m_run.comm);
  }
  return *m_folder;
}

void Output::write_parameters() {
  if (std::exchange(m_wrote_parameters, true)) return;
  const std::string& path = folder().parameters_file();
  m_run.comm.on_root([&] {
    Parameters record = m_run.record();
    // So that it still names its own state after both have been moved.
    if (m_folder->is_continued())
      record.set("restart", std::filesystem::path(record.text("restart")).filename().string(), "");
    record.write(path, concatenate("Gnomon ", version(), ". To repeat the run: ", m_run.command,
                                   " --toml THIS_FILE"));
  });
  report("parameters", path);
}

void Output::write_maps(Index step, bool of_means) {
  MapFrame frame{m_timeline.time_after(step),
                 of_means ? m_diagnostics->means() : m_diagnostics->instants()};
  if (of_means) frame.mean_since = m_timeline.time_after(m_mean_start);
  const std::string path = folder().diagnostics_file(step, of_means);
  m_run.comm.on_root([&] {
    write_netcdf(
        path, 1, [&](std::size_t) { return std::move(frame); }, m_run.options.test_case);
  });
}

}  // namespace gnomon::driver
