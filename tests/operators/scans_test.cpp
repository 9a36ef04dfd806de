// Integrals, reductions and scans along columns.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

// The order of the values shows in the result.
struct AppendDigit {
  KOKKOS_FUNCTION double operator()(double number, double digit) const {
    return 10 * number + digit;
  }
};

TEST(Scans, GoEitherWayOntoCentresOrFaces) {
  const Column centres = column_space<double>(Levels(0, 3, 3));
  const auto x = profile(centres, {1, 2, 3}, "x");
  const auto scanned = [&](const Column& space, ScanDirection direction) {
    return scalars(on_both_schedules([&] {
      Field<double, Column> out(space);
      column_scan(out, AppendDigit{}, 9, x, direction);
      return out;
    }));
  };
  EXPECT_VALUES(scanned(centres, ScanDirection::up), {91, 912, 9123});
  EXPECT_VALUES(scanned(centres, ScanDirection::down), {9321, 932, 93});
  EXPECT_VALUES(scanned(centres.faces(), ScanDirection::up), {9, 91, 912, 9123});
  EXPECT_VALUES(scanned(centres.faces(), ScanDirection::down), {9321, 932, 93, 9});

  const auto total = make_field(centres.horizontal(), 5);
  column_reduce(total, AppendDigit{}, total, x, ScanDirection::down);
  EXPECT_VALUES(scalars(total), {5321});

  const auto f = make_field(centres.faces(), 0, "f");
  EXPECT_ERROR(column_scan(x, AppendDigit{}, 0, f), "column_scan: wrong staggering", "\"f\"",
               "\"x\"");
  EXPECT_ERROR(indefinite_integral(x, x), "output \"x\" is on centres");
  EXPECT_ERROR(indefinite_integral(f, interp_f2c(f)), "\"f\" is also read on other levels");
  EXPECT_ERROR(column_integral(interp_c2f(x)), "needs a boundary condition");
}

TEST(Scans, IntegrateAnyNumberOfLevels) {
  for (const int cells : {1, 2, 3, 63, 64, 65, 257, 5000}) {
    const Box box(periodic_plane(1, 1, 2, 1, 2), Levels(0, 2, cells, Stretching::exponential(3)));
    const auto x = make_field(box.horizontal(), [](auto p) { return p.x; });
    const auto slope = member<0>(grad_f2c(x * pow(height(box.faces()), 3)));
    for (const ScanDirection direction : {ScanDirection::up, ScanDirection::down}) {
      const auto integral = on_both_schedules([&] {
        Field<double, Box> out(box.faces());
        indefinite_integral(out, slope, x, direction);
        return out;
      });
      EXPECT_LE(error_against(integral,
                              [&](auto p) {
                                const double cube = p.z * p.z * p.z;
                                return p.x *
                                       (1 + (direction == ScanDirection::up ? cube : 8 - cube));
                              }),
                1e-14)
          << cells;
    }
    EXPECT_LE(relative_error(on_both_schedules([&] { return column_integral(slope); }),
                             materialize(8 * x)),
              1e-14);
  }
}

TEST(Scans, ThenAStencilGivesTheSameBitsInAnyOrderOfThreads) {
  const Box box(periodic_plane(1, 1, 1, 2, 2), Levels(0, 1, 70));
  const auto x = noise<double>(box, 1);
  const ScheduleScope scope(Schedule::gpu);
  Values first;
  for (unsigned run = 1; run <= 100; ++run) {
    detail::host_team_options().seed = run;
    const Field<double, Box> integral(box.faces());
    indefinite_integral(integral, x);
    const Values found = scalars(materialize(grad_f2c(integral)));
    if (run == 1) first = found;
    ASSERT_EQ(found, first);
  }
  EXPECT_LE(relative_error(first, scalars(x)), 1e-13);
}

// Its state has more components than its values, and the order of those shows in it.
struct Smooth {
  static constexpr bool accepts_packs = true;

  template <class T>
  GNOMON_INLINE Array<T, 2> operator()(const Array<T, 2>& state, T x) const {
    return {{state[0] / 2 + x, state[1] + 1}};
  }
};

TEST(Scans, TakePacksOfColumnsWithAnyMaskAndCountOfNodes) {
  const std::pair<int, int> shapes[] = {{2, 7}, {3, 70}, {5, 33}};
  for (const auto& [nq, cells] : shapes) {
    const Plane plane = periodic_plane(1, 1, 2, 2, nq);
    const auto is_wet = materialize(noise<double>(plane, 1) > -0.5);
    const Box box(plane, Levels(0, 1, cells), column_mask(is_wet > 0));
    const auto x = noise<double>(box, 2);
    for (const bool down : {false, true}) {
      Field<Array<double, 2>, Box> out(box);
      column_scan(out, Smooth{}, 0, x, down ? ScanDirection::down : ScanDirection::up);
      const auto given = host_mirror(x);
      const auto found = host_mirror(out);
      const auto wet = host_mirror(is_wet);
      for (int column = 0; column < 4 * nq * nq; ++column) {
        const int i = column % nq, j = column / nq % nq, element = column / nq / nq;
        double wanted = 0;
        for (int k = 0; k < cells && wet(i, j, element) > 0; ++k) {
          const int level = down ? cells - 1 - k : k;
          wanted = wanted / 2 + given(level, i, j, element);
          ASSERT_EQ(found(level, i, j, element)[0], wanted) << nq << ' ' << column << ' ' << level;
          ASSERT_EQ(found(level, i, j, element)[1], k + 1);
        }
      }
    }
  }
}

TEST(ColumnIntegrals, CountEachLevelOfADeepShellByItsArea) {
  // The midpoint rule takes h^3 / 12 off each cell's integral of r^2, from r = 2 to 3.
  const Air air(Sphere(CubedSphere(1, 1)), Levels(1, 2, 10), Depth::deep);
  const double expected = 19.0 / 3 - 10 * 1e-3 / 12;
  const auto one = make_field(air, 1);
  EXPECT_LE(norm_linf(column_integral(one) - expected), 1e-14);
  const Field<double, Air> below(air.faces());
  indefinite_integral(below, one);
  EXPECT_LE(norm_linf(top_level(below) - expected), 1e-14);

  const auto x = noise<double>(air, 1);
  EXPECT_NEAR(sum(column_integral(x)), sum(x), 1e-13);
  column_integral(bottom_level(below), x);
  EXPECT_NEAR(sum(bottom_level(below)), sum(x), 1e-13);
}

}  // namespace
}  // namespace gnomon::test
