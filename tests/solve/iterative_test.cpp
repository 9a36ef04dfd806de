// GMRES, stationary iterations and preconditioners, against exact solutions and eigenvalues.
#include <gnomon/solve/preconditioners.hpp>
#include <gnomon/solve/stationary.hpp>

#include "support/columns.hpp"

namespace gnomon::test {
namespace {

using Scalars = Field<double, Column>;
using Pair = Bundle<Scalars, Scalars>;
using Rows = Field<Tridiagonal<double>, Column>;

// On 5 levels, this is an eigenvector of each matrix with the row (b, a, b), for a + b sqrt(3). So
// a system of such blocks acts on its multiples as a matrix of two rows of numbers does.
class Sines : public testing::Test {
 protected:
  Scalars sine(double size) const {
    return make_field(m_column,
                      [=](auto p) { return size * std::sin(math::pi * (p.z + 0.5) / 6); });
  }
  Rows rows(double a, double b) const {
    return make_field(m_column, Tridiagonal<double>{{b, a, b}});
  }
  static double eigenvalue(double a, double b) { return a + b * std::sqrt(3.0); }

  auto matrix() const {
    return block_matrix(block<0, 0>(rows(4, -1)), block<0, 1>(rows(0.5, 0.2)),
                        block<1, 0>(rows(-1, 0.1)), block<1, 1>(rows(3, 0.5)));
  }

  // Two iterations with a preconditioner that acts as [p q; r s], and then solves by both methods.
  template <class Preconditioner>
  void check(const Preconditioner& preconditioner, double p, double q, double r, double s) const {
    // Behind one type, so that the solvers are compiled once.
    const std::function<void(const Pair&, const Pair&)> inverse = [&](const Pair& x,
                                                                      const Pair& v) {
      if constexpr (std::is_invocable_v<Preconditioner, Pair, Pair>) {
        preconditioner(x, v);
      } else {
        solve_without_refinement(x, preconditioner, v);
      }
    };
    double u = 0, v = 0;
    for (int k = 0; k < 2; ++k) {
      const double first = 1 - m_a * u - m_b * v, second = 2 - m_c * u - m_d * v;
      u += (s * first - q * second) / (p * s - q * r);
      v += (p * second - r * first) / (p * s - q * r);
    }
    StationaryIteration(m_x).iterate(m_x, matrix(), m_rhs, inverse, 2);
    expect_sines(u, v, 1e-14);
    EXPECT_TRUE(StationaryIteration(m_x, {1e-12}).solve(m_x, matrix(), m_rhs, inverse).converged);
    expect_solution();
    const IterativeResult result = Gmres(m_x, {1e-12, 4}).solve(m_x, matrix(), m_rhs, inverse);
    EXPECT_LE(result.iterations, 2);
    expect_solution();
  }

  void expect_sines(double u, double v, double error) const {
    EXPECT_LE(relative_error(get<0>(m_x), sine(u)), error);
    EXPECT_LE(relative_error(get<1>(m_x), sine(v)), error);
  }
  void expect_solution() const {
    const double determinant = m_a * m_d - m_b * m_c;
    expect_sines((m_d - 2 * m_b) / determinant, (2 * m_a - m_c) / determinant, 1e-11);
  }

  const Column m_column = column_space<double>(Levels(0, 5, 5), 2);
  const Pair m_x = tie(sine(0), sine(0)), m_rhs = tie(sine(1), sine(2));
  const double m_a = eigenvalue(4, -1), m_b = eigenvalue(0.5, 0.2), m_c = eigenvalue(-1, 0.1),
               m_d = eigenvalue(3, 0.5);
};

TEST_F(Sines, EachPreconditionerActsAsItsFormulaSays) {
  check(main_diagonal(matrix()), 4, 0, 0, 3);
  check(block_diagonal(matrix()), m_a, 0, 0, m_d);
  check(block_lower_triangle(matrix()), m_a, 0, m_c, m_d);
  check(block_arrowhead<0>(matrix()), 4, m_b, m_c, m_d);
  check(weighted(block_diagonal(matrix()), 1.25, 0.9), 1.25 * m_a, 0, 0, 0.9 * m_d);
  // Its Schur complement is d - c b / 4.
  check(schur_preconditioner<0>(matrix()), m_a, m_b, m_c, m_d + m_c * m_b * (1 / m_a - 0.25));
}

TEST_F(Sines, TheSolversTakeABlockMatrixAsThePreconditioner) {
  EXPECT_TRUE(
      Gmres(m_x, {1e-12, 4}).solve(m_x, matrix(), m_rhs, block_diagonal(matrix())).converged);
  expect_solution();
  EXPECT_ERROR(schur_preconditioner<0>(matrix())(m_x, m_x), "right-hand side", "Store it first");
}

TEST_F(Sines, JacobisResidualFallsByItsSpectralRadius) {
  const Scalars x = sine(7), rhs = sine(1);
  const Rows a = rows(4, -1);
  const double radius = 1 - m_a / 4;
  const IterativeResult result = StationaryIteration(x, {1e-3}).solve(x, a, rhs, main_diagonal(a));
  EXPECT_TRUE(result.converged);
  EXPECT_EQ(result.iterations, std::ceil(std::log(1e-3) / std::log(radius)));
  EXPECT_NEAR(result.residual, std::pow(radius, result.iterations), 1e-15);

  StationaryIteration(x, {1e-3, 200, true}).iterate(x, a, rhs, main_diagonal(a), 3);
  EXPECT_LE(relative_error(x, sine((1 - std::pow(radius, result.iterations + 3)) / m_a)), 1e-14);

  // With no preconditioner the radius is over 1.
  const IterativeResult grown = StationaryIteration(x, {1e-3, 5}).solve(x, a, rhs);
  EXPECT_FALSE(grown.converged);
  EXPECT_NEAR(grown.residual, std::pow(m_a - 1, 5), 1e-12);
  EXPECT_ERROR(StationaryIteration(x, {0}), "positive", "call iterate");
  EXPECT_ERROR(StationaryIteration(x).iterate(x, a, rhs, main_diagonal(a), 0), "1 or more");
}

// Even the first iteration must see what the conditions add.
TEST_F(Sines, AFunctionMayAddAConstantTerm) {
  const Scalars x = sine(0), rhs = sine(1), offset = sine(3);
  StationaryIteration(x).iterate(
      x, [&](const Scalars& result, const Scalars& v) { assign(result, 2 * v + offset); }, rhs,
      2 * identity, 1);
  EXPECT_LE(relative_error(x, sine(-1)), 1e-15);
}

TEST(Gmres, SolvesAcrossElementsAndRestarts) {
  using Values2D = Field<double, Sphere>;
  const Sphere sphere(CubedSphere(1, 2));
  const auto helmholtz = [](const Values2D& result, const Values2D& v) {
    assign_dss(result, v - 0.1 * laplacian(v));
  };
  const auto wanted = noise<double>(sphere, 1), rhs = similar(wanted), x = similar(wanted);
  dss(wanted);
  helmholtz(rhs, wanted);
  const IterativeResult result = Gmres(x, {1e-12, 8, 500}).solve(x, helmholtz, rhs);
  EXPECT_TRUE(result.converged);
  EXPECT_GT(result.iterations, 8);
  EXPECT_LE(relative_error(x, wanted), 1e-10);

  const IterativeResult cut = Gmres(x, {1e-12, 8, 3}).solve(x, helmholtz, rhs);
  EXPECT_FALSE(cut.converged);
  const auto product = similar(x);
  helmholtz(product, x);
  EXPECT_NEAR(cut.residual, norm_l2(product - rhs) / norm_l2(rhs), 1e-14);
}

TEST(Gmres, NeedsAnIterationForEachEigenvalueThatThePreconditionerLeaves) {
  const Column column = column_space<double>(Levels(0, 1, 6));
  const auto d = profile(column, {1, 2, 5, 1, 2, 5}), rhs = noise<double>(column, 1),
             x = similar(rhs);
  const auto scale = [&](const auto& result, const auto& v) { assign(result, d * v); };
  Gmres gmres(x, {1e-13});
  EXPECT_EQ(gmres.solve(x, scale, rhs).iterations, 3);
  EXPECT_EQ(
      gmres.solve(x, scale, rhs, [&](const auto& result, const auto& v) { assign(result, v / d); })
          .iterations,
      1);
  EXPECT_LE(relative_error(x, materialize(rhs / d)), 1e-15);
  EXPECT_TRUE(gmres.solve(x, scale, make_field(column, 0)).converged);
  EXPECT_TRUE(gmres.solve(x, scale, make_field(column, 1e200)).converged);
  EXPECT_LE(relative_error(x, materialize(1e200 / d)), 1e-14);
  assign(d, 0);
  EXPECT_FALSE(gmres.solve(x, scale, rhs).converged);
  EXPECT_ERROR(Gmres(x, {0}), "positive");
}

// Both have the solution 1 + 2 z, which their differences keep exactly.
TEST(Gmres, SolvesWithTheValuesThatConditionsGive) {
  const auto line = [](auto p) { return 1 + 2 * p.z; };
  const auto check = [&](const auto& x, const auto& laplacian) {
    EXPECT_TRUE(Gmres(x, {1e-13}).solve(x, laplacian, make_field(x.space(), 0)).converged);
    EXPECT_LE(error_against(x, line), 1e-12);
  };
  const Column column = column_space<double>(Levels(0, 1, 6));
  check(make_field(column, 0), [](const auto& result, const auto& v) {
    assign(result, div_f2c(grad_c2f(v, bottom(SetValue(1)), top(SetValue(3)))));
  });
  const RectilinearGrid<double> grid(GridAxis::periodic(0, 1, 4), GridAxis::flat(),
                                     GridAxis::bounded(0, 1, 6));
  check(make_field(grid, 0, "x", bottom(SetValue(1)), top(SetValue(3))),
        [](const auto& result, const auto& v) { assign(result, ddz(ddz(v))); });
}

}  // namespace
}  // namespace gnomon::test
