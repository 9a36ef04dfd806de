#include <algorithm>
#include <cmath>
#include <gnomon/core/error.hpp>

#include "tableaus.hpp"

namespace gnomon::detail {
namespace {

constexpr int solution = 0;

bool is_used_later(const Rows& rows, int stage) {
  for (int row = stage + 1; row <= Stages::most; ++row) {
    if (rows[row][stage] != 0) return true;
  }
  return false;
}

bool has_two_rates(const Tableau& tableau) {
  return tableau.form == Tableau::Form::two_rates || tableau.form == Tableau::Form::adams_bashforth;
}

Terms row_of(const Rows& rows, int row, const int (&rates)[Stages::most], double dt) {
  Terms terms;
  for (int stage = 0; stage < row; ++stage) {
    if (rates[stage] != 0) terms.add(dt * rows[row][stage], rates[stage]);
  }
  return terms;
}

Terms one_term(double weight, int state) { return Terms{}.add(state != 0 ? weight : 0, state); }

// The share of a step by which rounding may miss a whole number of them. Late times are rounded
// more coarsely than their difference shows.
double slack_of(double start, double end, double dt) {
  return std::min((1e-12 * (end - start) + 1e-14 * std::max(std::abs(start), std::abs(end))) / dt,
                  0.5);
}

}  // namespace

Stages::Stages(Scheme scheme, const Parts& parts) : m_tableau(&tableau_of(scheme)), m_parts(parts) {
  const Tableau& tableau = *m_tableau;
  if (parts.has_newton_step && (parts.has_implicit || parts.has_solve)) {
    fail("TimeStepper: newton_step takes the place of implicit_tendency and solve. Set either it, ",
         "or those two.");
  }
  const bool has_implicit = parts.has_implicit || parts.has_newton_step;
  const bool solves = tableau.is_implicit && has_implicit;
  if (!parts.has_explicit && !has_implicit) {
    fail(
        "TimeStepper: the equations are empty. Set their tendency, implicit_tendency or "
        "newton_step.");
  }
  if (solves && !parts.has_solve && !parts.has_newton_step) {
    fail("TimeStepper: an IMEX scheme needs the equations' solve for their implicit_tendency. ",
         "Set it, or get one from with_newton_krylov.");
  }
  if (parts.newton_iterations < 1) {
    fail("TimeStepper: newton_iterations must be 1 or more, not ", parts.newton_iterations, ".");
  }
  check_options(parts.newton, parts.newton_iterations);
  const auto state_if = [&](bool is_needed) { return is_needed ? ++m_count : 0; };
  if (has_two_rates(tableau)) {
    if (!(parts.ab2_offset >= 0 && parts.ab2_offset <= 0.5))
      fail("TimeStepper: ab2_offset must be from 0 to 0.5, not ", parts.ab2_offset, ".");
    m_explicit[0] = state_if(true);
    m_explicit[1] = state_if(true);
    m_implicit[0] = state_if(parts.has_explicit && has_implicit);
    m_work = state_if(parts.has_limiter);
    return;
  }
  const bool keeps_rates = tableau.form == Tableau::Form::butcher;
  m_running = state_if(!keeps_rates);
  m_stage = keeps_rates || solves ? state_if(true) : m_running;
  const bool converges = solves && parts.newton.tolerance > 0;
  m_is_watched = converges || (solves && parts.newton.on_failure.kind != AnyPolicy::Kind::ignore);
  m_work = state_if(parts.has_limiter || tableau.form == Tableau::Form::shu_osher);
  m_residual = state_if(m_is_watched || (solves && !parts.has_newton_step));
  m_correction = state_if(converges || (solves && parts.newton_iterations > 1));
  m_base = state_if(converges);
  const Rows& implicit_rows = tableau.is_implicit ? tableau.implicit_rows : tableau.explicit_rows;
  for (int k = 0; k < tableau.stages; ++k) {
    m_explicit[k] = keeps_rates
                        ? state_if(parts.has_explicit && is_used_later(tableau.explicit_rows, k))
                        : (k > 0 ? m_explicit[0] : state_if(parts.has_explicit));
    m_implicit[k] = keeps_rates || solves
                        ? state_if(has_implicit && is_used_later(implicit_rows, k))
                        : (k > 0 ? m_implicit[0] : state_if(has_implicit));
  }
}

void Stages::prepare(const NumberedEquations& equations) {
  if (!m_is_watched) return;
  std::vector<StateFields> states;
  for (int state = 0; state <= m_count; ++state) states.push_back(equations.fields(state));
  m_monitor = std::make_shared<NewtonMonitor>(m_parts.newton, std::move(states));
}

const NewtonMonitor& Stages::monitor() const {
  if (!m_monitor) {
    fail("TimeStepper: it keeps no residuals of Newton's method. They need an IMEX scheme with an ",
         "implicit tendency, and a tolerance or a policy other than failure::Ignore.");
  }
  return *m_monitor;
}

void Stages::step(const NumberedEquations& equations, double time, double dt) const {
  if (!(std::isfinite(time) && std::isfinite(dt) && dt > 0)) {
    fail("TimeStepper: a step needs a finite time and a positive length, not ", time, " and ", dt,
         ".");
  }
  if (has_two_rates(*m_tableau)) return step_with_two_rates(equations, time, dt);
  if (m_monitor) m_monitor->open_step();
  step_or_halve(equations, time, dt, 0);
  if (m_monitor && m_monitor->has_failures()) m_monitor->apply_policy(equations.fields(solution));
}

// Nothing is remembered of the lengths that worked, so a restart gives the same bits.
void Stages::step_or_halve(const NumberedEquations& equations, double time, double dt,
                           int halvings) const {
  if (m_monitor) m_monitor->open_attempt(time, dt);
  if (m_tableau->form == Tableau::Form::two_registers) {
    step_in_two_registers(equations, time, dt);
  } else if (!step_by_rows(equations, time, dt, halvings < m_parts.newton.max_retries)) {
    ++m_retries;
    step_or_halve(equations, time, dt / 2, halvings + 1);
    return step_or_halve(equations, time + dt / 2, dt / 2, halvings + 1);
  }
  if (!m_parts.has_split_step) return;
  equations.split_step(solution, dt, time + dt);
  equations.dss(solution, time + dt);
}

int Stages::previous_rate() const {
  return m_tableau->form == Tableau::Form::adams_bashforth ? m_explicit[1] : 0;
}

// A step that does not start where the last one ended begins a new run, with Euler's scheme.
void Stages::step_with_two_rates(const NumberedEquations& equations, double time, double dt) const {
  const Tableau& tableau = *m_tableau;
  const bool goes_on = previous.length > 0 && std::abs(time - previous.end) < previous.length / 2;
  const double lag = goes_on ? dt / previous.length / 2 + m_parts.ab2_offset : 0;
  previous.length = 0;
  for (int stage = 0; stage < tableau.stages; ++stage) {
    const int rate = m_explicit[stage % 2], before = m_explicit[1 - stage % 2];
    const double now = time + tableau.times[stage] * dt,
                 next = time + tableau.times[stage + 1] * dt;
    m_parts.has_explicit ? equations.tendency(rate, solution, now)
                         : equations.implicit_tendency(rate, solution, now);
    if (m_implicit[0] != 0) {
      equations.implicit_tendency(m_implicit[0], solution, now);
      equations.combine(rate, rate, one_term(1, m_implicit[0]));
    }
    const double gain = previous_rate() != 0 ? 1 + lag : tableau.mixing[stage + 1],
                 memory = previous_rate() != 0 ? -lag : tableau.memory[stage];
    advance(equations, solution, solution, one_term(gain * dt, rate).add(memory * dt, before), {},
            next);
    if (previous_rate() != 0) equations.combine(before, rate, {});
    if (m_parts.has_split_step)
      equations.split_step(solution, (tableau.times[stage + 1] - tableau.times[stage]) * dt, next);
    equations.dss(solution, next);
  }
  previous = {time + dt, dt};
}

bool Stages::step_by_rows(const NumberedEquations& equations, double time, double dt,
                          bool may_retry) const {
  const Tableau& tableau = *m_tableau;
  for (int stage = 0; stage < tableau.stages; ++stage) {
    const int y = stage == 0 ? solution : m_stage;
    const double now = time + tableau.times[stage] * dt;
    const double implicit_step = tableau.implicit_rows[stage][stage] * dt;
    if (m_implicit[stage] != 0 && implicit_step != 0) {
      if (!solve_stage(equations, stage, now, implicit_step, may_retry)) return false;
    } else if (m_implicit[stage] != 0) {
      equations.implicit_tendency(m_implicit[stage], y, now);
    }
    if (m_explicit[stage] != 0) equations.tendency(m_explicit[stage], y, now);
    start_stage(equations, stage + 1, time, dt);
  }
  return true;
}

// All of a stage but its own implicit term.
void Stages::start_stage(const NumberedEquations& equations, int stage, double time,
                         double dt) const {
  const Tableau& tableau = *m_tableau;
  const double now = time + tableau.times[stage] * dt;
  const bool is_result = stage == tableau.stages;
  const int target = is_result ? solution : m_stage;
  const Terms implicit_terms = row_of(
      tableau.is_implicit ? tableau.implicit_rows : tableau.explicit_rows, stage, m_implicit, dt);
  if (tableau.form == Tableau::Form::butcher) {
    advance(equations, target, solution, row_of(tableau.explicit_rows, stage, m_explicit, dt),
            implicit_terms, now);
  } else {
    advance(equations, m_work, stage == 1 ? solution : m_running, one_term(dt, m_explicit[0]),
            one_term(tableau.is_implicit ? 0 : dt, m_implicit[0]), now);
    // Two weights, rounded, would not sum to 1; one weight on the difference keeps the mass.
    const Terms towards =
        Terms{}.add(tableau.mixing[stage], m_work).add(-tableau.mixing[stage], solution);
    const int mixed = is_result ? solution : m_running;
    equations.combine(mixed, solution, towards);
    if (implicit_terms.count > 0) {
      if (!is_result) equations.dss(mixed, now);
      equations.combine(target, mixed, implicit_terms);
    }
  }
  equations.dss(target, now);
}

// The unknown is the stage's implicit rate, so what the tendency and the solve conserve, the step
// does, however far the iteration is from converging.
bool Stages::solve_stage(const NumberedEquations& equations, int stage, double time, double step,
                         bool may_retry) const {
  if (m_base == 0) {
    iterate_fixed_count(equations, m_implicit[stage], time, step);
  } else if (!iterate_to_tolerance(equations, m_implicit[stage], time, step, may_retry)) {
    return false;
  }
  if (m_monitor) m_monitor->close_stage();
  if (m_parts.dss_after_solve) equations.dss(m_stage, time);
  return true;
}

void Stages::iterate_fixed_count(const NumberedEquations& equations, int rate, double time,
                                 double step) const {
  const auto find_residual = [&](int taken) {
    equations.implicit_tendency(m_residual, m_stage, time);
    if (taken != 0) equations.combine(m_residual, m_residual, one_term(-1, taken));
  };
  const int count = m_parts.newton_iterations;
  for (int iteration = 0; iteration < count; ++iteration) {
    const int taken = iteration > 0 ? rate : 0, correction = iteration > 0 ? m_correction : rate;
    const bool opens = iteration == 0 && m_monitor;
    if (opens || !m_parts.has_newton_step) find_residual(taken);
    if (opens) m_monitor->open_stage({m_stage, m_stage, m_residual, correction}, step);
    m_parts.has_newton_step ? equations.newton_step(correction, m_stage, taken, step, time)
                            : equations.solve(correction, m_residual, m_stage, step, time);
    equations.combine(m_stage, m_stage, one_term(step, correction));
    if (iteration > 0) equations.combine(rate, rate, one_term(1, correction));
  }
  if (!m_monitor) return;
  find_residual(rate);
  m_monitor->judge(count);
}

// Each iterate is built anew from the stage's base, so one that was far off leaves no rounding.
bool Stages::iterate_to_tolerance(const NumberedEquations& equations, int rate, double time,
                                  double step, bool may_retry) const {
  equations.combine(m_base, m_stage, {});
  equations.implicit_tendency(m_residual, m_stage, time);
  m_monitor->open_stage({m_base, m_stage, m_residual, m_correction}, step);
  for (int iteration = 1;; ++iteration) {
    const int taken = iteration > 1 ? rate : 0;
    m_parts.has_newton_step ? equations.newton_step(m_correction, m_stage, taken, step, time)
                            : equations.solve(m_correction, m_residual, m_stage, step, time);
    NewtonMonitor::Findings found;
    do {
      equations.combine(m_stage, m_base, one_term(step, taken).add(step, m_correction));
      equations.implicit_tendency(m_residual, m_stage, time);
      equations.combine(m_residual, m_residual, one_term(-1, taken).add(-1, m_correction));
      found = m_monitor->judge(iteration);
    } while (found.has_halved);
    equations.combine(rate, taken != 0 ? rate : m_correction,
                      one_term(1, taken != 0 ? m_correction : 0));
    const bool is_last = iteration == m_parts.newton.max_iterations;
    if (may_retry && (found.is_not_finite || (is_last && found.is_unconverged))) return false;
    if (is_last || (!found.is_unconverged && iteration >= m_parts.newton_iterations)) return true;
  }
}

void Stages::step_in_two_registers(const NumberedEquations& equations, double time,
                                   double dt) const {
  const Tableau& tableau = *m_tableau;
  for (int stage = 0; stage < tableau.stages; ++stage) {
    const double now = time + tableau.times[stage] * dt,
                 next = time + tableau.times[stage + 1] * dt;
    if (m_explicit[0] != 0) equations.tendency(m_explicit[0], solution, now);
    if (m_implicit[0] != 0) equations.implicit_tendency(m_implicit[0], solution, now);
    Terms rest = one_term(m_explicit[0] != 0 ? 1 : 0, m_implicit[0]);
    equations.combine(m_running, m_explicit[0] != 0 ? m_explicit[0] : m_implicit[0],
                      rest.add(tableau.memory[stage], m_running));
    advance(equations, solution, solution, one_term(tableau.mixing[stage + 1] * dt, m_running), {},
            next);
    equations.dss(solution, next);
  }
}

void Stages::advance(const NumberedEquations& equations, int target, int base,
                     const Terms& before_limiter, const Terms& after_limiter, double time) const {
  if (m_parts.has_limiter) {
    const int limited = target == base ? m_work : target;
    equations.combine(limited, base, before_limiter);
    equations.limit(limited, base, time);
    if (target != limited || after_limiter.count > 0)
      equations.combine(target, limited, after_limiter);
    return;
  }
  Terms terms = before_limiter;
  for (int k = 0; k < after_limiter.count; ++k) {
    if (terms.count == Terms::most) {
      equations.combine(target, base, terms);
      base = target;
      terms = {};
    }
    terms.add(after_limiter.weights[k], after_limiter.states[k]);
  }
  equations.combine(target, base, terms);
}

Index count_steps(double start, double end, double dt) {
  const double count = (end - start) / dt;
  if (!(dt > 0 && count >= 0 && count < 1e15)) {
    fail("advance: there is no way from the time ", start, " to ", end, " in steps of ", dt,
         ". The step must be positive, and the end no earlier than the start.");
  }
  if (count == 0) return 0;
  return static_cast<Index>(std::max(std::ceil(count - slack_of(start, end, dt)), 1.0));
}

double even_step(double start, double end, double longest) {
  if (std::isnan(longest) || longest == 0)
    fail("advance: no step is stable at the time ", start, ", so the state is no longer finite.");
  return (end - start) / static_cast<double>(count_steps(start, end, longest));
}

double last_step(double start, double end, double dt) {
  const double rest = end - (start + static_cast<double>(count_steps(start, end, dt) - 1) * dt);
  return std::abs(rest - dt) <= slack_of(start, end, dt) * dt ? dt : rest;
}

}  // namespace gnomon::detail
