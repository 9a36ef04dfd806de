// Operators, walls and halos on rectilinear grids.
#include "support/cells.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

// On the faces 0, 1, 3 and 7, with the centres 0.5, 2 and 5.
template <int D, class T>
void check_along(Along<D>, T) {
  const auto grid = line_along<T>(D);
  const auto values = [](auto p) { return 2 * (p.x + p.y + p.z) - 1; };
  const auto with = [&](const auto& lower, const auto& upper) {
    return make_field(grid, values, "c", OnWall<D, 0, std::decay_t<decltype(lower)>>{lower},
                      OnWall<D, 1, std::decay_t<decltype(upper)>>{upper});
  };
  const auto c = make_field(grid, values);
  EXPECT_TRUE(holds(difference<D>(c), {0, 3, 6, 0}));
  EXPECT_TRUE(holds(derivative<D>(c), {0, 2, 2, 0}));
  EXPECT_TRUE(holds(interp<D>(c), {0, 1.5, 6, 9}));
  EXPECT_TRUE(holds(derivative<D>(derivative<D>(c)), {2, 0, -0.5}));
  EXPECT_TRUE(holds(interp<D>(with(SetValue(5), SetValue(-2))), {5, 1.5, 6, -2}));
  EXPECT_TRUE(holds(derivative<D>(with(SetGradient(5), SetGradient(-2))), {5, 2, 2, -2}));
  EXPECT_TRUE(holds(derivative<D>(with(SetValue(values), SetValue(values))), {2, 2, 2, 2}));
  const auto leaking = with(SetFlux(3), SetFlux(8));
  EXPECT_TRUE(holds(derivative<D>(leaking), {0, 2, 2, 0}));
  EXPECT_TRUE(holds(boundary_flux(leaking), {-3, 0, -2}));
  EXPECT_TRUE(holds(integral<D>(c), {42}));
  EXPECT_TRUE(holds(average<D>(c), {6}));
}

TEST(Rectilinear, EachDirectionHasTheSameOperatorsAndWalls) {
  check_along(Along<dir::x>{}, 0.0);
  check_along(Along<dir::y>{}, 0.0F);
  check_along(Along<dir::z>{}, 0.0);
}

TEST(Rectilinear, NothingVariesAlongAFlatDirection) {
  const auto c = make_field(line_along(dir::z), [](auto p) { return p.z; });
  EXPECT_TRUE(holds(ddx(c), {0, 0, 0}));
  EXPECT_TRUE(holds(at(loc::ffc, c), {0.5, 2, 5}));
}

// A centred difference of sin(a x) is that of the true derivative times sin(a h / 2) / (a h / 2).
TEST(Rectilinear, PeriodicDerivativesHaveTheirModifiedWavenumber) {
  for (const int cells : {3, 8, 9, 70}) {
    const GridAxis side = GridAxis::periodic(0, 2 * math::pi, 5);
    const Cells grid(side, side, GridAxis::periodic(0, 2 * math::pi, cells));
    const auto f = make_field(grid, [](auto p) { return std::sin(p.x + p.y + p.z); });
    const auto factor = [](int n) { return std::sin(math::pi / n) / (math::pi / n); };
    EXPECT_LE(error_against(evaluate(ddx(ddy(ddz(f)))),
                            [&](auto p) {
                              return -math::square(factor(5)) * factor(cells) *
                                     std::cos(p.x + p.y + p.z);
                            }),
              1e-13)
        << cells;
  }
}

TEST(Rectilinear, AProductInAStencilIsFormedFirst) {
  const Cells grid = uneven(true);
  EXPECT_LE(
      inner_error(
          ddz(position<dir::z>(grid) * position<dir::x>(grid)), [](auto p) { return p.x; }, 1),
      1e-14);
}

TEST(Rectilinear, OperandsMeetAtTheFirstOrWhereAtSays) {
  const Cells grid = line_along(dir::z);
  const auto c = make_field(grid, [](auto p) { return p.z; });
  const auto w = make_field(grid.at(loc::ccf), [](auto p) { return p.z; });
  EXPECT_TRUE(holds(c * w, {0.25, 4, 25}));
  EXPECT_TRUE(holds(w * c, {0, 1.25, 10.5, 35}));
  EXPECT_TRUE(holds(at(loc::ccf, c * w), {0, 1.25, 10.5, 35}));
  EXPECT_TRUE(holds(at(loc::ccf, c * average<dir::x>(w)), {0, 1.25, 10.5, 35}));
  EXPECT_TRUE(holds(at(loc::ccc, w * w), {0.5, 5, 29}));
  EXPECT_TRUE(holds(at(loc::ccc, w * w * c), {0.25, 10, 145}));
}

TEST(Rectilinear, AFieldIsAConditionAndIsReadAfresh) {
  const Cells grid = uneven(true);
  const auto surface = make_field(grid.reduced<dir::z>(), [](auto p) { return p.x * p.y; });
  const auto c = make_field(grid, 0, "c", top(SetGradient(2 * surface)), bottom(SetFlux(surface)));
  const auto w = make_field(grid.at(loc::ccf), 0, "w", top(SetValue(surface)));
  // The integral of x y over 1 x 2 is 1.
  for (const double scale : {1, 3}) {
    EXPECT_NEAR(sum(integral<dir::z>(w)), scale * grid.axis(dir::z).weight(Place::face, 19), 1e-13);
    EXPECT_NEAR(sum(ddz(ddz(c))), 2 * scale, 1e-13);
    EXPECT_NEAR(sum(boundary_flux(c)), -scale, 1e-13);
    EXPECT_NEAR(sum(ddz(w)), scale, 1e-13);
    surface *= 3;
  }
}

TEST(Rectilinear, CornersBetweenWallsKeepALinearFunction) {
  const auto plane = [](auto p) { return 1 + p.x + 2 * p.y + 3 * p.z; };
  const auto c = make_field(uneven(true), plane, "c", west(SetGradient(1)), east(SetGradient(1)),
                            south(SetGradient(2)), north(SetGradient(2)), bottom(SetGradient(3)),
                            top(SetGradient(3)));
  EXPECT_LE(inner_error(at(loc::fff, ddx(c)) + at(loc::fff, ddy(c)) + at(loc::fff, ddz(c)),
                        everywhere(6), 0),
            1e-13);
}

TEST(Rectilinear, EveryKindOfWriteMakesTheHaloStale) {
  const Cells grid(GridAxis::periodic(0, 3, 3), GridAxis::flat(), GridAxis::flat());
  const auto c = make_field(grid, [](auto p) { return p.x; });
  const auto slope = ddx(c);
  EXPECT_TRUE(holds(slope, {-2, 1, 1}));
  c *= 2;
  EXPECT_TRUE(holds(slope, {-4, 2, 2}));
  fill(c, [](auto p) { return -p.x; });
  EXPECT_TRUE(holds(slope, {2, -1, -1}));
  const auto view = c.view();
  EXPECT_TRUE(holds(slope, {2, -1, -1}));
  Kokkos::deep_copy(view, 7.0);
  EXPECT_TRUE(holds(slope, {0, 0, 0}));
}

TEST(Rectilinear, AFreshHaloIsNotFilledAgain) {
  const auto c = noise<double>(cube(), 1), result = similar(c);
  const auto work = [&] { assign(result, ddx(ddx(c)) + ddz(ddz(c))); };
  EXPECT_GT(activity_of(work).kernels.size(), 1U);
  EXPECT_EQ(activity_of(work).kernels.size(), 1U);
}

TEST(Rectilinear, RefusesWhatItCannotReadRight) {
  const GridAxis side = GridAxis::periodic(0, 1, 4);
  const auto c =
      make_field(Cells(side, GridAxis::flat(), GridAxis::bounded(0, 1, 4), {}, 1), 1, "c");
  EXPECT_ERROR(assign(c, ddx(ddx(c))), "\"c\"", "is also read at other points");
  EXPECT_ERROR(materialize(ddx(ddx(ddx(c)))), "\"c\" 2 cells along x", "halo is 1");
  EXPECT_ERROR(device_view(ddx(c)), "Pass it to kernel");
  EXPECT_ERROR(make_field(c.space(), 0, "f", west(SetValue(0))), "periodic", "no wall");
  EXPECT_ERROR(make_field(c.space(), 0, "f", north(SetValue(0))), "flat", "no wall");
  EXPECT_ERROR(make_field(c.space(), 0, "f", top(SetValue(0)), top(SetFlux(0))), "twice");
  EXPECT_ERROR(make_field(c.space().at(loc::ccf), 0, "f", top(SetFlux(0))), "Use SetValue");
  EXPECT_ERROR(make_field(c.space(), 0, "f",
                          top(SetValue(make_field(cube().reduced<dir::z>(), 1, "other")))),
               "other");
}

// The midpoint rule, and the trapezoid rule on faces, are exact for what is linear in each
// direction.
TEST(Rectilinear, IntegralsRunOverAnySetOfDirections) {
  const auto f = make_field(uneven(true).at(loc::fcf), [](auto p) { return p.x * p.y * p.z; });
  const auto check = [](const auto& found, const auto& exact) {
    EXPECT_LE(error_against(found, exact), 1e-15);
  };
  check(integral<dir::x>(f), [](auto p) { return p.y * p.z / 2; });
  check(integral<dir::y>(f), [](auto p) { return 2 * p.x * p.z; });
  check(integral<dir::z>(f), [](auto p) { return 4.5 * p.x * p.y; });
  check(average<dir::x, dir::y>(f), [](auto p) { return p.z / 2; });
  check(average<dir::x, dir::z>(2 * f), [](auto p) { return 1.5 * p.y; });
  check(integral<dir::y, dir::z>(f), [](auto p) { return 9 * p.x; });
  check(integral<dir::x, dir::y, dir::z>(f), everywhere(4.5));
  check(integral<dir::z>(integral<dir::x>(f)), [](auto p) { return 2.25 * p.y; });
  check(evaluate(f - average<dir::x, dir::y>(f)), [](auto p) { return (p.x * p.y - 0.5) * p.z; });
  check(evaluate(average<dir::z>(f) - f), [](auto p) { return p.x * p.y * (1.5 - p.z); });
}

}  // namespace
}  // namespace gnomon::test
