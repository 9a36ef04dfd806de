// Stationary iterative solves of a linear system over any state.
#pragma once

#include <gnomon/solve/detail/linear_system.hpp>

namespace gnomon {
namespace detail {

/// The iteration on numbered vectors, which is compiled once.
class Stationary {
 public:
  enum Vectors {
    solution = NumberedSystem::solution,
    rhs = NumberedSystem::rhs,
    residual,
    change,
    count
  };

  explicit Stationary(const StationaryOptions& options);

  bool starts_from_x() const { return m_options.starts_from_x; }
  IterativeResult solve(const NumberedSystem& system) const;
  void iterate(const NumberedSystem& system, int iterations) const;

 private:
  void start(const NumberedSystem& system) const;

  StationaryOptions m_options;
};

}  // namespace detail

/// A StationaryIteration solves A x = b by repeating x += P^-1 (b - A x), for a preconditioner P.
/// It converges if every eigenvalue of I - P^-1 A is less than 1 in size. It takes the matrices and
/// preconditioners that Gmres does, and has the same norm.
template <class StateType>
class StationaryIteration {
  using State = detail::Plain<StateType>;

 public:
  /// Makes a solver, with four working states, for states on the spaces of `like`.
  explicit StationaryIteration(const State& like, const StationaryOptions& options = {})
      : m_method(options),
        m_vectors("StationaryIteration", like, detail::Stationary::count, "stationary") {}

  /// Iterates until the residual meets the tolerance, and sets `x` to the last iterate, converged
  /// or not. It is collective.
  template <class Matrix, class Preconditioner = detail::NoPreconditioner>
  [[nodiscard]] IterativeResult solve(const State& x, const Matrix& matrix, const State& rhs,
                                      const Preconditioner& preconditioner = {}) const {
    return m_vectors.run(
        x, matrix, rhs, preconditioner, m_method.starts_from_x(),
        [&](const detail::NumberedSystem& system) { return m_method.solve(system); });
  }

  /// Takes exactly so many iterations. It measures no residual, so it needs no reduction, and the
  /// host does not wait for a GPU.
  template <class Matrix, class Preconditioner>
  void iterate(const State& x, const Matrix& matrix, const State& rhs,
               const Preconditioner& preconditioner, int iterations) const {
    m_vectors.run(x, matrix, rhs, preconditioner, m_method.starts_from_x(),
                  [&](const detail::NumberedSystem& system) {
                    m_method.iterate(system, iterations);
                    return IterativeResult{};
                  });
  }

 private:
  detail::Stationary m_method;
  detail::SolverVectors<State> m_vectors;
};

/// A solver takes the type of its state from `like`.
template <class State>
StationaryIteration(const State&, const StationaryOptions& = {}) -> StationaryIteration<State>;

}  // namespace gnomon
