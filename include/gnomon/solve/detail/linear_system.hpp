// A linear system over any state, as the iterative solvers see it.
#pragma once

#include <gnomon/solve/blocks.hpp>
#include <gnomon/solve/detail/blas.hpp>
#include <gnomon/solve/detail/numbered_system.hpp>
#include <gnomon/solve/detail/working_state.hpp>

namespace gnomon::detail {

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
            "inner_product", detail::apply("inner_product", MakeTuple{}, a, b), scale);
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
        precision = std::max(precision, double{math::epsilon<Real>()});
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
        after_write({"axpby"}, FieldInternals::part(to));
      },
      x, y);
}

/// A band or block matrix, as opposed to a function that applies one.
template <class X>
constexpr bool is_matrix = is_block_matrix<X> || is_spatial<X> || is_row<X>;

struct NoPreconditioner {
  template <class State>
  void operator()(const State& result, const State& v) const {
    copy_state(result, v);
  }
};

template <class State, class Matrix, class Preconditioner>
class SystemOn final : public NumberedSystem {
 public:
  SystemOn(const std::vector<WorkingState<State>>& vectors, const Matrix& matrix,
           const Preconditioner& preconditioner)
      : m_vectors(vectors), m_matrix(matrix), m_preconditioner(preconditioner) {}

  void apply(int result, int x) const override {
    filling(result).by([&] { apply_matrix(at(result), at(x)); });
  }
  void precondition(int result, int x) const override {
    filling(result).by([&] { apply_inverse(at(result), at(x)); }, &filling(x));
  }
  bool is_linear() const override { return is_matrix<Matrix>; }
  double dot(int x, int y) const override { return inner_product(at(x), at(y)); }
  double length(int x) const override { return length_of(at(x)); }
  void update(double a, int x, double b, int y) const override {
    filling(y).note_write();
    update_state(a, at(x), b, at(y));
  }

 private:
  void apply_matrix(const State& result, const State& x) const {
    if constexpr (is_matrix<Matrix>) {
      assign(result, gnomon::multiply(m_matrix, x));
    } else {
      m_matrix(result, x);
    }
  }
  void apply_inverse(const State& result, const State& v) const {
    if constexpr (is_block_matrix<Preconditioner>) {
      solve_without_refinement(result, m_preconditioner, v);
    } else if constexpr (is_matrix<Preconditioner>) {
      solve_member(result, m_preconditioner, v, failure::Mark{});
    } else {
      m_preconditioner(result, v);
    }
  }

  const State& at(int number) const { return m_vectors[static_cast<std::size_t>(number)].fields; }
  const Filling& filling(int number) const {
    return m_vectors[static_cast<std::size_t>(number)].filling;
  }

  const std::vector<WorkingState<State>>& m_vectors;
  const Matrix& m_matrix;
  const Preconditioner& m_preconditioner;
};

/// The vectors of a solver. Only the first, its solution, has the caller's values on its walls.
template <class State>
class SolverVectors {
 public:
  SolverVectors(const char* solver, const State& like, int count, const std::string& name)
      : m_solver(solver) {
    for (int k = 0; k < count; ++k) m_vectors.emplace_back(like, name);
  }

  /// Calls `solve(system)` with `rhs` in its vector, and with `x` too if `takes_x`. Then it sets
  /// `x` to the solution.
  template <class Matrix, class Preconditioner, class Solve>
  IterativeResult run(const State& x, const Matrix& matrix, const State& rhs,
                      const Preconditioner& preconditioner, bool takes_x,
                      const Solve& solve) const {
    const WorkingState<State>& solution = m_vectors[NumberedSystem::solution];
    check_made_like(m_solver, solution.fields, x);
    for (const auto& vector : m_vectors)
      take_walls(m_solver, vector.fields,
                 &vector == &solution ? StandsFor::value : StandsFor::change, x);
    const auto load = [](const WorkingState<State>& vector, const State& from) {
      vector.filling.note_write();
      copy_state(vector.fields, from);
    };
    load(m_vectors[NumberedSystem::rhs], rhs);
    if (takes_x) load(solution, x);
    const IterativeResult result =
        solve(SystemOn<State, Matrix, Preconditioner>(m_vectors, matrix, preconditioner));
    copy_state(x, solution.fields);
    return result;
  }

 private:
  const char* m_solver;
  std::vector<WorkingState<State>> m_vectors;
};

}  // namespace gnomon::detail
