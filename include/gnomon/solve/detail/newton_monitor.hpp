// The convergence of Newton's method in each column of any state. It is compiled once.
#pragma once

#include <gnomon/solve/newton_options.hpp>

namespace gnomon::detail {

/// A state's fields, without their types.
struct StateFields {
  template <class T>
  struct One {
    FieldPart<T> part;
    /// Its mask, or null.
    const std::uint8_t* active;
    /// The components of each of its numbers: more than 1 for a Dual, whose value is the first.
    int number_size;
  };

  template <class T>
  void add(const FieldPart<T>& part, const std::uint8_t* active, int number_size) {
    std::get<std::vector<One<T>>>(lists).push_back({part, active, number_size});
  }

  std::tuple<std::vector<One<float>>, std::vector<One<double>>> lists;
};

/// Throws unless they make sense with that `newton_iterations`.
void check_options(const NewtonOptions& options, int least_iterations);

/// Its findings are the same on every rank. A column that has failed for good counts in none for
/// the rest of the step, so that it does not hold back the others.
class NewtonMonitor {
 public:
  /// The numbers of a stage's states. The residual is that of the rate, f(Y) - (Y - B) / h.
  struct Roles {
    int base, iterate, residual, correction;
  };

  /// What holds of any column.
  struct Findings {
    /// If its correction has been halved, the others wait for the iterate that this gives.
    bool has_halved = false, is_unconverged = false, is_not_finite = false;
  };

  /// Of state 0 it keeps only the names. The others must outlive it.
  NewtonMonitor(NewtonOptions options, std::vector<StateFields> states);
  NewtonMonitor(const NewtonMonitor&) = delete;
  NewtonMonitor& operator=(const NewtonMonitor&) = delete;
  ~NewtonMonitor();

  void open_step();
  /// For the whole step, or a part of it.
  void open_attempt(double time, double dt);
  /// Measures the residual before the first iteration, with no wait.
  void open_stage(const Roles& roles, double step);
  /// Collective: measures the residual after so many iterations.
  Findings judge(int iteration);
  /// Collective: columns that have not converged have now failed. By default that throws.
  void close_stage();

  bool has_failures() const { return m_failed.dt > 0; }
  /// Collective: warns of the step's failures, or marks them in its result.
  void apply_policy(const StateFields& result) const;
  template <class T>
  void write_solutions(const FieldPart<T>& output, const std::uint8_t* active) const;

 private:
  struct Columns;
  struct Interval {
    double time = 0, dt = 0;
  };

  template <class F>
  void for_each_field(const F& f) const;
  const Columns* find_columns(const Site& site) const;
  void measure() const;
  template <class Kernel>
  void on_all_columns(const Kernel& kernel) const;
  failure::Report report(const std::string& name) const;

  NewtonOptions m_options;
  std::vector<StateFields> m_states;
  /// One for each set of columns that the fields are on.
  std::vector<Columns> m_columns;
  /// For each field: its place among those, and its name.
  std::vector<std::size_t> m_places;
  std::vector<std::string> m_names;
  Communicator m_comm;
  Buffer<std::uint8_t> m_flags;

  Roles m_roles = {};
  double m_step = 0;
  int m_iteration = 0;
  bool m_opens_step = true, m_opens_attempt = true, m_stage_fails = false;
  /// The present attempt, and the first of the step in which a column failed.
  Interval m_attempt, m_failed;
};

}  // namespace gnomon::detail
