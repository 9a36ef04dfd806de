#include "stepped_run.hpp"

#include <cmath>
#include <gnomon/core/names.hpp>
#include <gnomon/core/number_text.hpp>
#include <gnomon/netcdf/netcdf.hpp>

#include "models/driver/diagnostics.hpp"
#include "models/driver/names_of.hpp"
#include "models/driver/settings.hpp"
#include "models/driver/waits.hpp"

namespace gnomon::bindings {

SteppedRun::SteppedRun(driver::Run run)
    : m_run(std::move(run)), m_start(driver::start(m_run)), m_step(m_start.timeline.first_step()) {
  m_run.options.time_step = time_step();
  leave_open(m_start.timeline);
}

void SteppedRun::leave_open(const driver::Timeline& timeline) {
  m_start.timeline = timeline.from(m_step, timeline.time_after(m_step) + 1e12 * time_step());
}

template <class Work>
void SteppedRun::or_break(const Work& work) {
  if (m_failure) fail("This run cannot go on, so restart it from a checkpoint. ", *m_failure);
  take_in_changes();
  try {
    work();
  } catch (const std::exception& error) {
    m_failure = error.what();
    throw;
  }
}

void SteppedRun::take_step(const driver::Timeline& timeline) {
  const ProfilingRegion region("step");
  m_start.model->step(timeline.time_after(m_step), timeline.length_of(m_step + 1));
  model().watch(++m_step);
  if (m_step % driver::steps_between_waits() == 0 || m_step == timeline.last_step())
    timeline.check(model());
}

void SteppedRun::update() {
  or_break([&] { take_step(m_start.timeline); });
}

void SteppedRun::update_until(double end) {
  if (!std::isfinite(end) || end < time() * (1 - 1e-14))
    fail("The run is at ", shortest_text(time()), " s, so it cannot step to ", shortest_text(end),
         " s. Give a later time.");
  const driver::Timeline timeline = m_start.timeline.from(m_step, end);
  or_break([&] {
    while (m_step < timeline.last_step()) take_step(timeline);
  });
  leave_open(timeline);
}

// The check comes first, so that a bad value has not spread by the time that the caller mends it.
void SteppedRun::take_in_changes() {
  if (!m_has_changes) return;
  model().check_initial_state("the values that were set");
  m_start.model->make_continuous();
  if (m_step == 0) m_start.model->start_budgets();
  m_has_changes = false;
}

void SteppedRun::check_sound() {
  or_break([&] { m_start.timeline.check(model()); });
}

Variable SteppedRun::variable(const std::string& name) {
  for (const AnyField& field : model().state()) {
    if (field.name() == name) return {name, model().units_of(name), {}, field};
  }
  const std::vector<Model::Quantity>& all = model().diagnostics();
  std::vector<std::string> names = driver::names_of(all, &Model::Quantity::name);
  const std::string prefix = "diagnostics/";
  const std::string own = name.rfind(prefix, 0) == 0 ? name.substr(prefix.size()) : name;
  const auto found = std::find(names.begin(), names.end(), own);
  if (found == names.end()) {
    for (const AnyField& field : model().state()) {
      if (own == name && std::count(names.begin(), names.end(), field.name()) == 0)
        names.push_back(field.name());
    }
    fail("Unknown ", own == name ? "variable" : "diagnostic", " \"", own, "\". ",
         suggest_name(own, names));
  }
  take_in_changes();
  const Model::Quantity& quantity = *(all.begin() + (found - names.begin()));
  return {own, quantity.units, quantity.standard_names, model().diagnostic(own)};
}

void SteppedRun::change(const std::string& name,
                        const std::function<void(const AnyField&)>& write) {
  const AnyField& field = model().field(name);
  // A GPU may not have told of a fault yet, which would then be blamed on the new values.
  if (!m_has_changes) check_sound();
  write(field);
  m_has_changes = true;
}

Report SteppedRun::results() {
  check_sound();
  return model().results();
}

void SteppedRun::write_checkpoint(const std::string& path) {
  check_sound();
  // A restart refuses a state that lies past its end.
  driver::Run noted = m_run;
  noted.options.time_end = std::max(end_time(), time());
  StateInfo info{time(), m_step, {}, noted.notes()};
  info.notes.merge(m_start.timeline.notes());
  model().write(path, info, {FileFormat::gnomon, m_run.options.output.compress});
}

void SteppedRun::write_maps(const std::string& names, const std::string& path) {
  take_in_changes();
  driver::RunOptions options = m_run.options;
  const driver::DiagnosticOptions& wanted = options.diagnostics;
  for (const driver::Setting& setting : driver::settings_of(m_run.model)) {
    if (setting.lists_names)
      setting.parse("The names", setting.key == "diagnostics" ? names : "", options);
  }
  if (!wanted.any()) fail("Name the diagnostics to write to \"", path, "\".");
  MapFrame frame = driver::Diagnostics(model(), wanted, m_run.comm).instants();
  frame.time = time();
  if (model().start_date()) frame.time_units = model().time_units();
  m_run.comm.on_root([&] { write_netcdf(path, frame, options.test_case); });
}

}  // namespace gnomon::bindings
