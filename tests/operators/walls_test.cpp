// What becomes of the conditions on walls in all that is derived from a field, and in corners.
#include <random>

#include "support/cells.hpp"

namespace gnomon::test {
namespace {

using Tracer = Field<double, Cells>;

// The faces are at 0, 1, 3 and 7, and T = 2 z - 1 is 0, 3 and 9 at the centres.
template <class... Walls>
Tracer ramp(const Walls&... walls) {
  return make_field(
      line_along(dir::z), [](auto p) { return 2 * p.z - 1; }, "T", walls...);
}

Tracer heated() { return ramp(bottom(SetValue(-1)), top(SetFlux(-8))); }

template <class X>
std::vector<double> values(const X& x) {
  return scalars(materialize(x));
}

auto diffusion(const Tracer& c) { return ddz(ddz(c)) + boundary_flux(c); }

// The top gives 8 each second, and the gradient at the bottom takes 2 c there plus 2.
TEST(DerivedWalls, EveryStageHasTheConditionsOfItsState) {
  const Tracer y = heated(), plain = make_field(y.space(), 0, "rate");
  const auto gain = [](const Tracer& c) { return sum(diffusion(c)) + 2 * scalars(c)[0] + 2; };
  for (const Tracer& rate : {plain, similar(y), copy(y), zeros_like(y, "rate")}) {
    for (const Tracer& stage : {similar(y), materialize(y), similar(similar(y)), copy(y)}) {
      assign(rate, diffusion(y));
      assign(stage, y + 0.125 * rate);
      EXPECT_NEAR(gain(stage), 8, 1e-13);
      assign(rate, diffusion(stage));
      assign(stage, 0.75 * y + 0.25 * (stage + 0.125 * rate));
      EXPECT_NEAR(gain(stage), 8, 1e-13);
      assign(stage, y);
      stage += 0.125 * rate;
      EXPECT_NEAR(gain(stage), 8, 1e-13);
      assign(stage, y - diffusion(y) / -8);
      EXPECT_NEAR(gain(stage), 8, 1e-13);
    }
  }
}

TEST(DerivedWalls, AStateThatIsShiftedOrJoinedByAnotherIsNoStage) {
  const Tracer y = heated(), other = ramp(top(SetFlux(1))), stage = similar(y, "stage");
  assign(stage, y + 0.125 * (diffusion(y) + other + 2));
  EXPECT_EQ(sum(boundary_flux(stage)), 8);
  assign(stage, y - 273 + 0.125 * diffusion(y));
  EXPECT_ERROR(sum(ddz(stage)), "\"stage\" at the bottom");
  assign(stage, y + other + 0.125 * diffusion(y));
  EXPECT_ERROR(sum(boundary_flux(stage)), "\"stage\" at the");
  EXPECT_ERROR(sum(boundary_flux(materialize(ramp() + other + 0.125 * diffusion(y)))), "at the");
}

TEST(DerivedWalls, AStageIsHeldOnAWallsFacesAndARateIsNot) {
  const auto w = make_field(line_along(dir::z).at(loc::ccf), 1, "w", top(SetValue(5)));
  const auto rate = similar(w), stage = similar(w);
  assign(rate, ddz(make_field(line_along(dir::z), 0)) + 2);
  EXPECT_EQ(scalars(rate), (Values{2, 2, 2, 2}));
  assign(stage, w + 0.5 * rate);
  EXPECT_EQ(scalars(stage), (Values{2, 2, 2, 5}));
  assign(rate, 0);
  EXPECT_EQ(scalars(rate), (Values{0, 0, 0, 0}));
  detail::copy_homogeneous_walls(detail::FieldInternals::part(rate),
                                 detail::FieldInternals::part(w));
  assign(rate, 3);
  EXPECT_EQ(scalars(rate), (Values{3, 3, 3, 0}));
}

TEST(DerivedWalls, AStoredFaceDoesNotFollowALiveCondition) {
  const Cells grid = line_along(dir::z);
  const auto inflow = make_field(grid.reduced<dir::z>(), 5, "inflow");
  const auto w = make_field(grid.at(loc::ccf), 1, "w", top(SetValue(inflow))), old = materialize(w);
  assign(inflow, 7);
  EXPECT_EQ(scalars(w), (Values{1, 1, 1, 7}));
  EXPECT_EQ(values(w - old), (Values{0, 0, 0, 2}));
}

TEST(DerivedWalls, AMultipleOfAFieldHasThatMultipleOfItsConditions) {
  const Tracer t = heated();
  EXPECT_EQ(sum(boundary_flux(t - 273)), 8);
  EXPECT_EQ(sum(boundary_flux(-t / 4)), -2);
  EXPECT_EQ(sum(boundary_flux(t + ramp())), 8);
  const Tracer scaled = materialize(3 * (t - 273));
  EXPECT_EQ(values(ddz(scaled)), (Values{6, 6, 6, 0}));
  EXPECT_EQ(sum(boundary_flux(scaled)), 24);
  EXPECT_EQ(values(ddz(materialize(1 - ramp(top(SetGradient(2)))))), (Values{0, -2, -2, -2}));
  // Twice the gradient at the bottom leaves, and twice the flux at the top enters.
  EXPECT_NEAR(sum(tracer_tendency(scalar_diffusivity(1.0), 2 * t - 273)), 12, 1e-12);

  const Tracer change = materialize(copy(t) - t);
  EXPECT_EQ(values(ddz(change)), (Values{0, 0, 0, 0}));
  EXPECT_EQ(sum(boundary_flux(change)), 0);
}

TEST(DerivedWalls, WhatIsInDoubtCannotBeReadAtThatWall) {
  const Tracer t = heated(), other = ramp(), s = similar(t, "s");
  const auto is_refused = [&] {
    EXPECT_ERROR(sum(ddz(s)), "\"s\" at the bottom", "make_field");
    EXPECT_ERROR(sum(boundary_flux(s)), "\"s\" at the", "make_field");
    EXPECT_TRUE(std::isfinite(sum(ddx(s))));
  };
  assign(s, 20);
  is_refused();
  fill(s, everywhere(20));
  is_refused();
  assign(s, other * t);
  is_refused();
  assign(s, diffusion(t));
  is_refused();
  assign(s, t - 0.5 * t);
  is_refused();
  EXPECT_ERROR(sum(ddz(copy(s))), "at the bottom");
  EXPECT_ERROR(sum(ddz(average<dir::x>(s, "mean"))), "\"mean\" at the bottom");
  EXPECT_ERROR(sum(boundary_flux(other * t)), "at the top");

  assign(s, other);
  EXPECT_EQ(sum(diffusion(s)), 0);
  assign(s, t);
  EXPECT_EQ(sum(diffusion(s)), 6);
}

TEST(DerivedWalls, WhatNeedsNoLostConditionIsRead) {
  const Tracer t = ramp(top(SetFlux(1))), fixed = ramp(top(SetValue(13)));
  EXPECT_EQ(values(ddz(materialize(t * t))), (Values{0, 6, 24, 0}));
  EXPECT_EQ(sum(boundary_flux(fixed * fixed)), 0);
  EXPECT_EQ(sum(boundary_flux(t * 0 + ramp(top(SetFlux(0))) * fixed)), 0);
  // At the top the diffusivity is that of the last cell, 81, and the gradient is 2.
  const auto closure = scalar_diffusivity(materialize(fixed * fixed));
  EXPECT_NEAR(sum(tracer_tendency(closure, fixed)), 162, 1e-12);
}

TEST(DerivedWalls, OutputsTakeTheConditionsThatTheirSourcesHad) {
  const Tracer a = materialize(heated()), b = materialize(ramp(top(SetFlux(1))));
  assign(tie(a, b), b, a);
  EXPECT_EQ(sum(boundary_flux(a)), -1);
  EXPECT_EQ(sum(boundary_flux(b)), 8);
}

TEST(DerivedWalls, EachMemberHasItsOwn) {
  using Pair = Array<double, 2>;
  const auto y = make_field(line_along(dir::z), Pair{{1, 2}}, "y", top(SetGradient(Pair{{3, 4}})));
  const auto swapped = similar(y);
  assign(swapped.component(0), y.component(1));
  assign(swapped.component(1), 2 * y.component(0));
  EXPECT_EQ(values(ddz(swapped.component(0))), (Values{0, 0, 0, 4}));
  EXPECT_EQ(values(ddz(swapped.component(1))), (Values{0, 0, 0, 6}));
  EXPECT_EQ(values(ddz(average<dir::x>(swapped).component(1))), (Values{0, 0, 0, 6}));
}

// On a grid of 1 x 2 x 3, T = x + y + 2 z, and the mean of x + y is 1.5.
TEST(DerivedWalls, AveragesHaveTheAveragedConditions) {
  const Cells grid = uneven(true);
  const auto plane = [](auto p) { return p.x + p.y + 2 * p.z; };
  const auto flux = make_field(grid.reduced<dir::z>(), plane, "flux");
  const auto t = make_field(grid, plane, "T", bottom(SetValue(plane)), top(SetFlux(flux - 3)));
  const auto mean = average<dir::x, dir::y>(t), total = integral<dir::x, dir::y>(t - 1);
  flux *= 2;
  EXPECT_NEAR(values(ddz(mean))[0], 2, 1e-12);
  EXPECT_NEAR(values(ddz(total))[0], 4, 1e-12);
  EXPECT_NEAR(sum(boundary_flux(mean)), -1.5, 1e-13);
  EXPECT_NEAR(sum(boundary_flux(total)), -3, 1e-13);
}

TEST(DerivedWalls, ConstantOnesSurviveAChangeOfPrecisionAndAMeanInTime) {
  const Cells grid = line_along(dir::z);
  const auto live = make_field(grid.reduced<dir::z>(), 1, "live");
  const Tracer t = ramp(bottom(SetValue(-1)), top(SetFlux(live)));
  const auto narrow = change_precision(t, line_along<float>(dir::z));
  EXPECT_EQ(values(ddz(narrow)), (Values{2, 2, 2, 0}));
  EXPECT_ERROR(sum(boundary_flux(narrow)), "\"T\" at the top");

  RunningMean mean(t);
  mean.add(1, t);
  mean.add(3, t);
  EXPECT_EQ(values(ddz(mean.value().as<Tracer>())), (Values{2, 2, 2, 0}));
  EXPECT_ERROR(sum(boundary_flux(mean.value().as<Tracer>())), "\"T\" at the top");
}

// Gives a wall the condition that a function meets there.
template <class L, class F>
void add_condition(const Field<double, RectilinearGrid<double, L>>& field, int wall, bool is_value,
                   const F& function) {
  const auto add = [&](auto along, auto upper) {
    constexpr int d = decltype(along)::value, end = decltype(upper)::value;
    if (wall != 2 * d + end || !field.space().axis(d).is_bounded()) return;
    const auto slope = [&](XYZPoint<double> p) {
      const double here = function(p);
      detail::member_of<d>(p) += 1;
      return function(p) - here;
    };
    using Given = std::function<double(XYZPoint<double>)>;
    struct Held {
      const Given* given;
      double operator()(const XYZPoint<double>& p) const { return (*given)(p); }
    };
    const bool takes_value = is_value || place_of<L, d> == Place::face;
    const Given given = takes_value ? Given(function) : Given(slope);
    const Held held{&given};
    if (takes_value) return detail::add_wall(field, OnWall<d, end, SetValue<Held>>{SetValue(held)});
    detail::add_wall(field, OnWall<d, end, SetGradient<Held>>{SetGradient(held)});
  };
  const auto add_along = [&](auto... along) {
    ((add(along, detail::Int<0>{}), add(along, detail::Int<1>{})), ...);
  };
  add_along(detail::Int<0>{}, detail::Int<1>{}, detail::Int<2>{});
}

struct ErrorInHalo {
  static constexpr int reach = 3;
  double a[8];

  GNOMON_INLINE double exact(XYZPoint<double> p) const {
    return a[0] + a[1] * p.x + a[2] * p.y + a[3] * p.z + a[4] * p.x * p.y + a[5] * p.y * p.z +
           a[6] * p.x * p.z + a[7] * p.x * p.y * p.z;
  }

  template <class Grid, class C>
  GNOMON_INLINE double operator()(int i, int j, int k, const Grid& grid, const C& c) const {
    double worst = 0;
    for (int n = 0; n < 27; ++n) {
      for (int cells = 1; cells <= reach; ++cells) {
        const int p = i + cells * (n % 3 - 1), q = j + cells * (n / 3 % 3 - 1),
                  r = k + cells * (n / 9 - 1);
        worst = math::max(worst, math::abs(c(p, q, r) - exact(grid.point(p, q, r))));
      }
    }
    return worst;
  }
};

// What is linear along each axis meets any mix of conditions exactly, to the halo's far corners.
// An axis of one cell shows no slope along a wall, so there the function is a plane.
template <class L>
void check_corners(L location) {
  std::mt19937 random(17);
  const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
  for (int trial = 0; trial < 40; ++trial) {
    ErrorInHalo error{{2, 3, -5, 1, 0.5, -1, 2, 1.5}};
    const auto axis = [&](std::initializer_list<int> terms) {
      const int cells = 1 + below(4);
      if (cells == 1) std::fill(error.a + 4, error.a + 8, 0);
      if (below(5) > 0) return GridAxis::bounded(0, 1, cells, Stretching::exponential(1));
      for (const int term : terms) error.a[term] = 0;
      return GridAxis::periodic(0, 1, cells);
    };
    const GridAxis x = axis({1, 4, 6, 7}), y = axis({2, 4, 5, 7}), z = axis({3, 5, 6, 7});
    const auto grid = Cells(x, y, z).at(location);
    const auto exact = [&](const XYZPoint<double>& p) { return error.exact(p); };
    const auto c = make_field(grid, exact, "c");
    for (int wall = 0; wall < 6; ++wall) add_condition(c, wall, below(2) == 0, exact);
    EXPECT_LE(max(kernel(grid, error, c)), 1e-10) << "trial " << trial << " on " << grid;
  }
}

TEST(WallCorners, KeepWhatIsLinearAlongEachAxis) {
  check_corners(loc::ccc);
  check_corners(loc::fcc);
  check_corners(loc::cff);
}

// Beside a wall with no gradient, the top's values are mirrored as the field's are.
TEST(WallCorners, MirrorAConditionBesideAnInsulatedWall) {
  const Cells grid(GridAxis::flat(), GridAxis::bounded(0, 2, 2), GridAxis::bounded(0, 1, 1));
  const auto c = make_field(grid, 0, "c", top(SetValue([](auto p) { return p.y; })));
  EXPECT_EQ(values(at(loc::cff, c)), (Values{0, 0.5, 0, 1, 0, 1.5}));
}

}  // namespace
}  // namespace gnomon::test
