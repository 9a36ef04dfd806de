// A solver that reports success has a small residual, and one with a solution to find does so.
#include <gnomon/solve/dense.hpp>

#include "spaces.hpp"

namespace gnomon::test {
namespace {

// The unknown is a component of a field whose other one must stay as it is.
template <class Space>
void check_gmres(const Space& space) {
  using T = typename Space::Real;
  using Scalars = Field<T, Space>;
  const auto whole = make_field(space, Array<double, 2>{{7, 7}});
  const Scalars x = whole.component(1), gap(space);
  const double tolerance = 100 * epsilon<T>, far = std::is_same_v<T, float> ? 1e24 : 1e200;
  Gmres gmres(x, {tolerance, 6});
  const std::pair<double, double> scales[] = {{1, 1}, {1 / far, 1}, {far, far}, {1, 1 / far}};
  for (const auto& [of_rhs, of_matrix] : scales) {
    const Scalars d = scattered(space, 1, of_matrix, of_matrix / 100),
                  b = scattered(space, 2, 0, of_rhs);
    const IterativeResult result = gmres.solve(
        x, [&d = d](const Scalars& out, const Scalars& v) { out += d * v; }, b);
    EXPECT_TRUE(result.converged) << of_rhs << " over " << of_matrix << " leaves "
                                  << result.residual;
    assign(gap, -1 * b);
    gap += d * x;
    EXPECT_LE(norm_l2(gap), tolerance * norm_l2(b)) << of_rhs << " over " << of_matrix;
  }
  EXPECT_EQ(mean(whole.component(0)), mean(scattered(space, 0, 7, 0)));

  // Where the diagonal is 0, nothing can lessen the residual.
  const Scalars d = scattered(space, 3), b = scattered(space, 4, 2, 1);
  assign(d, d > min(d));
  const IterativeResult result = gmres.solve(
      x, [&](const Scalars& out, const Scalars& v) { out += d * v; }, b);
  EXPECT_FALSE(result.converged);
  assign(gap, -1 * b);
  gap += d * b;
  EXPECT_NEAR(result.residual, norm_l2(gap) / norm_l2(b), 1e-3);
}

TEST(Solvers, GmresSolvesAtAnyScaleOrSaysSoInDouble) {
  for_every_space<double>([](const auto& space) { check_gmres(space); });
}

TEST(Solvers, GmresSolvesAtAnyScaleOrSaysSoInFloat) {
  for_every_space<float>([](const auto& space) { check_gmres(space); });
}

// `check(space)` on both schedules. A band's type has the staggering of centres.
template <class T, class F>
void for_bounded_centres(const F& check) {
  for_each_space(extruded_spaces<T>(), [&](const AnyExtruded<T>& space) {
    if (space.levels().is_periodic() || space.staggering() == Staggering::faces) return;
    for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
      const ScheduleScope scope(schedule);
      check(space);
    }
  });
}

template <class Row>
void check_bands() {
  using T = detail::ScalarOf<Row>;
  for_bounded_centres<T>([](const AnyExtruded<T>& space) {
    const Field<Row, AnyExtruded<T>> matrix(space);
    const auto b = scattered(space, 9), x = similar(b);
    Index failures = 0;
    const failure::Warn warn(space, "band",
                             [&](const failure::Report& report) { failures += report.count; });
    // The main diagonal goes from dominant to nothing, from some height up.
    for (const double diagonal : {8.0, 1.0, 1e-5, 1e-20, 0.0}) {
      for (const double from : {0, 15}) {
        for (int k = 0; k < Row::width; ++k)
          assign(matrix.component(k), scattered(space, static_cast<unsigned>(k), 1, 0.2));
        assign(matrix.component(-Row::low), make_field(space, [&](auto p) {
                 return (p.z < from ? 8 : diagonal) * (1 + scatter_at(7, p.x, p.y, p.z) / 4);
               }));
        failures = 0;
        solve(x, matrix, b, warn);
        // A tridiagonal without its middle is singular just if its size is odd.
        const bool is_hollow = diagonal < 1e-10 && from == 0;
        if (is_hollow &&
            (Row::width == 3 ? space.level_count() % 2 == 1 : space.level_count() == 1)) {
          EXPECT_TRUE(failures > 0 || (diagonal > 0 && space.level_count() == 1));
        } else if (Row::width == 3 && (is_hollow || diagonal == 8)) {
          EXPECT_EQ(failures, 0) << diagonal;
        }
        if (failures == 0) {
          EXPECT_LE(norm_linf(multiply(matrix, x) - b),
                    100 * epsilon<T> * norm_linf(x) + epsilon<T>)
              << diagonal << " from " << from;
        }
      }
    }
  });
}

TEST(Solvers, BandSolvesPivotWhereTheyMust) {
  check_bands<Tridiagonal<float>>();
  check_bands<Tridiagonal<double>>();
  check_bands<Band<double, Staggering::centres, Staggering::centres, -2, 1>>();
}

// Diffusion between closed ends leaves the mean free, however its coefficient varies.
template <class T>
void check_singular_bands() {
  for_bounded_centres<T>([](const AnyExtruded<T>& space) {
    for (const double growth : {-0.5, 0.0, 0.5}) {
      const auto k = make_field(space.faces(), [&](auto p) {
        return std::exp(growth * p.z) * (2 + scatter_at(1, p.x, p.y, p.z));
      });
      const auto closed = materialize(set_boundary(k, bottom(SetValue(0)), top(SetValue(0))));
      const auto below = bottom_biased_f2c(closed);
      const auto above = top_biased_f2c(closed);
      const auto x = scattered(space, 2);
      solve(x, materialize(tridiagonal(-below, below + above, -above)), x);
      EXPECT_TRUE(all(isnan(x))) << growth;
    }
  });
}

TEST(Solvers, ASingularBandIsReported) {
  check_singular_bands<float>();
  check_singular_bands<double>();
}

TEST(Solvers, BlockSolvesSurviveASmallBlock) {
  for_bounded_centres<double>([](const AnyExtruded<double>& space) {
    const auto wanted = tie(scattered(space, 1), scattered(space, 2)), x = similar(wanted);
    const auto one = materialize(diagonal(scattered(space, 3, 1, 0.2)));
    for (const double size : {10.0, 1e-6, 1e-12, 1e-20, 1e-60}) {
      const auto small = materialize(diagonal(scattered(space, 4, size, size / 2)));
      const auto matrix =
          block_matrix(block<0, 0>(small), block<0, 1>(one), block<1, 0>(one), block<1, 1>(one));
      assign(x, multiply(matrix, wanted));
      solve(x, matrix, x);
      EXPECT_LE(norm_linf(get<0>(x) - get<0>(wanted)) + norm_linf(get<1>(x) - get<1>(wanted)),
                1e-14)
          << size;
    }
    // The second row is 3 times the first, but for rounding.
    const auto a = scattered(space, 5, 2, 1), b = scattered(space, 6, 2, 1);
    const auto times = [](double factor, const auto& entries) {
      return materialize(diagonal(factor * entries));
    };
    solve(x,
          block_matrix(block<0, 0>(times(1, a)), block<0, 1>(times(1, b)), block<1, 0>(times(3, a)),
                       block<1, 1>(times(3, b))),
          wanted);
    EXPECT_TRUE(all(isnan(get<0>(x))));
  });
}

template <class T>
void check_dense() {
  constexpr int n = 4;
  for (unsigned seed = 0; seed < 300; ++seed) {
    // A dominant matrix, with its rows in another order and at other scales.
    DenseMatrix<T, n> a{};
    Array<T, n> b{};
    for (int i = 0; i < n; ++i) {
      const double scale = std::pow(10, 12 * scatter_at(seed, i, -1, 0));
      for (int j = 0; j < n; ++j) {
        const double small = seed % 3 == 0 ? 1 : (seed % 3 == 1 ? 1e-20 : 0);
        const bool is_dominant = j == (i + static_cast<int>(seed)) % n;
        a[i][j] = static_cast<T>(
            scale * (is_dominant ? 8 : (i == j ? small : 1) * scatter_at(seed, i, j, 0)));
        b[i] += a[i][j] * static_cast<T>(j + 1);
      }
    }
    const auto x = solve_dense(a, b);
    EXPECT_EQ(x.outcome(), Status::converged) << seed;
    for (int j = 0; j < n; ++j) EXPECT_NEAR(x.value[j], j + 1, 32 * epsilon<T>) << seed;
    a[seed % n] = a[(seed + 1) % n] * T(0.3);
    EXPECT_EQ(solve_dense(a, b).outcome(), Status::singular) << seed;
  }
}

TEST(Solvers, DenseSolvesPivotAndSeeASingularMatrix) {
  check_dense<float>();
  check_dense<double>();
}

}  // namespace
}  // namespace gnomon::test
