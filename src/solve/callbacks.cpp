#include <algorithm>
#include <cmath>
#include <gnomon/core/error.hpp>
#include <gnomon/solve/callbacks.hpp>

namespace gnomon {
namespace {

// How far a clock may have fallen behind: by a rounding in each of its steps, or by that of a step
// that was once a float.
double drift_of_clock(Index steps, double start, double end, double rounding) {
  const double length = end - start, count = std::abs(static_cast<double>(steps));
  const double size = std::max(std::abs(end), count * length);
  return std::min(std::max((count / 2 + 4) * rounding * size, std::min(1e-7 * size, 1e-3 * length)),
                  length / 2);
}

}  // namespace

Callbacks::Callbacks(Index steps_taken) : m_step(steps_taken) {
  if (steps_taken < 0) fail("Callbacks: a run cannot have taken ", steps_taken, " steps.");
}

void Callbacks::add_by_steps(Index count, Action action) {
  if (count < 1) fail("every_steps: the count must be 1 or more, not ", count, ".");
  if (!action) fail("every_steps: the action is empty. Give a function of the step and the time.");
  m_entries.push_back({count, 0, std::move(action)});
}

void Callbacks::add_by_interval(double interval, Action action) {
  if (!(interval > 0)) fail("every_interval: the interval must be positive, not ", interval, ".");
  if (!action)
    fail("every_interval: the action is empty. Give a function of the step and the time.");
  m_entries.push_back({0, interval, std::move(action)});
}

Index Callbacks::step_from(double start, double end) const {
  const bool is_new_run = m_end && start < *m_end - (end - start) / 2;
  return is_new_run ? 1 : m_step + 1;
}

// Within a run each multiple is remembered, so that steps of unequal lengths, which allow unequal
// drifts, neither repeat one nor miss one.
void Callbacks::run(Index step, double start, double end, double rounding) const {
  if (!(end >= start)) {
    fail("Callbacks: a step cannot go from the time ", start, " to ", end,
         ". Give run the times at the step's start and at its end.");
  }
  const double drift = drift_of_clock(step, start, end, rounding);
  const bool goes_on = m_end && std::abs(start - *m_end) <= (end - start) / 2;
  m_step = step;
  m_end = end;
  for (const Entry& entry : m_entries) {
    bool is_due = entry.steps > 0 && step % entry.steps == 0;
    if (entry.steps == 0) {
      const auto reached = [&](double time) { return std::floor((time + drift) / entry.interval); };
      const double before = goes_on && entry.reached ? *entry.reached : reached(start);
      is_due = reached(end) > before;
      entry.reached = std::max(reached(end), before);
    }
    if (is_due) entry.action(step, end);
  }
}

}  // namespace gnomon
