// The stages of a Runge-Kutta step, on numbered states of any type. They are compiled once.
#pragma once

#include <gnomon/solve/detail/newton_monitor.hpp>
#include <gnomon/solve/scheme.hpp>

namespace gnomon::detail {

/// A weighted sum of states. Unused terms have no weight.
struct Terms {
  static constexpr int most = 6;
  int count = 0;
  int states[most] = {};
  double weights[most] = {};

  Terms& add(double weight, int state) {
    if (weight != 0) {
      states[count] = state;
      weights[count++] = weight;
    }
    return *this;
  }
};

/// What Equations say of themselves.
struct Parts {
  bool has_explicit, has_implicit, has_solve, has_limiter, dss_after_solve;
  int newton_iterations;
  bool has_newton_step, has_split_step;
  double ab2_offset;
  NewtonOptions newton;
};

/// Equations, on numbered states. State 0 is the caller's.
class NumberedEquations {
 public:
  virtual ~NumberedEquations() = default;
  virtual StateFields fields(int state) const = 0;
  virtual void combine(int target, int base, const Terms& terms) const = 0;
  virtual void tendency(int rate, int y, double time) const = 0;
  virtual void implicit_tendency(int rate, int y, double time) const = 0;
  virtual void solve(int x, int rhs, int y, double step, double time) const = 0;
  /// `rate` is 0 if there is none.
  virtual void newton_step(int x, int y, int rate, double step, double time) const = 0;
  virtual void limit(int y, int before, double time) const = 0;
  /// With the constraint.
  virtual void dss(int y, double time) const = 0;
  virtual void split_step(int y, double step, double time) const = 0;
};

struct Tableau;

class Stages {
 public:
  static constexpr int most = 5;

  /// Throws if the scheme needs a part that is missing.
  Stages(Scheme scheme, const Parts& parts);

  /// Besides state 0.
  int state_count() const { return m_count; }
  /// Comes once those states exist, and before any step.
  void prepare(const NumberedEquations& equations);
  void step(const NumberedEquations& equations, double time, double dt) const;

  /// Throws if Newton's method is not watched.
  const NewtonMonitor& monitor() const;
  Index retries() const { return m_retries; }

  /// The state that holds the tendency of the step before, or 0 if the scheme keeps none.
  int previous_rate() const;
  /// Where that step ended, and its length, which is 0 if there was none.
  struct Previous {
    double end = 0, length = 0;
  };
  mutable Previous previous;

 private:
  // These three give false, with state 0 as it was, if the step is to be tried again.
  bool step_by_rows(const NumberedEquations& equations, double time, double dt,
                    bool may_retry) const;
  bool solve_stage(const NumberedEquations& equations, int stage, double time, double step,
                   bool may_retry) const;
  bool iterate_to_tolerance(const NumberedEquations& equations, int rate, double time, double step,
                            bool may_retry) const;

  void iterate_fixed_count(const NumberedEquations& equations, int rate, double time,
                           double step) const;
  void step_or_halve(const NumberedEquations& equations, double time, double dt,
                     int halvings) const;
  void step_with_two_rates(const NumberedEquations& equations, double time, double dt) const;
  void start_stage(const NumberedEquations& equations, int stage, double time, double dt) const;
  void step_in_two_registers(const NumberedEquations& equations, double time, double dt) const;
  void advance(const NumberedEquations& equations, int target, int base,
               const Terms& before_limiter, const Terms& after_limiter, double time) const;

  const Tableau* m_tableau;
  Parts m_parts;
  /// The numbers of the states. 0 marks one that is not needed.
  int m_count = 0, m_stage = 0, m_running = 0, m_work = 0, m_residual = 0, m_correction = 0,
      m_base = 0;
  int m_explicit[most] = {}, m_implicit[most] = {};
  bool m_is_watched = false;
  /// Copies of a stepper share it, as they do their states.
  std::shared_ptr<NewtonMonitor> m_monitor;
  mutable Index m_retries = 0;
};

/// The steps from `start` to `end`, none longer than `dt`. Throws unless that makes sense.
Index count_steps(double start, double end, double dt);
/// The length of the last of them. It is `dt` itself if it differs from that only by rounding.
double last_step(double start, double end, double dt);
/// The length of equal steps that reach from `start` to `end`, none longer than `longest`.
double even_step(double start, double end, double longest);

}  // namespace gnomon::detail
