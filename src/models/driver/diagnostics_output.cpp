#include "diagnostics_output.hpp"

#include "calendar.hpp"
#include "notes.hpp"
#include "report.hpp"
#include "settings.hpp"

namespace gnomon::driver {
namespace {

constexpr const char* uncounted_note = "means uncounted";
constexpr const char* since_note = "means since";

DiagnosticOptions means_noted_in(const StateFile& file, const ModelDefinition& model) {
  RunOptions options;
  for (const Setting& setting : settings_of(model)) {
    const std::optional<std::string> note = file.info().note(setting.key);
    if (note && setting.key != "diagnostics" &&
        (setting.lists_names || setting.key.rfind("diagnostics_", 0) == 0))
      setting.parse(concatenate("The note \"", setting.key, '"'), *note, options);
  }
  return options.diagnostics;
}

void check_wishes(const RunOptions& options) {
  const DiagnosticOptions& wanted = options.diagnostics;
  if (!has_netcdf()) {
    fail(
        "--diagnostics and --means need NetCDF, which this build lacks. Configure with "
        "-DGNOMON_NETCDF=ON.");
  }
  const bool has_steps = wanted.nsteps > 0 && options.given.count("--diagnostics-nsteps") > 0;
  if (int{has_steps} + int{wanted.days > 0} + int{wanted.months > 0} > 1)
    fail(
        "Diagnostics have one interval. Give only one of --diagnostics-nsteps, --diagnostics-days "
        "and --diagnostics-months.");
  if (wanted.start > options.time_end) warn("the run ends before --diagnostics-start.");
}

}  // namespace

DiagnosticsOutput::DiagnosticsOutput(const Run& run, const Timeline& timeline, const Model& model)
    : m_run(run),
      m_timeline(timeline),
      m_model(model),
      m_mean_since(timeline.time_after(timeline.first_step())) {
  if (run.options.diagnostics.any()) {
    check_wishes(run.options);
    m_diagnostics.emplace(model, run.options.diagnostics, run.comm);
  }
  if (run.restart && run.writes_files()) take_up_means(*run.restart);
}

void DiagnosticsOutput::take_up_means(const StateFile& file) {
  const std::optional<double> uncounted = noted_number(file.info(), uncounted_note),
                              since = noted_number(file.info(), since_note);
  if (uncounted == 0.0) return;
  m_has_lost_a_mean = m_run.options.diagnostics.has_statistics();
  if (!(uncounted > 0.0 && since && *since < m_mean_since)) return;
  const bool began_too_soon = *since + rounding() < m_run.options.diagnostics.start;
  if (!m_diagnostics || began_too_soon || file.info().time_units != m_model.time_units() ||
      !m_diagnostics->resume(file)) {
    try {
      if (!m_earlier.emplace(m_model, means_noted_in(file, m_run.model), m_run.comm).resume(file))
        fail("It does not hold their fields.");
    } catch (const Error& error) {
      m_earlier.reset();
      warn(concatenate("the means that were in progress in \"", file.path(), "\" are left out. ",
                       error.what()));
      return;
    }
  }
  m_has_lost_a_mean = false;
  m_uncounted = *uncounted;
  m_mean_since = *since;
}

// A step that misses a time only by rounding reaches it.
double DiagnosticsOutput::rounding() const { return 1e-6 * m_timeline.time_step(); }

double DiagnosticsOutput::time_reached(Index step) const {
  return m_timeline.time_after(step) + rounding();
}

bool DiagnosticsOutput::has_started(Index step) const {
  return time_reached(step) >= m_run.options.diagnostics.start;
}

bool DiagnosticsOutput::is_due(Index step) const {
  const DiagnosticOptions& wanted = m_run.options.diagnostics;
  if (!wanted.any()) return false;
  if (wanted.start > 0 && !has_started(step - 1)) return has_started(step);
  if (wanted.days == 0 && wanted.months == 0)
    return m_timeline.is_due(step, wanted.nsteps > 0 ? wanted.nsteps : m_run.options.output_nsteps);
  const Date start = m_model.start_date().value_or(Date());
  const auto interval_of = [&](Index one) {
    return wanted.days > 0 ? days_into(start, time_reached(one)) / wanted.days
                           : months_into(start, time_reached(one)) / wanted.months;
  };
  return step == m_timeline.last_step() || interval_of(step) != interval_of(step - 1);
}

// A run with no steps is a way to get a state's diagnostics.
void DiagnosticsOutput::begin(const OutputFolder& folder, bool new_series) {
  const Index step = m_timeline.first_step();
  const RunFile first{RunFile::instants, step};
  if (!m_run.options.diagnostics.instants.empty() && has_started(step) &&
      (step == 0 || is_due(step) || new_series)) {
    if (!folder.has(first)) {
      write(m_diagnostics->instants(), step, m_model.time_units(), folder.path_of(first));
    } else if (m_timeline.step_count() == 0 && new_series) {
      warn(concatenate('"', folder.path_of(first),
                       "\" stays as it is. For other diagnostics, choose another --output-dir."));
    }
  }
  if (m_earlier) {
    end_mean(*m_earlier, step, m_run.restart->info().time_units, folder);
    m_earlier.reset();
  } else if (is_within_a_mean() && is_due(step)) {
    end_mean(*m_diagnostics, step, m_model.time_units(), folder);
  }
  if (m_has_lost_a_mean) report("means since", shortest_text(m_mean_since) + " s");
}

void DiagnosticsOutput::after(Index step, const OutputFolder& folder) {
  const DiagnosticOptions& wanted = m_run.options.diagnostics;
  const bool was_counted = std::exchange(m_counts_the_step, false);
  if (was_counted) {
    m_diagnostics->add_step(m_timeline.length_of(step));
    m_uncounted = m_timeline.length_of(step) / 2;
  } else {
    m_mean_since = m_timeline.time_after(step);
  }
  if (!is_due(step)) return;
  if (!wanted.instants.empty()) {
    write(m_diagnostics->instants(), step, m_model.time_units(),
          folder.path_of({RunFile::instants, step}));
  }
  if (was_counted) end_mean(*m_diagnostics, step, m_model.time_units(), folder);
}

void DiagnosticsOutput::save(StateInfo& info, WriteOptions& options) const {
  if (!m_run.options.diagnostics.has_statistics() || options.format != FileFormat::gnomon) return;
  // The means of the run before are about to end here.
  const bool goes_on = is_within_a_mean() && !m_earlier;
  info.notes[uncounted_note] = shortest_text(goes_on ? m_uncounted : 0);
  if (!goes_on) return;
  info.notes[since_note] = shortest_text(m_mean_since);
  m_diagnostics->save(info, options);
}

void DiagnosticsOutput::count(Index step) {
  m_counts_the_step = m_run.options.diagnostics.has_statistics() && step < m_timeline.last_step() &&
                      has_started(step);
  if (!m_counts_the_step) return;
  m_diagnostics->add(std::exchange(m_uncounted, 0) + m_timeline.length_of(step + 1) / 2);
}

void DiagnosticsOutput::end_mean(Diagnostics& diagnostics, Index step,
                                 const std::string& time_units, const OutputFolder& folder) {
  diagnostics.add(std::exchange(m_uncounted, 0));
  MapFrame frame = diagnostics.statistics();
  frame.mean_since = std::exchange(m_mean_since, m_timeline.time_after(step));
  write(std::move(frame), step, time_units, folder.path_of({RunFile::means, step}));
}

void DiagnosticsOutput::write(MapFrame frame, Index step, const std::string& time_units,
                              const std::string& path) const {
  frame.time = m_timeline.time_after(step);
  if (time_units != "s") frame.time_units = time_units;
  m_run.comm.on_root([&] {
    write_netcdf(
        path, 1, [&](std::size_t) { return std::move(frame); }, m_run.options.test_case);
  });
}

}  // namespace gnomon::driver
