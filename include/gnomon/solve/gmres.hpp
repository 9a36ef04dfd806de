// Matrix-free linear solves over any state, and Newton-Krylov steps built on them.
#pragma once

#include <gnomon/evaluation/reduce.hpp>
#include <gnomon/evaluation/state.hpp>
#include <gnomon/solve/detail/krylov.hpp>
#include <gnomon/solve/equations.hpp>

namespace gnomon {
namespace detail {

struct ProductOfComponents : OnPacks {
  template <class V>
  GNOMON_INLINE ScalarOf<V> operator()(const V& a, const V& b) const {
    ScalarOf<V> total(0);
    static_for<component_count<V>>(
        [&](auto k) GNOMON_DETAIL_INLINED { total += scalar_at(a, k) * scalar_at(b, k); });
    return total;
  }
};

/// The integral of the products of two states' components. Its bits are the same on any ranks.
template <class State>
double inner_product(const State& x, const State& y) {
  double total = 0;
  for_each_field(
      [&](const auto& a, const auto& b) { total += sum(pointwise(ProductOfComponents{}, a, b)); },
      x, y);
  return total;
}

template <class State>
void copy_state(const State& to, const State& from) {
  for_each_field([](const auto& a, const auto& b) { assign(a, b); }, to, from);
}

/// y = a x + b y, for states from `zeros_like`, whose fields each own one block of memory.
template <class State>
void update_state(double a, const State& x, double b, const State& y) {
  for_each_field(
      [&](const auto& from, const auto& to) {
        axpby(a, from.view().data(), b, to.view().data(), to.view().span());
        after_write({"gmres"}, FieldInternals::part(to));
      },
      x, y);
}

template <class State, class Matrix, class Preconditioner>
class SystemOn final : public NumberedSystem {
 public:
  SystemOn(const std::vector<State>& vectors, const Matrix& matrix,
           const Preconditioner& preconditioner)
      : m_vectors(vectors), m_matrix(matrix), m_preconditioner(preconditioner) {}

  void apply(int result, int x) const override { m_matrix(at(result), at(x)); }
  void precondition(int result, int x) const override { m_preconditioner(at(result), at(x)); }
  double dot(int x, int y) const override { return inner_product(at(x), at(y)); }
  void update(double a, int x, double b, int y) const override { update_state(a, at(x), b, at(y)); }

 private:
  const State& at(int number) const { return m_vectors[static_cast<std::size_t>(number)]; }

  const std::vector<State>& m_vectors;
  const Matrix& m_matrix;
  const Preconditioner& m_preconditioner;
};

}  // namespace detail

/// Restarted GMRES. Its norm is the integral of the squares of all components, so scale a state's
/// fields alike.
template <class State>
class Gmres {
 public:
  explicit Gmres(const State& like, const GmresOptions& options = {}) : m_krylov(options) {
    for (int k = 0; k < m_krylov.vector_count(); ++k)
      m_vectors.push_back(zeros_like(like, "gmres"));
  }

  /// Collective. `matrix(result, v)` sets all of `result` to A v, and `preconditioner(result, v)`
  /// to a linear estimate of the solution for v. `x` gets the last iterate, converged or not.
  template <class Matrix, class Preconditioner>
  [[nodiscard]] GmresResult solve(const State& x, const Matrix& matrix, const State& rhs,
                                  const Preconditioner& preconditioner) {
    detail::copy_state(m_vectors[detail::Krylov::rhs], rhs);
    const GmresResult result = m_krylov.solve(
        detail::SystemOn<State, Matrix, Preconditioner>(m_vectors, matrix, preconditioner));
    detail::copy_state(x, m_vectors[detail::Krylov::solution]);
    return result;
  }

  template <class Matrix>
  [[nodiscard]] GmresResult solve(const State& x, const Matrix& matrix, const State& rhs) {
    return solve(x, matrix, rhs,
                 [](const State& result, const State& v) { detail::copy_state(result, v); });
  }

 private:
  detail::Krylov m_krylov;
  std::vector<State> m_vectors;
};

namespace detail {

template <class State>
class NewtonKrylov {
 public:
  NewtonKrylov(const Equations<State>& equations, const State& like, const GmresOptions& options)
      : m_equations(equations),
        m_gmres(like, options),
        m_rate(zeros_like(like, "rate")),
        m_moved(zeros_like(like, "moved")),
        m_moved_rate(zeros_like(like, "rate")) {
    for_each_field(
        [&](const auto& field) {
          using Real = typename Plain<decltype(field)>::Real;
          m_precision = std::max(m_precision, double{std::numeric_limits<Real>::epsilon()});
        },
        like);
  }

  void solve(const State& x, const State& rhs, const State& y, double step, double time) {
    m_equations.implicit_tendency(m_rate, y, time);
    const double size =
        std::sqrt(std::max(inner_product(y, y), step * step * inner_product(rhs, rhs)));
    const auto matrix = [&](const State& result, const State& v) {
      // A difference over this distance loses as much to curvature as to rounding.
      const double length = std::sqrt(inner_product(v, v));
      const double distance = length > 0 ? std::sqrt(m_precision) * size / length : 1;
      copy_state(m_moved, y);
      update_state(distance, v, 1, m_moved);
      m_equations.implicit_tendency(m_moved_rate, m_moved, time);
      copy_state(result, m_moved_rate);
      update_state(-1, m_rate, 1, result);
      update_state(1, v, -step / distance, result);
    };
    const auto preconditioner = [&](const State& result, const State& v) {
      if (!m_equations.solve) return copy_state(result, v);
      m_equations.implicit_tendency(m_rate, y, time);
      m_equations.solve(result, v, y, step, time);
    };
    const GmresResult result = m_gmres.solve(x, matrix, rhs, preconditioner);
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
  State m_rate, m_moved, m_moved_rate;
  double m_precision = 0;
};

}  // namespace detail

/// The same equations, solved by GMRES on differences of their implicit tendency. Their own
/// `solve`, if they have one, is the preconditioner. Differences have half the digits of the state,
/// so keep the tolerance above that. A solve that misses it throws.
template <class State>
Equations<State> with_newton_krylov(Equations<State> equations, const State& like,
                                    const GmresOptions& options = {}) {
  if (!equations.implicit_tendency)
    fail("with_newton_krylov: the equations have no implicit_tendency.");
  equations.solve = [solver =
                         std::make_shared<detail::NewtonKrylov<State>>(equations, like, options)](
                        const State& x, const State& rhs, const State& y, double step,
                        double time) { solver->solve(x, rhs, y, step, time); };
  return equations;
}

}  // namespace gnomon
