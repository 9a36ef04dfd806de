// Time steppers and their callbacks, against exact solutions.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

using Points = PointSpace<double>;
using Scalar = Field<double, Points>;
using Position = Field<UVVector<double>, Points>;
using Pair = Bundle<Scalar, Scalar>;

constexpr Scheme all_schemes[] = {Scheme::ssp33,  Scheme::rk4,    Scheme::low_storage,
                                  Scheme::ars222, Scheme::ars343, Scheme::ssp333};

double value_of(const Scalar& x) { return scalars(x)[0]; }
Scalar scalar(double value) { return make_field(point_space<double>(), value); }

// In polar form, r' = -r^3 is implicit and the angle turns at the rate r^2 + t. From (1, 0),
// r^2 = 1 / (1 + 2 t) and the angle is (log(1 + 2 t) + t^2) / 2. The two parts do not commute.
Equations<Position> spiral() {
  Equations<Position> equations;
  equations.tendency = [](const Position& rate, const Position& y, double time) {
    assign(rate, cross(WVector<double>{{1}}, y) * (norm_sqr(y) + time));
  };
  equations.implicit_tendency = [](const Position& rate, const Position& y, double) {
    assign(rate, -norm_sqr(y) * y);
  };
  // This is the Jacobian only along the radius.
  equations.solve = [](const Position& x, const Position& rhs, const Position& y, double step,
                       double) { assign(x, rhs / (1 + 3 * step * norm_sqr(y))); };
  equations.newton_iterations = 2;
  return equations;
}

Position start() { return make_field(point_space<double>(), UVVector<double>{{1, 0}}); }

double error_of_spiral(Scheme scheme, const Equations<Position>& equations, int steps) {
  const Position y = start();
  TimeStepper(scheme, equations, y).advance(y, 0, 1, 1.0 / steps);
  const double radius = 1 / std::sqrt(3.0), angle = (std::log(3.0) + 1) / 2;
  return norm_linf(y - UVVector<double>{{std::cos(angle), std::sin(angle)}} * radius);
}

TEST(TimeSteppers, ANewtonStepStandsForTheImplicitTendencyAndItsSolve) {
  Equations<Position> fused = spiral();
  fused.newton_step = [](const Position& x, const Position& y, const Position* rate, double step) {
    assign(x, (-norm_sqr(y) * y - (rate != nullptr ? 1.0 * *rate : 0.0 * y)) /
                  (1 + 3 * step * norm_sqr(y)));
  };
  EXPECT_ERROR(TimeStepper(Scheme::ars343, fused, start()), "takes the place of");
  fused.implicit_tendency = {};
  fused.solve = {};
  for (const Scheme scheme : all_schemes)
    EXPECT_NEAR(error_of_spiral(scheme, fused, 4), error_of_spiral(scheme, spiral(), 4), 1e-14);
}

TEST(TimeSteppers, EachShowsItsOrder) {
  const double orders[] = {3, 4, 4, 2, 3, 3};
  for (int k = 0; k < 6; ++k) {
    EXPECT_NEAR(
        order_from(32, [&](int steps) { return error_of_spiral(all_schemes[k], spiral(), steps); }),
        orders[k], 0.1)
        << "scheme " << k;
  }
}

TEST(TimeSteppers, AnIdleLimiterAndNewtonKrylovChangeNothing) {
  Equations<Position> hooked = spiral();
  hooked.limit = [](const Position&, const Position&, double) {};
  for (const Scheme scheme : all_schemes) {
    EXPECT_NEAR(error_of_spiral(scheme, hooked, 3), error_of_spiral(scheme, spiral(), 3), 1e-15);
  }
  Equations<Position> equations = spiral();
  const double direct = error_of_spiral(Scheme::ars343, equations, 4);
  EXPECT_NEAR(error_of_spiral(Scheme::ars343, with_newton_krylov(equations, start(), {1e-7, 2}), 4),
              direct, 1e-8);
  equations.solve = {};
  EXPECT_NEAR(error_of_spiral(Scheme::ars343, with_newton_krylov(equations, start(), {1e-7, 2}), 4),
              direct, 1e-8);
}

TEST(TimeSteppers, ImexSchemesDampWhatIsFarTooStiffForTheStep) {
  using State = std::tuple<Scalar, std::vector<Scalar>>;
  Equations<State> equations;
  equations.implicit_tendency = [](const State& rate, const State& y, double) {
    for_each_field([](const Scalar& out, const Scalar& in) { assign(out, -1e6 * in); }, rate, y);
  };
  equations.solve = [](const State& x, const State& rhs, const State&, double step, double) {
    for_each_field([&](const Scalar& out, const Scalar& in) { assign(out, in / (1 + 1e6 * step)); },
                   x, rhs);
  };
  // The ARS schemes are L-stable, and the SSP one is A-stable.
  for (const Scheme scheme : {Scheme::ars222, Scheme::ars343, Scheme::ssp333}) {
    const State y = {scalar(1), {scalar(1), scalar(-1)}};
    TimeStepper(scheme, equations, y).step(y, 0, 1);
    for_each_field(
        [&](const Scalar& x) {
          EXPECT_LT(std::abs(value_of(x)), scheme == Scheme::ssp333 ? 1 : 1e-5);
        },
        y);
  }
}

TEST(TimeSteppers, TendenciesSeeOnlyLimitedAndSummedStates) {
  for (const Scheme scheme : all_schemes) {
    // The first member falls to a floor. The second stands for continuity: rates spoil it.
    Equations<Pair> equations;
    equations.tendency = [](const Pair& rate, const Pair& y, double) {
      EXPECT_GE(value_of(get<0>(y)), 0);
      EXPECT_EQ(value_of(get<1>(y)), 0);
      assign(rate, -1.0, 1.0);
    };
    equations.limit = [](const Pair& y, const Pair& before, double) {
      EXPECT_GE(value_of(get<0>(before)), 0);
      assign(get<0>(y), std::max(value_of(get<0>(y)), 0.0));
    };
    equations.dss = [](const Pair& y, double) { assign(get<1>(y), 0.0); };
    const Pair y = tie(scalar(1), scalar(0));
    TimeStepper(scheme, equations, y).advance(y, 0, 4, 0.4);
    // The SSP schemes mix limited states: two steps leave 0.7 / 3, and each later one a third.
    const bool is_ssp = scheme == Scheme::ssp33 || scheme == Scheme::ssp333;
    EXPECT_NEAR(value_of(get<0>(y)), is_ssp ? 0.7 / std::pow(3, 9) : 0, 1e-15);
    EXPECT_EQ(value_of(get<1>(y)), 0);
  }
}

// For y' = -y, a step of RK4 multiplies by the first five terms of the exponential's series.
TEST(TimeSteppers, SumManyFieldsOfEitherPrecisionWithGapsAndMasks) {
  using Floats = Field<float, SpectralSpace<float, 3>>;
  using State = std::tuple<std::vector<Field<double, Box>>, Floats>;
  Equations<State> decay;
  decay.tendency = [](const State& rate, const State& y, double) {
    for_each_field([](const auto& to, const auto& from) { assign(to, -from); }, rate, y);
  };
  const double factor = 1 - 0.5 + 0.125 - 0.125 / 6 + 0.0625 / 24;
  const Plane plane = periodic_plane(40, 1, 40, 1, 3);
  const Box box(plane, Levels(0, 1, 19));
  const auto east = [](auto p) { return p.x; };
  const Box land(plane, box.levels(), column_mask(make_field(plane, east) > 10.2));
  for (const Schedule chosen : {Schedule::cpu, Schedule::gpu}) {
    const ScheduleScope scope(chosen);
    const auto flow = make_field(box, Flow<double>{1, {{2, 3}}});
    const auto partly = make_field(box, 1);
    State y{{flow.component(1), Field<double, Box>(land, partly.view(), "land")},
            make_field(SpectralSpace<float, 3>(CubedSphere(1, 9)), 1)};
    for (int k = 0; k < 8; ++k) std::get<0>(y).push_back(make_field(box.faces(), east));
    TimeStepper<State>(Scheme::rk4, decay, y).step(y, 0, 0.5);
    EXPECT_LE(error_against(flow, [&](auto) { return Flow<double>{1, {{2 * factor, 3}}}; }), 1e-15);
    EXPECT_LE(error_against(partly, [&](auto p) { return p.x > 10.2 ? factor : 1; }), 1e-15);
    for (const std::size_t k : {2, 9}) {
      EXPECT_LE(error_against(std::get<0>(y)[k], [&](auto p) { return factor * p.x; }), 1e-15);
    }
    EXPECT_LE(error_against(std::get<1>(y), [&](auto) { return factor; }), 2e-7);
  }
}

// Each way adds 1 to the lowest level's rate while the time is below 1, and then writes nothing.
TEST(TimeSteppers, ARateStartsAsZerosHoweverItIsWritten) {
  using Scalars = Field<double, Column>;
  const Column column = column_space<double>(Levels(0, 1, 3));
  const Scalars lowest = profile(column, {1, 0, 0}), y = similar(lowest);
  const std::function<void(const Scalars&)> ways[] = {
      [&](const Scalars& rate) { assign(rate, lowest); },
      [&](const Scalars& rate) { rate += lowest; },
      [&](const Scalars& rate) { assign(level(rate, 0), 1); },
      [&](const Scalars& rate) { level(rate, 0) += 1; },
      [&](const Scalars& rate) {
        gnomon::column(rate, 0, 0, 0) += gnomon::column(lowest, 0, 0, 0);
      },
      [&](const Scalars& rate) { Scalars(column, rate.view()) += lowest; },
      [&](const Scalars& rate) { assign(rate, lowest + sum(rate)); },
      [&](const Scalars& rate) {
        const auto mirror = host_mirror(rate);
        mirror.set(0, 0, 0, 0, mirror(0, 0, 0, 0) + 1);
        mirror.copy_to(rate);
      }};
  for (const auto& way : ways) {
    bool is_on = true;
    Equations<Scalars> equations;
    equations.tendency = [&](const Scalars& rate, const Scalars&) {
      if (is_on) way(rate);
    };
    for (const Scheme scheme : all_schemes) {
      assign(y, 0);
      const TimeStepper stepper(scheme, equations, y);
      for (const bool state : {true, false, true}) {
        is_on = state;
        stepper.advance(y, 0, 1, 0.5);
      }
      EXPECT_VALUES(scalars(y), {2, 0, 0}) << "way " << &way - ways;
    }
  }
}

TEST(TimeSteppers, WhatASolveLeavesAloneIsSteppedExplicitly) {
  const Pair y = tie(scalar(0), scalar(0));
  Equations<decltype(y)> equations;
  equations.implicit_tendency = [](const auto& rate, const auto&) { assign(rate, 1.0, 2.0); };
  equations.solve = [](const Pair& x, const Pair& rhs, const Pair&, double) {
    get<0>(x) += get<0>(rhs);
  };
  TimeStepper(Scheme::ars343, equations, y).advance(y, 0, 1, 0.5);
  TimeStepper<decltype(y)>(Scheme::ars222, with_newton_krylov(equations, y), y)
      .advance(y, 1, 2, 0.5);
  EXPECT_VALUES((Values{value_of(get<0>(y)), value_of(get<1>(y))}), {2, 4});
}

TEST(TimeSteppers, SplittingARunChangesNeitherItsBitsNorItsCallbacks) {
  Equations<Scalar> decay;
  decay.tendency = [](const Scalar& rate, const Scalar& y) { assign(rate, -y); };
  const Scalar whole = scalar(1), split = scalar(1);
  const TimeStepper stepper(Scheme::ssp33, decay, whole);
  for (int k = 0; k < 100; ++k) stepper.step(whole, 0, 0.1);
  Values by_step, by_time;
  const auto make = [&](Index steps_taken) {
    Callbacks callbacks(steps_taken);
    callbacks.every_steps(20, [&](Index, double time) { by_step.push_back(time); });
    callbacks.every_interval(
        2.5, [&](Index step, double) { by_time.push_back(static_cast<double>(step)); });
    return callbacks;
  };
  Callbacks callbacks = make(0);
  for (int k = 0; k < 20; ++k) {
    if (k == 5) callbacks = make(callbacks.steps_taken());
    stepper.advance(split, k * 0.5, (k + 1) * 0.5, 0.1, callbacks);
  }
  EXPECT_EQ(value_of(split), value_of(whole));
  EXPECT_VALUES(by_step, {2, 4, 6, 8, 10});
  EXPECT_VALUES(by_time, {25, 50, 75, 100});

  // A new run, in which every third step is short.
  by_step.clear();
  for (int k = 0; k < 8; ++k) stepper.advance(split, k * 0.25, (k + 1) * 0.25, 0.1, callbacks);
  EXPECT_VALUES(by_step, {1.7});
}

template <class T>
void check_own_loop(T dt, double interval, Index steps_between, Index steps) {
  Index calls = 0, late = 0;
  Callbacks callbacks;
  callbacks.every_interval(interval,
                           [&](Index step, double) { late += step != ++calls * steps_between; });
  T time = 0;
  for (Index step = 1; step <= steps; ++step, time += dt) callbacks.run(step, time, time + dt);
  EXPECT_EQ(calls, steps / steps_between) << dt;
  calls = 0;
  time = 0;
  for (Index step = 1; step <= steps; ++step, time += dt) callbacks.run(time, time + dt);
  EXPECT_EQ(calls, steps / steps_between) << dt;
  EXPECT_EQ(late, 0) << dt;
}

TEST(TimeSteppers, AClockThatIsAddedUpCallsOnTheRightSteps) {
  check_own_loop(0.1, 1, 10, 1'000'000);
  check_own_loop(0.001, 0.007, 7, 300'000);
  check_own_loop(double{0.01F}, 1, 100, 10'000);
  check_own_loop(0.01F, 0.1, 10, 2'000);
  // A step that really ends short of the multiple has not reached it.
  check_own_loop(0.3333, 1, 4, 4);
}

TEST(TimeSteppers, CallbacksFallDueByStepAndByTime) {
  Values by_step, by_time;
  Callbacks callbacks;
  callbacks.every_steps(4,
                        [&](Index step, double) { by_step.push_back(static_cast<double>(step)); });
  callbacks.every_interval(0.3, [&](Index, double time) { by_time.push_back(time); });
  const Position y = start();
  const TimeStepper stepper(Scheme::rk4, spiral(), y);
  stepper.advance(y, 0, 1.15, 0.1, callbacks);
  EXPECT_VALUES(by_step, {4, 8, 12});
  EXPECT_VALUES(by_time, {0.3, 0.6, 0.9});
  by_time.clear();
  stepper.advance(y, 1, 1.55, 0.25, callbacks);
  EXPECT_VALUES(by_time, {1.25, 1.5});
}

TEST(TimeSteppers, RoundingOfALateStartAddsNoStep) {
  const Position y = start();
  const TimeStepper stepper(Scheme::rk4, spiral(), y);
  for (const double time : {0.0, 1e3, 1e6, -1e6, 3e9}) {
    for (const int wanted : {0, 1, 2, 3, 7}) {
      Index taken = 0;
      Callbacks callbacks;
      callbacks.every_steps(1, [&](Index step, double) { taken = step; });
      stepper.advance(y, time, time + wanted * 0.1, 0.1, callbacks);
      EXPECT_EQ(taken, wanted) << "from " << time;
    }
  }
}

TEST(TimeSteppers, RefuseWhatCannotBeStepped) {
  const Position y = start();
  Equations<Position> equations = spiral();
  EXPECT_ERROR(TimeStepper(Scheme::rk4, equations, y).step(y, 0, 0), "positive length");
  EXPECT_ERROR(TimeStepper(Scheme::rk4, equations, y).advance(y, 2, 1, 0.1), "no earlier");
  EXPECT_ERROR(TimeStepper(Scheme::rk4, Equations<Position>{}, y), "empty");
  EXPECT_ERROR(Callbacks().every_steps(0, {}), "1 or more");
  EXPECT_ERROR(Callbacks().every_interval(-1, {}), "positive");
  equations.solve = {};
  EXPECT_ERROR(TimeStepper(Scheme::ars222, equations, y), "solve", "with_newton_krylov");
  const auto hurried = with_newton_krylov(equations, y, {1e-30, 1, 1});
  EXPECT_ERROR(TimeStepper(Scheme::ars222, hurried, y).step(y, 0, 1), "after 1 iterations");
}

// Between these walls 1 + 2 z is steady, and a sine decays at the rate (2 sin(pi dz / 2) / dz)^2.
TEST(TimeSteppers, StagesHaveTheWallsOfTheStateThatIsStepped) {
  const RectilinearGrid<double> grid(GridAxis::flat(), GridAxis::flat(),
                                     GridAxis::bounded(0, 1, 4));
  const auto at_time = [](double t) {
    const double size = std::exp(-math::square(8 * std::sin(math::pi / 8)) * t);
    return [=](auto p) { return 1 + 2 * p.z + size * std::sin(math::pi * p.z); };
  };
  const auto like = make_field(grid, 0);
  Equations<decltype(like)> heat;
  heat.implicit_tendency = [](const auto& rate, const auto& y) { rate += ddz(ddz(y)); };
  heat = with_newton_krylov(heat, like, {1e-6, 4});
  for (const Scheme scheme : all_schemes) {
    const auto y = make_field(grid, at_time(0), "y", bottom(SetValue(1)), top(SetValue(3)));
    TimeStepper(scheme, heat, like).step(y, 0, 0.002);
    // Each scheme's error is under the third term of the exponential's series.
    EXPECT_LE(error_against(y, at_time(0.002)), 1.1e-6) << static_cast<int>(scheme);
  }
}

}  // namespace
}  // namespace gnomon::test
