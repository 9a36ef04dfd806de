// Matrix-free linear solves over any state, and Newton-Krylov steps built on them.
#pragma once

#include <gnomon/solve/detail/krylov.hpp>
#include <gnomon/solve/detail/linear_system.hpp>
#include <gnomon/solve/equations.hpp>

namespace gnomon {

/// Gmres solves linear systems by the restarted generalised minimal residual method. Its norm is
/// the integral of the squares of all components, so scale a state's fields alike.
template <class StateType>
class Gmres {
  using State = detail::Plain<StateType>;

 public:
  /// Makes a solver, with its basis, for states on the spaces of `like`.
  explicit Gmres(const State& like, const GmresOptions& options = {})
      : m_krylov(options, detail::precision_of(like)),
        m_vectors("Gmres", like, m_krylov.vector_count(), "gmres") {}

  /// Sets `x` to the best iterate for A x = `rhs`, converged or not. It is collective. `matrix` is
  /// a band or block matrix, or a function `(result, v)` that sets `result` to A v, with any
  /// constant term that boundary conditions add. `preconditioner` is a matrix near A that has a
  /// direct solve, or a function that sets `result` to a linear estimate of the solution for v.
  /// Both functions find zeros in `result`.
  template <class Matrix, class Preconditioner = detail::NoPreconditioner>
  [[nodiscard]] IterativeResult solve(const State& x, const Matrix& matrix, const State& rhs,
                                      const Preconditioner& preconditioner = {}) {
    return m_vectors.run(
        x, matrix, rhs, preconditioner, false,
        [&](const detail::NumberedSystem& system) { return m_krylov.solve(system); });
  }

 private:
  detail::Krylov m_krylov;
  detail::SolverVectors<State> m_vectors;
};

/// A solver takes the type of its state from `like`.
template <class State>
Gmres(const State&, const GmresOptions& = {}) -> Gmres<State>;

namespace detail {

template <class State>
class NewtonKrylov {
 public:
  NewtonKrylov(const Equations<State>& equations, const State& like, const GmresOptions& options)
      : m_equations(equations),
        m_gmres(like, options),
        m_rate(like, "rate"),
        m_moved_rate(like, "rate"),
        m_moved(zeros_like(like, "moved")) {}

  void solve(const State& x, const State& rhs, const State& y, double step, double time) {
    const auto tendency = [&](const WorkingState<State>& rate, const State& at) {
      take_walls("Newton-Krylov", rate.fields, StandsFor::change, y);
      rate.filling.by([&] { m_equations.implicit_tendency(rate.fields, at, time); });
    };
    take_walls("Newton-Krylov", m_moved, StandsFor::value, y);
    tendency(m_rate, y);
    // A difference over this distance loses as much to curvature as to rounding.
    const double distance =
        std::sqrt(precision_of(y)) * std::max(length_of(y), step * length_of(rhs));
    const auto matrix = [&](const State& result, const State& v) {
      const double length = length_of(v);
      if (length == 0) return;
      copy_state(m_moved, y);
      update_state(distance / length, v, 1, m_moved);
      tendency(m_moved_rate, m_moved);
      copy_state(result, m_moved_rate.fields);
      update_state(-1, m_rate.fields, 1, result);
      update_state(1, v, -step * (length / distance), result);
    };
    const auto preconditioner = [&](const State& result, const State& v) {
      if (!m_equations.solve) return copy_state(result, v);
      tendency(m_rate, y);
      m_equations.solve(result, v, y, step, time);
    };
    const IterativeResult result = m_gmres.solve(x, matrix, rhs, preconditioner);
    if (!result.converged) {
      fail("Newton-Krylov: at the time ", time, ", the residual is ", result.residual, " after ",
           result.iterations,
           " iterations. Raise the tolerance or max_iterations, give the equations a solve to ",
           "precondition with, or shorten the step.");
    }
  }

 private:
  Equations<State> m_equations;
  Gmres<State> m_gmres;
  WorkingState<State> m_rate, m_moved_rate;
  State m_moved;
};

}  // namespace detail

/// Gives equations whose Newton steps are solved by GMRES on differences of their implicit
/// tendency. Their own `solve`, if they have one, is the preconditioner. Differences have half the
/// digits of the state, so keep the tolerance above that. A solve that misses it throws.
template <class Given, class State>
Equations<Given> with_newton_krylov(Equations<Given> equations, const State& like,
                                    const GmresOptions& options = {}) {
  if (!equations.implicit_tendency)
    fail("with_newton_krylov: the equations have no implicit_tendency.");
  // Such a tendency may join columns, which a step shortened in some of them would tear.
  equations.newton.line_search = false;
  equations.solve = [solver =
                         std::make_shared<detail::NewtonKrylov<State>>(equations, like, options)](
                        const State& x, const State& rhs, const State& y, double step,
                        double time) { solver->solve(x, rhs, y, step, time); };
  return equations;
}

}  // namespace gnomon
