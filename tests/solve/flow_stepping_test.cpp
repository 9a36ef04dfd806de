// What steps a flow on a rectilinear grid: Wray's and Adams and Bashforth's schemes, their hooks,
// the Courant number, and implicit diffusion.
#include <gnomon/solve/courant.hpp>
#include <gnomon/solve/vertical_diffusion.hpp>

#include "support/cells.hpp"

namespace gnomon::test {
namespace {

using Scalars = Field<double, Cells>;

Scalars number(double value) {
  return make_field(Cells(GridAxis::flat(), GridAxis::flat(), GridAxis::bounded(0, 1, 1)), value);
}

double value_of(const Scalars& y) { return scalars(y).front(); }

/// dy/dt = -2 t y^2, which 1 / (1 + t^2) solves.
Equations<Scalars> bell(double ab2_offset = 0) {
  Equations<Scalars> equations;
  equations.tendency = [](const Scalars& rate, const Scalars& y, double t) {
    assign(rate, -2 * t * math::square(value_of(y)));
  };
  equations.ab2_offset = ab2_offset;
  return equations;
}

/// From the errors at t = 2. The steps are in turn `first` and 2 - `first` times their mean.
double order_of(Scheme scheme, double ab2_offset = 0, double first = 1) {
  const auto error = [&](int pairs) {
    const Scalars y = number(1);
    const TimeStepper stepper(scheme, bell(ab2_offset), y);
    const double dt = 1.0 / pairs;
    for (int k = 0; k < pairs; ++k) {
      stepper.step(y, 2 * k * dt, first * dt);
      stepper.step(y, (2 * k + first) * dt, (2 - first) * dt);
    }
    return value_of(y) - 0.2;
  };
  return std::log2(error(80) / error(160));
}

TEST(FlowSchemes, HaveTheirOrders) {
  EXPECT_NEAR(order_of(Scheme::wray3), 3, 0.1);
  EXPECT_NEAR(order_of(Scheme::ab2), 2, 0.1);
  EXPECT_NEAR(order_of(Scheme::ab2, 0, 0.6), 2, 0.1);
  EXPECT_NEAR(order_of(Scheme::ab2, 0.4), 1, 0.1);
}

// For dy/dt = y: 1 + 1/2 by Euler's step, and then that plus (1.6 * 1.5 - 0.6 * 1) / 2.
TEST(FlowSchemes, Ab2StartsEachRunWithEulersStep) {
  Equations<Scalars> equations;
  equations.tendency = [](const Scalars& rate, const Scalars& y) { assign(rate, value_of(y)); };
  const Scalars y = number(1);
  const TimeStepper stepper(Scheme::ab2, equations, y);
  stepper.step(y, 0, 0.5);
  EXPECT_DOUBLE_EQ(value_of(y), 1.5);
  stepper.step(y, 0.5, 0.5);
  EXPECT_DOUBLE_EQ(value_of(y), 2.4);
  stepper.step(y, 0, 0.5);
  EXPECT_DOUBLE_EQ(value_of(y), 3.6);
  EXPECT_ERROR(TimeStepper(Scheme::ab2, bell(0.7), y), "ab2_offset", "0.7");
}

TEST(FlowSchemes, Ab2ResumesToTheBit) {
  const Scalars y = number(1);
  const TimeStepper stepper(Scheme::ab2, bell(0.1), y), later(Scheme::ab2, bell(0.1), y);
  EXPECT_EQ(stepper.previous_step(), 0);
  stepper.advance(y, 0, 1, 0.25);
  const Scalars saved = number(value_of(y));
  assign(later.previous_rate(), value_of(stepper.previous_rate()));
  later.resume(1, stepper.previous_step());
  stepper.advance(y, 1, 2, 0.125);
  later.advance(saved, 1, 2, 0.125);
  EXPECT_EQ(value_of(saved), value_of(y));
  EXPECT_ERROR(TimeStepper(Scheme::wray3, bell(), y).resume(1, 1), "only Scheme::ab2");
}

/// The calls in a step from 1 to 16, with dy/dt = 1 and y = t.
std::string calls_of(Scheme scheme) {
  std::ostringstream calls;
  Equations<Scalars> equations;
  equations.tendency = [&](const Scalars& rate, const Scalars&, double t) {
    calls << "rate at " << t << "; ";
    assign(rate, 1.0);
  };
  equations.split_step = [&](const Scalars&, double dt) { calls << "split by " << dt << "; "; };
  equations.constrain = [&](const Scalars& y, double t) {
    EXPECT_NEAR(value_of(y), t, 1e-13);
    calls << "constrain at " << t << "; ";
  };
  const Scalars y = number(1);
  TimeStepper(scheme, equations, y).step(y, 1, 15);
  return calls.str();
}

TEST(FlowSchemes, SplitAndConstrainEachStage) {
  EXPECT_EQ(calls_of(Scheme::wray3),
            "rate at 1; split by 8; constrain at 9; rate at 9; split by 2; constrain at 11; "
            "rate at 11; split by 5; constrain at 16; ");
  EXPECT_EQ(calls_of(Scheme::ab2), "rate at 1; split by 15; constrain at 16; ");
  EXPECT_TRUE(mentions(calls_of(Scheme::ssp33), {"constrain at 16; rate at 16; constrain at 8.5;",
                                                 "split by 15; constrain at 16; "}));
}

TEST(FlowSchemes, AnAdaptiveRunDividesWhatIsLeftEvenly) {
  const Scalars y = number(1);
  const TimeStepper stepper(Scheme::wray3, bell(), y);
  std::vector<double> times;
  Callbacks callbacks;
  callbacks.every_steps(1, [&](Index, double time) { times.push_back(time); });
  const auto longest = [&] { return times.empty() ? 0.3 : 0.4; };
  EXPECT_EQ(stepper.advance(y, 0, 1, longest, callbacks), 3);
  EXPECT_EQ(times, (std::vector<double>{0.25, 0.625, 1}));
  EXPECT_NEAR(value_of(y), 0.5, 0.01);
  EXPECT_EQ(stepper.advance(y, 0, 1, [] { return HUGE_VAL; }), 1);
  EXPECT_ERROR(stepper.advance(y, 0, 1, [] { return double{NAN}; }), "no step is stable");
}

// The cells along z have the sizes 1, 2 and 4.
TEST(Courant, TakesTheFasterFaceOfEachCellAndFollowsTheFlow) {
  const Cells grid(GridAxis::periodic(0, 0.5, 1), GridAxis::flat(),
                   GridAxis::bounded({0, 1, 3, 7}));
  const auto velocity = make_velocity(grid);
  const auto step = courant_step(velocity, 0.7, 100);
  EXPECT_EQ(step(), 100);
  fill(get<0>(velocity), everywhere(-1));
  fill(get<1>(velocity), everywhere(50));
  fill(get<2>(velocity), [](auto p) { return 3 - 4 * p.z; });
  EXPECT_TRUE(holds(courant_rate(velocity), {3, 6.5, 4.25}));
  EXPECT_DOUBLE_EQ(step(), 0.7 / 6.5);
  fill(get<0>(velocity), everywhere(NAN));
  EXPECT_TRUE(std::isnan(step()));
  EXPECT_ERROR(courant_step(velocity, 0, 1), "positive Courant number");
}

// A step divides a mode by 1 + dt kappa (2 / h)^2 sin^2(m h / 2).
TEST(VerticalDiffusion, DampsEachModeByItsEigenvalue) {
  for (const int cells : {4, 11, 70}) {
    const Cells grid(GridAxis::periodic(0, 1, 3), GridAxis::bounded(0, 1, 2),
                     GridAxis::bounded(0, math::pi, cells));
    const double h = math::pi / cells, gain = 1 / (1 + 0.6 * math::square(2 / h * std::sin(h)));
    const auto check = [&](const auto& space, double phase, const auto&... walls) {
      const auto mode = [&](auto p) { return (1 + p.x) * std::sin(2 * p.z + phase); };
      const auto found = on_both_schedules([&] {
        const auto c = make_field(space, mode, "c", walls...);
        VerticalDiffusion{space}(c, 0.3, 2);
        return c;
      });
      EXPECT_LE(error_against(found, [&](auto p) { return gain * mode(p); }), 1e-12) << cells;
    };
    check(grid, math::pi / 2);
    check(grid, 0, bottom(SetValue(0)), top(SetValue(0)));
    check(grid.at(loc::ccf), 0, bottom(SetValue(0)), top(SetValue(0)));
  }
}

TEST(VerticalDiffusion, IsBackwardEulerAndConserves) {
  const Cells grid = uneven(true);
  const auto kappa = make_field(grid, [](auto p) { return 1 + p.x + p.z; });
  const Scalars before = make_field(grid, scramble(1)),
                c = make_field(grid, scramble(1), "c", bottom(SetFlux(9)));
  VerticalDiffusion{grid}(c, kappa, 0.5);
  EXPECT_LE(relative_error(materialize(c - 0.5 * ddz(ddz(c) * kappa)), before), 1e-12);
  EXPECT_NEAR(sum(c), sum(before), 1e-13);
}

TEST(VerticalDiffusion, ALongStepGivesTheSteadyState) {
  const Cells grid = uneven(true);
  const VerticalDiffusion diffuse(grid);
  const Scalars c = make_field(grid, 0, "c", bottom(SetValue(1)), top(SetGradient(2)));
  diffuse(c, 1.0, 1e15);
  EXPECT_LE(error_against(c, [](auto p) { return 1 + 2 * p.z; }), 1e-12);
  EXPECT_ERROR(diffuse(c, -1.0, 1), "must not be negative");
  EXPECT_ERROR(VerticalDiffusion{uneven(false)}, "a bottom and a top");
}

// The two cells of fluid have the sizes 2 and 4, and the values 2 and 5. A step of 4 halves their
// difference.
TEST(VerticalDiffusion, LetsNothingIntoASolid) {
  const Cells grid = line_along(dir::z);
  const Scalars c = make_field(grid, [](auto p) { return p.z; });
  VerticalDiffusion{grid, solid_below(grid, everywhere(1))}(c, 1.0, 4);
  EXPECT_TRUE(holds(c, {0.5, 3, 4.5}));
}

}  // namespace
}  // namespace gnomon::test
