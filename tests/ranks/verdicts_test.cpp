// A check gives every rank one verdict, whatever elements it has, and corners do not depend on
// them.
#include "spread.hpp"
#include "support/cells.hpp"

namespace gnomon::test {
namespace {

TEST(RankVerdicts, SharedMemoryIsFoundOnRanksWithNoElements) {
  const Line line(Interval(0, 1, 1), Quadrature::gauss_lobatto(2), world());
  const auto h = make_field(line, Array<double, 2>{{1, 2}}, "h");
  const auto a = h.component(0), b = h.component(1), other = similar(a);
  EXPECT_ERROR(assign(tie(a, a), 1, 2), "share memory");
  assign(tie(a, b), 3, 4);
  assign(tie(a, other), 5, 6);
  EXPECT_NEAR(sum(b), 4, 1e-14);

  const ExtrudedSpace air(line, Levels(0, 1, 3));
  const auto f = make_field(air, 1, "f");
  EXPECT_ERROR(assign(f, interp_f2c(interp_c2f(f, bottom(SetValue(0)), top(SetValue(0))))),
               "is also read on other levels");
  EXPECT_ERROR(assign(tie(level(f, 1), level(f, 1)), 1, 2), "share memory");

  const auto c = make_field(
      Cells(GridAxis::flat(), GridAxis::flat(), GridAxis::bounded(0, 1, 3), world()), 1, "c");
  EXPECT_ERROR(assign(c, ddz(ddz(c))), "is also read at other points");
}

// Backward Euler for y' = a y^2 has no solution where 4 a dt y > 1. One column needs a retry, and
// two later ones are past saving.
TEST(RankVerdicts, NewtonsMethodRetriesAndFailsOnAllRanksAlike) {
  const detail::strict::Override unguarded(true);
  using Scalars = Field<double, ColumnSpace<double>>;
  const auto run = [](const Communicator& comm) {
    const auto space = column_space<double>(Levels(0, 1, 2), 5, comm);
    const Scalars y = make_field(space, 1, "y"), a = similar(y);
    Equations<Scalars> equations;
    equations.newton_step = [&](const Scalars& x, const Scalars& s, const Scalars* rate,
                                double step) {
      assign(x, (a * s * s - (rate != nullptr ? 1 : 0) * (rate != nullptr ? *rate : s)) /
                    (1 - 2 * step * a * s));
    };
    equations.newton.tolerance = 1e-12;
    equations.newton.max_iterations = 8;
    equations.newton.max_retries = 2;
    const TimeStepper strict(Scheme::ars111, equations, y);
    fill(a, [](auto p) { return std::abs(p.x - 1) < 0.1 ? 1 : 0.1; });
    strict.step(y, 0, 0.4);
    EXPECT_EQ(strict.retries(), 2);
    fill(a, [](auto p) { return p.x > 2.5 ? 50 : 0.1; });
    std::string said = error_of([&] { strict.step(y, 0.4, 0.4); });
    EXPECT_TRUE(mentions(said, {"failed in 2 columns", "element 3"}));

    equations.newton.on_failure =
        failure::Warn(space, "growth", [&](const failure::Report& report) {
          said += report.message + concatenate(report.count, ' ', report.residual);
        });
    TimeStepper(Scheme::ars111, equations, y).step(y, 0.4, 0.4);
    EXPECT_TRUE(mentions(said, {"growth failed in 2 columns"}));
    return std::pair(y, said);
  };
  const auto spread = run(world()), whole = run({});
  EXPECT_TRUE(same_bits(spread.first, whole.first));
  EXPECT_EQ(spread.second, whole.second);
}

struct PastTheEast {
  static constexpr int reach = 1;

  template <class Grid, class C>
  GNOMON_INLINE double operator()(int i, int j, int k, const Grid& grid, const C& c) const {
    return c(i + 1 == grid.nx ? i + 2 : i, j, k);
  }
};

TEST(RankVerdicts, AStrayReadOnOneRankThrowsOnAll) {
  const auto c = make_field(cube(4, world()), 1, "c");
  EXPECT_ERROR(materialize(kernel(c.space(), PastTheEast{}, c)), "\"c\" at i = 5");
}

TEST(RankVerdicts, CornersAndAveragesOfWallsKeepAPlane) {
  const auto plane = [](auto p) { return 2 + p.x + 3 * p.y - 5 * p.z; };
  for (const int cells : {1, 2, 5}) {
    const GridAxis side = GridAxis::bounded(0, 1, cells, Stretching::exponential(1));
    const Cells grid(side, side, side, world());
    const auto c = make_field(grid, plane, "c", west(SetValue(plane)), east(SetGradient(1)),
                              south(SetGradient(3)), north(SetValue(plane)),
                              bottom(SetValue(plane)), top(SetValue(plane)));
    EXPECT_LE(norm_linf(at(loc::fff, ddx(c)) - 1), 1e-12) << cells;
    EXPECT_LE(norm_linf(at(loc::fff, ddy(average<dir::x>(2 * c))) - 6), 1e-12) << cells;
  }
}

}  // namespace
}  // namespace gnomon::test
