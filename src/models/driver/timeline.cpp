#include "timeline.hpp"

#include <cmath>
#include <gnomon/core/error.hpp>

#include "default_step.hpp"
#include "notes.hpp"
#include "report.hpp"

namespace gnomon::driver {
namespace {

// Rounds down to that many significant digits.
double round_down(double value, int digits) {
  const double exponent = std::floor(std::log10(value)) + 1 - digits;
  const double scale = std::pow(10.0, std::abs(exponent));
  return exponent < 0 ? std::floor(value * scale) / scale : std::floor(value / scale) * scale;
}

double safe_step(double limit) {
  return std::isinf(limit) ? limit : round_down(safe_share_of_limit * limit, 2);
}

const char* other_cures(const RunOptions& options) {
  if (options.cells[0] > 0) return "more --cells, another --advection, or more viscosity.";
  if (options.is_discontinuous()) return "or a larger --panel-size.";
  return options.levels > 0
             ? "a larger --panel-size, more --levels, a lower --z-top, or more hyperdiffusion."
             : "or more hyperdiffusion.";
}

constexpr double rounding = 1e-14;

bool same_time(double a, double b) { return std::abs(a - b) <= rounding * std::abs(a); }

}  // namespace

Timeline::Timeline(const RunOptions& options, double stability_limit, const StateInfo& start)
    : m_limit(stability_limit),
      m_step(options.time_step.value_or(safe_step(stability_limit))),
      m_start(start.time),
      m_end(options.time_end),
      m_first(start.step),
      m_origin_time(noted_number(start, "time_origin").value_or(start.time)),
      m_origin_step(noted_count(start, "step_origin").value_or(start.step)),
      m_other_cures(other_cures(options)) {
  if (std::isinf(m_step)) fail("This model has no automatic step. Give --time-step in seconds.");
  count_steps();
  if (step_count() > 0 && m_step > m_limit) {
    warn(concatenate(
        "the time step of ", shortest_text(m_step), " s is past the stability limit of about ",
        shortest_text(round_down(m_limit, 3)), " s, so the run is likely to fail. ", advice()));
  }
}

Timeline Timeline::from(Index step, double end) const {
  Timeline rest = *this;
  rest.m_start = time_after(step);
  rest.m_first = step;
  rest.m_end = end;
  rest.count_steps();
  return rest;
}

void Timeline::count_steps() {
  // As after a change of step, or one that was cut short.
  if (!same_time(on_schedule(m_first), m_start)) {
    m_origin_time = m_start;
    m_origin_step = m_first;
  }
  if (m_end < m_start && !same_time(m_end, m_start)) {
    fail("The run restarts at ", shortest_text(m_start), " s, which is past its end at ",
         shortest_text(m_end), " s. Give a later --time-end.");
  }
  // An end that misses a whole number of steps only by rounding takes no extra step.
  const double count = std::ceil((m_end * (1 - rounding) - m_origin_time) / m_step);
  if (!(count < 1e13)) {
    fail("Reaching ", shortest_text(m_end), " s in steps of ", shortest_text(m_step),
         " s would take ", shortest_text(count), " steps. Check --time-end and --time-step.");
  }
  m_last = std::max(m_first, m_origin_step + static_cast<Index>(std::max(count, 0.0)));
}

double Timeline::on_schedule(Index step) const {
  return m_origin_time + static_cast<double>(step - m_origin_step) * m_step;
}

double Timeline::time_after(Index step) const {
  if (step == m_first) return m_start;
  return step == m_last ? m_end : on_schedule(step);
}

// A whole last step is exactly as long as the others, so a longer run has the same bits.
double Timeline::length_of(Index step) const {
  return step < m_last || same_time(m_end, on_schedule(step)) ? m_step
                                                              : m_end - on_schedule(step - 1);
}

bool Timeline::is_due(Index step, Index nsteps) const {
  return (nsteps > 0 && step % nsteps == 0) || step == m_last;
}

std::map<std::string, std::string> Timeline::notes() const {
  return {{"time_origin", shortest_text(m_origin_time)},
          {"step_origin", std::to_string(m_origin_step)}};
}

void Timeline::check(const Model& model) const {
  if (const std::optional<Model::Fault> fault = model.fault()) {
    fail(fault->what(), " (time ", shortest_text(time_after(fault->step)), " s) at ", fault->place,
         ". ", advice());
  }
}

std::string Timeline::advice() const {
  if (m_step <= safe_step(m_limit))
    return concatenate("Try a shorter --time-step, ", m_other_cures);
  return concatenate("A stable step is ", shortest_text(safe_step(m_limit)), " s: use --time-step ",
                     shortest_text(safe_step(m_limit)), ", or --time-step auto.");
}

}  // namespace gnomon::driver
