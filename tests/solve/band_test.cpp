// Band matrices and their solves. Each solve is of a product with known values.
#include <gnomon/solve/dense.hpp>

#include "support/columns.hpp"

namespace gnomon::test {
namespace {

constexpr Staggering centres = Staggering::centres, faces = Staggering::faces;

template <class Row, class Space>
Field<Row, Space> dominant_matrix(const Space& space, unsigned seed) {
  auto matrix = noise<Row>(space, seed, "matrix");
  matrix.component(-Row::low) += Row::width;
  return matrix;
}

template <class Row, class V, class Space>
void check_solve(const Space& space) {
  const auto matrix = dominant_matrix<Row>(space, 1);
  const auto wanted = noise<V>(space, 2);
  const auto rhs = materialize(multiply(matrix, wanted));
  const auto found = on_both_schedules([&] {
    auto x = copy(rhs);
    solve(x, matrix, x);
    return x;
  });
  EXPECT_LE(relative_error(found, wanted), 8 * epsilon<typename Space::Real>)
      << space.level_count() << " levels";
}

TEST(Bands, MultiplyAndSolveAsOnPaper) {
  const Column column = column_space<double>(Levels(0, 1, 3));
  const auto matrix = materialize(tridiagonal(-1, profile(column, {2, 3, 4}), 0.5));
  const auto x = profile(column, {1, 2, 3});
  EXPECT_VALUES(values_of(multiply(matrix, x)), {3, 6.5, 10});
  solve(x, matrix, profile(column, {6, 13, 20}));
  EXPECT_VALUES(scalars(x), {2, 4, 6});
  const auto up = band<faces, centres, -1>(profile(column.faces(), {9, 1, 2, 3}), 10);
  EXPECT_VALUES(values_of(multiply(up, x)), {20, 42, 68, 18});
}

TEST(Bands, SolveForAnyCountOfLevelsAndNodes) {
  for (const int levels : {1, 2, 7, 8, 63, 64, 65, 150}) {
    for (const int nq : {2, 3, 5}) {
      check_solve<Tridiagonal<double>, double>(
          Box(periodic_plane(1, 1, 3, 1, nq), Levels(0, 1, levels)));
    }
    using Surface = SpectralSpace<float, 4>;
    const ExtrudedSpace air(Surface(CubedSphere(1, 1)), Levels(0, 1, levels));
    check_solve<Tridiagonal<float, faces>, float>(air.faces());
    check_solve<Band<double, centres, centres, -2, 3>, UVVector<double>>(
        column_space<double>(Levels(0, 1, levels), 3));
  }
}

TEST(Bands, SumsAndProductsActAsTheirPartsDo) {
  const Column column = column_space<double>(Levels(0, 1, 23), 2);
  const auto down = noise<Band<double, centres, faces, 0, 1>>(column, 1);
  const auto up = noise<Band<double, faces, centres, -2, 1>>(column.faces(), 2);
  const auto x = noise<double>(column, 3), d = noise<double>(column, 4);
  const auto whole = materialize(identity - 2 * multiply(down, up) + diagonal(d));
  static_assert(std::is_same_v<decltype(whole)::value_type, Band<double, centres, centres, -2, 2>>);
  EXPECT_LE(relative_error(evaluate(multiply(whole, x)),
                           materialize(x - 2 * multiply(down, multiply(up, x)) + d * x)),
            1e-15);
}

TEST(Bands, ASingularColumnIsReportedWithItsPlace) {
  const Box box(periodic_plane(1, 1, 3, 1), Levels(0, 1, 70));
  const auto matrix = make_field(box, Tridiagonal<double>{{0, 2, 0}});
  const auto mirror = host_mirror(matrix);
  mirror.set(66, 1, 2, 1, {{0, 0, 0}});
  mirror.copy_to(matrix);
  const auto x = make_field(box, 0);
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(schedule);
    std::vector<failure::Report> reports;
    solve(x, matrix, 1, failure::Warn(box, "mixing", [&](const failure::Report& report) {
            reports.push_back(report);
          }));
    ASSERT_EQ(reports.size(), 1U);
    EXPECT_EQ(reports[0].count, 1);
    EXPECT_EQ(reports[0].status, Status::singular);
    EXPECT_TRUE(mentions(reports[0].message, {"mixing", "level 66", "element 1"}));

    solve(x, matrix, 1);
    const Values found = scalars(x);
    EXPECT_EQ(std::count(found.begin(), found.end(), 0.5), box.node_count() - 70);
    EXPECT_TRUE(std::isnan(host_mirror(x)(0, 1, 2, 1)));
  }
}

TEST(Bands, APivotThatVanishesToRoundingIsSingular) {
  // Diffusion between closed ends, with nothing to fix the mean.
  const Column column = column_space<double>(Levels(0, 1, 3));
  const auto matrix =
      tridiagonal(-0.1, profile(column, {0.1, 0.1 + 0.1, 0.1 * (1 + epsilon<double>)}), -0.1);
  const Field<Solution<double>, Column> x(column);
  solve(x, matrix, 1, failure::WithStatus{});
  EXPECT_EQ(host_mirror(x)(0, 0, 0, 0).outcome(), Status::singular);
  EXPECT_EQ(host_mirror(x)(0, 0, 0, 0).iterations, 2);
}

TEST(Bands, ATinyOrZeroPivotIsPassedBy) {
  const Column column = column_space<double>(Levels(0, 2, 2));
  for (const double pivot : {1e-10, 1e-20, 0.0}) {
    const auto x = profile(column, {1 + pivot, 2});
    solve(x, materialize(tridiagonal(1, profile(column, {pivot, 1}), 1)), x);
    EXPECT_VALUES(scalars(x), {1, 1});
    const auto both = tie(make_field(column, 1 + pivot), make_field(column, 2));
    if (pivot == 0) continue;
    const auto ones = materialize(diagonal(make_field(column, 1)));
    solve(both,
          block_matrix(block<0, 0>(pivot * identity), block<0, 1>(ones), block<1, 0>(ones),
                       block<1, 1>(identity)),
          both);
    EXPECT_VALUES(scalars(get<0>(both)), {1, 1});
    const auto dense = solve_dense(DenseMatrix<double, 2>{{{{pivot, 1}}, {{1, 1}}}},
                                   Array<double, 2>{{1 + pivot, 2}});
    EXPECT_NEAR(dense.value[0], 1, 1e-15);
  }
}

TEST(Blocks, TheIdentityIsSmallBesideAHugeBlock) {
  const Column column = column_space<double>(Levels(0, 2, 2));
  const auto huge = materialize(diagonal(make_field(column, 1e20)));
  const auto both = tie(make_field(column, 1e20), make_field(column, 2));
  solve(both,
        block_matrix(block<0, 0>(identity), block<0, 1>(huge), block<1, 0>(identity),
                     block<1, 1>(identity)),
        both);
  EXPECT_VALUES(scalars(get<0>(both)), {1, 1});
  EXPECT_VALUES(scalars(get<1>(both)), {1, 1});
}

TEST(Bands, ARightHandSideThatIsNotFiniteIsNoSuccess) {
  const Column column = column_space<double>(Levels(0, 1, 3));
  const Field<Solution<double>, Column> x(column);
  solve(x, tridiagonal(-0.1, profile(column, {1, 1, 1}), -0.1), profile(column, {1, HUGE_VAL, 1}),
        failure::WithStatus{});
  EXPECT_EQ(host_mirror(x)(0, 0, 0, 0).outcome(), Status::singular);
}

TEST(Bands, MaskedColumnsAreLeftAlone) {
  const Plane plane = periodic_plane(1, 1, 2, 1);
  // Whole packs of columns are masked, after the others and then before them.
  for (const bool low : {true, false}) {
    const auto wet =
        make_field(plane, [&](auto p) { return (p.x + p.y < 0.7) == low ? 1.0 : 0.0; });
    const Box box(plane, Levels(0, 1, 9), column_mask(wet));
    const auto matrix = dominant_matrix<Tridiagonal<double>>(box, 1);
    const auto wanted = noise<double>(box, 2), rhs = materialize(multiply(matrix, wanted));
    const auto found = on_both_schedules([&] {
      auto x = noise<double>(box, 2);
      assign(x, 7);
      solve(x, matrix, rhs);
      return x;
    });
    EXPECT_LE(relative_error(found, wanted), 8 * epsilon<double>);
  }
}

TEST(Bands, RefuseWhatIsNoBandSystem) {
  const Column column = column_space<double>(Levels(0, 1, 4)),
               ring = column_space<double>(Levels(0, 1, 4).periodic());
  const auto x = make_field(column, 1, "x"), w = make_field(column.faces(), 1, "w"),
             r = make_field(ring, 1);
  const auto matrix = make_field(column, Tridiagonal<double>{{1, 4, 1}});
  EXPECT_ERROR(multiply(matrix, w), "staggering", "\"w\"");
  EXPECT_ERROR(solve(w, matrix, w), "faces", "centres");
  EXPECT_ERROR(solve(r, make_field(ring, Tridiagonal<double>{{1, 4, 1}}), r), "periodic", "Gmres");
  EXPECT_ERROR(assign(x, multiply(matrix, x)), "\"x\"", "multiply");
}

template <class Matrix, class State>
void check_blocks(const Matrix& matrix, const State& wanted) {
  const State rhs = similar(wanted), found = similar(wanted);
  assign(rhs, multiply(matrix, wanted));
  for (const Schedule schedule : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(schedule);
    solve(found, matrix, rhs);
    for_each_field([](const auto& a, const auto& b) { EXPECT_LE(relative_error(a, b), 1e-14); },
                   found, wanted);
  }
}

TEST(Blocks, SolveTriangularAndArrowheadSystems) {
  const Column column = column_space<double>(Levels(0, 1, 21), 2);
  const auto wanted = tie(noise<double>(column, 1), noise<WVector<double>>(column.faces(), 2),
                          noise<double>(column, 3));
  const auto down = noise<Band<double, centres, faces, 0, 1>>(column, 4);
  const auto up = noise<Band<double, faces, centres, -1, 0>>(column.faces(), 5);
  const auto on_centres = dominant_matrix<Tridiagonal<double>>(column, 6);
  const auto on_faces = dominant_matrix<Tridiagonal<double, faces>>(column.faces(), 7);
  const auto weights = materialize(diagonal(noise<double>(column, 8) + 6));
  check_blocks(block_matrix(block<0, 0>(on_centres), block<0, 1>(down), block<1, 1>(on_faces),
                            block<1, 2>(up), block<2, 2>(weights)),
               wanted);
  check_blocks(
      block_matrix(block<0, 0>(4 * identity), block<0, 1>(down), block<1, 0>(up),
                   block<1, 1>(on_faces), block<1, 2>(up), block<2, 1>(down), block<2, 2>(weights)),
      wanted);
  const auto a = get<0>(wanted), b = get<2>(wanted);
  const auto apart = block_matrix(block<0, 0>(on_centres), block<1, 1>(identity));
  EXPECT_ERROR(solve(tie(a, b), apart, tie(b, a)), "another member's right-hand side");
  EXPECT_ERROR(
      solve(tie(a, b), block_matrix(block<0, 0>(identity), block<1, 1>(diagonal(a))), tie(a, b)),
      "a block reads");
}

TEST(DenseBlocks, SolveAtEachPointAndReportASingularOne) {
  const Column column = column_space<double>(Levels(0, 1, 9));
  const auto matrix =
      make_field(column, DenseMatrix<double, 3>{{{{4, 1, 2}}, {{-1, 5, 0}}, {{3, 2, 7}}}});
  const auto rhs = make_field(column, Array<double, 3>{{12, 9, 28}});
  const auto x = on_failure(failure::Mark{}, solve_dense(matrix, rhs));
  EXPECT_LE(relative_error(evaluate(x), make_field(column, Array<double, 3>{{1, 2, 3}})), 1e-15);
  EXPECT_EQ(
      solve_dense(DenseMatrix<float, 2>{{{{1, 2}}, {{2, 4}}}}, Array<float, 2>{{1, 1}}).outcome(),
      Status::singular);
}

}  // namespace
}  // namespace gnomon::test
