// Matrix-free linear solves over any state, and Newton-Krylov steps built on them.
#pragma once

#include <gnomon/evaluation/reduce.hpp>
#include <gnomon/solve/detail/blas.hpp>
#include <gnomon/solve/detail/krylov.hpp>
#include <gnomon/solve/detail/working_state.hpp>
#include <gnomon/solve/equations.hpp>

namespace gnomon {
namespace detail {

struct ProductOfComponents {
  template <class V>
  GNOMON_INLINE auto operator()(const Tuple<V, V>& pair) const {
    ScalarOf<V> total = 0;
    static_for<component_count<V>>([&](auto k) GNOMON_DETAIL_INLINED {
      total += scalar_at(get<0>(pair), k) * scalar_at(get<1>(pair), k);
    });
    return total;
  }
};

/// The integral of the products of two states' components, each times `scale`, over the sum of
/// their fields' volumes. Its bits are the same on any ranks.
template <class State>
double inner_product(const State& x, const State& y, double scale = 1) {
  double total = 0, volume = 0;
  for_each_field(
      [&](const auto& a, const auto& b) {
        const auto integrals = integrate<ProductOfComponents>(
            "gmres", detail::apply("gmres", MakeTuple{}, a, b), scale);
        const bool is_scaled = std::is_same_v<typename Plain<decltype(a)>::Real, double>;
        total += is_scaled ? get<0>(integrals) : get<0>(integrals) * scale * scale;
        volume += get<1>(integrals);
      },
      x, y);
  return volume > 0 ? total / volume : 0;
}

template <class State>
double length_of(const State& x) {
  const double squares = inner_product(x, x);
  if (squares >= 1 / range_scale<double> && std::isfinite(squares)) return std::sqrt(squares);
  const double scale = squares < 1 ? range_scale<double> : 1 / range_scale<double>;
  return std::sqrt(inner_product(x, x, scale)) / scale;
}

/// The rounding unit of its coarsest field.
template <class State>
double precision_of(const State& state) {
  double precision = 0;
  for_each_field(
      [&](const auto& field) {
        using Real = typename Plain<decltype(field)>::Real;
        precision = std::max(precision, double{std::numeric_limits<Real>::epsilon()});
      },
      state);
  return precision;
}

template <class State>
void copy_state(const State& to, const State& from) {
  for_each_field([](const auto& a, const auto& b) { assign(a, b); }, to, from);
}

/// y = a x + b y, for a solver's own states.
template <class State>
void update_state(double a, const State& x, double b, const State& y) {
  for_each_field(
      [&](const auto& from, const auto& to) {
        axpby(a, runs_of(from), b, runs_of(to));
        after_write({"gmres"}, FieldInternals::part(to));
      },
      x, y);
}

template <class State, class Matrix, class Preconditioner>
class SystemOn final : public NumberedSystem {
 public:
  SystemOn(const std::vector<WorkingState<State>>& vectors, const Matrix& matrix,
           const Preconditioner& preconditioner)
      : m_vectors(vectors), m_matrix(matrix), m_preconditioner(preconditioner) {}

  void apply(int result, int x) const override {
    filling(result).by([&] { m_matrix(at(result), at(x)); });
  }
  void precondition(int result, int x) const override {
    filling(result).by([&] { m_preconditioner(at(result), at(x)); }, &filling(x));
  }
  double dot(int x, int y) const override { return inner_product(at(x), at(y)); }
  double length(int x) const override { return length_of(at(x)); }
  void update(double a, int x, double b, int y) const override {
    filling(y).note_write();
    update_state(a, at(x), b, at(y));
  }

 private:
  const State& at(int number) const { return m_vectors[static_cast<std::size_t>(number)].fields; }
  const Filling& filling(int number) const {
    return m_vectors[static_cast<std::size_t>(number)].filling;
  }

  const std::vector<WorkingState<State>>& m_vectors;
  const Matrix& m_matrix;
  const Preconditioner& m_preconditioner;
};

}  // namespace detail

/// Restarted GMRES. Its norm is the integral of the squares of all components, so scale a state's
/// fields alike.
template <class StateType>
class Gmres {
  using State = detail::Plain<StateType>;

 public:
  explicit Gmres(const State& like, const GmresOptions& options = {})
      : m_krylov(options, detail::precision_of(like)) {
    for (int k = 0; k < m_krylov.vector_count(); ++k) m_vectors.emplace_back(like, "gmres");
  }

  /// Collective. `matrix(result, v)` sets `result` to A v, with any constant term that boundary
  /// conditions add. `preconditioner(result, v)` sets it to a linear estimate of the solution for
  /// v. Both find zeros in it. `x` gets the best iterate, converged or not.
  template <class Matrix, class Preconditioner>
  [[nodiscard]] GmresResult solve(const State& x, const Matrix& matrix, const State& rhs,
                                  const Preconditioner& preconditioner) {
    const State& solution = m_vectors[detail::Krylov::solution].fields;
    detail::check_made_like("Gmres", solution, x);
    for (const auto& vector : m_vectors) {
      const bool is_value = &vector.fields == &solution;
      detail::take_walls("Gmres", vector.fields,
                         is_value ? detail::StandsFor::value : detail::StandsFor::change, x);
    }
    detail::copy_state(m_vectors[detail::Krylov::rhs].fields, rhs);
    const GmresResult result = m_krylov.solve(
        detail::SystemOn<State, Matrix, Preconditioner>(m_vectors, matrix, preconditioner));
    detail::copy_state(x, solution);
    return result;
  }

  template <class Matrix>
  [[nodiscard]] GmresResult solve(const State& x, const Matrix& matrix, const State& rhs) {
    return solve(x, matrix, rhs,
                 [](const State& result, const State& v) { detail::copy_state(result, v); });
  }

 private:
  detail::Krylov m_krylov;
  std::vector<detail::WorkingState<State>> m_vectors;
};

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
  WorkingState<State> m_rate, m_moved_rate;
  State m_moved;
};

}  // namespace detail

/// The same equations, solved by GMRES on differences of their implicit tendency. Their own
/// `solve`, if they have one, is the preconditioner. Differences have half the digits of the state,
/// so keep the tolerance above that. A solve that misses it throws.
template <class Given, class State>
Equations<Given> with_newton_krylov(Equations<Given> equations, const State& like,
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
