// What holds of every time stepper, on every kind of space.
#include "spaces.hpp"

namespace gnomon::test {
namespace {

constexpr Scheme schemes[] = {Scheme::ssp33,  Scheme::rk4,    Scheme::low_storage,
                              Scheme::ars222, Scheme::ars343, Scheme::ssp333};

// The first field drains into the second, half of that by the implicit tendency. Nothing touches
// the third. All are components of a field that has one more.
template <class Space>
void check_reservoirs(const Space& space, Scheme scheme) {
  using T = typename Space::Real;
  using Scalars = Field<T, Space>;
  using State = std::vector<Scalars>;
  // One kernel serves for all.
  const auto set = [](const Scalars& out, double a, const Scalars& x, double b, const Scalars& y) {
    assign(out, a * x + b * y);
  };
  const Scalars rate = scattered(space, 1, 0.5, 0.4), start = scattered(space, 2, 2, 1);
  const auto distance = [&, gap = Scalars(space)](const Scalars& x, const Scalars& y) {
    set(gap, 1, x, -1, y);
    return norm_linf(gap);
  };
  const auto drain = [&](const Scalars& out, const Scalars& before, double sign, const Scalars& a) {
    assign(out, before + sign * rate * a);
  };
  const Scalars zeros = scattered(space, 0, 0, 0), exact = copy(start);
  assign(exact, start * exp(-2 * rate));

  const auto run = [&](bool adds, int parts) {
    Equations<State> equations;
    equations.tendency = [&](const State& out, const State& y) {
      drain(out[0], adds ? out[0] : zeros, -1, y[0]);
      drain(out[1], adds ? out[1] : zeros, 1, y[0]);
    };
    equations.implicit_tendency = equations.tendency;
    equations.solve = [&](const State& x, const State& rhs, const State&, double step) {
      assign(x[0], rhs[0] / (1 + step * rate));
      drain(x[1], rhs[1], step, x[0]);
    };
    equations.newton_iterations = parts == 1 ? 1 : 2;
    const Field<Array<T, 4>, Space> whole(space);
    State y;
    for (int k = 0; k < 4; ++k) set(y.emplace_back(whole.component(k)), 1, start, 0, start);
    y.pop_back();
    const TimeStepper<State> stepper(scheme, equations, y);
    for (int k = 0; k < parts; ++k)
      stepper.advance(y, 1.0 * k / parts, 1.0 * (k + 1) / parts, 0.25);
    EXPECT_EQ(distance(y[2], start), 0);
    EXPECT_EQ(distance(whole.component(3), start), 0);
    return y;
  };

  SCOPED_TRACE(static_cast<int>(scheme));
  const State y = run(false, 1), added = run(true, 1), split = run(true, 2);
  EXPECT_NEAR((sum(y[0]) + sum(y[1])) / sum(start), 2, 16 * epsilon<T>);
  EXPECT_GT(min(y[0]), 0);
  // The second-order scheme's is the greatest: under start t (2 rate)^3 dt^2 / 6 exp(-2 rate t).
  EXPECT_LE(distance(y[0], exact), 0.035);
  EXPECT_EQ(distance(added[0], y[0]) + distance(added[1], y[1]), 0);
  EXPECT_LE(distance(split[0], y[0]) + distance(split[1], y[1]), 64 * epsilon<T>);
}

// The schemes take turns, in another order for each precision and seed.
template <class T>
void check_everywhere() {
  std::size_t turn = run_seed() + sizeof(T);
  for_every_space<T>(
      [&](const auto& space) { check_reservoirs(space, schemes[turn++ % std::size(schemes)]); });
}

TEST(Steppers, CloseBudgetsHoweverTheyAreDrivenInDouble) { check_everywhere<double>(); }
TEST(Steppers, CloseBudgetsHoweverTheyAreDrivenInFloat) { check_everywhere<float>(); }

}  // namespace
}  // namespace gnomon::test
