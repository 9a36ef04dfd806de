// Case 2: variance dissipation under a tuple of closures.
#include "budgets.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

template <class Closure, class C>
auto rate(const Closure& closure, const C& c) {
  return evaluate(variance_dissipation(closure, c));
}

template <class T>
void check_pairs() {
  for (const auto& grid : {cube<T>(), channel<T>()}) {
    const auto c = make_field(grid, scramble(4), "c"), b = make_field(grid, scramble(5), "b");
    const auto check = [&](const auto& first, const auto& second) {
      const auto both = std::tuple(first, second);
      EXPECT_LE(relative_error(rate(both, c), materialize(rate(first, c) + rate(second, c))),
                8 * epsilon<T>);
      expect_variance_budget(both, c);
      const auto result = similar(c);
      const Activity activity = activity_of([&] { assign(result, variance_dissipation(both, c)); });
      EXPECT_EQ(activity.kernels.size(), 1U);
      EXPECT_TRUE(activity.allocations.empty());
    };
    check(scalar_diffusivity<Mixing::vertical>(1.0), scalar_diffusivity<Mixing::horizontal>(2.0));
    check(scalar_diffusivity(1e-3), smagorinsky_lilly(stirred(grid), b));
  }
}

TEST(Case2, ThePairsAreOneKernelAndTheSumOfTheirParts) {
  check_pairs<float>();
  check_pairs<double>();
}

TEST(Case2, TuplesOfAnyLengthAreTheSumOfTheirClosures) {
  const auto c = make_field(channel(), scramble(4));
  const auto all = scalar_diffusivity(0.5);
  const auto up = scalar_diffusivity<Mixing::vertical>(1.0);
  const auto across = scalar_diffusivity<Mixing::horizontal>(2.0);
  const auto x = rate(all, c), y = rate(up, c), z = rate(across, c);
  EXPECT_EQ(norm_linf(rate(std::tuple(), c)), 0);
  EXPECT_EQ(scalars(rate(tuple_of(up), c)), scalars(y));
  EXPECT_LE(relative_error(rate(tuple_of(all, up, across), c), materialize(x + y + z)), 1e-15);
  EXPECT_LE(relative_error(
                rate(tuple_of(all, up, std::tuple(across, all, tuple_of()), up, across, all), c),
                materialize(3 * x + 2 * y + 2 * z)),
            1e-15);
}

TEST(Case2, TheProductIsFormedOnFaces) {
  for (const int direction : {dir::x, dir::y, dir::z}) {
    const auto c =
        make_field(line_along(direction), [](auto p) { return 2 * (p.x + p.y + p.z) - 1; });
    EXPECT_TRUE(holds(rate(scalar_diffusivity(1.0), c), {6, 9, 3}));
    EXPECT_NEAR(sum(rate(scalar_diffusivity(1.0), c)), 36, 1e-14);
  }
}

TEST(Case2, SmagorinskyLillyHasItsStratificationFactor) {
  const GridAxis side = GridAxis::periodic(0, 6, 6);
  const Cells grid(side, side, GridAxis::bounded(0, 6, 6));
  const auto velocity = make_velocity(grid);
  const auto b = make_field(grid, [](auto p) { return p.z / 4; });
  const auto error = [&](double expected, double c_b = 1) {
    return inner_error(eddy_viscosity(velocity, b, {0.16, c_b}), everywhere(expected));
  };
  EXPECT_EQ(error(0), 0);
  fill(get<0>(velocity), [](auto p) { return p.z; });
  EXPECT_LE(error(0.018102), 5e-7 / 0.018102);
  EXPECT_LE(error(0.022170, 0.5), 5e-7 / 0.022170);
  EXPECT_EQ(error(0, 3), 0);
  b *= -1;
  EXPECT_LE(error(0.0256), 1e-15);
  EXPECT_LE(inner_error(eddy_viscosity(velocity), everywhere(0.0256)), 1e-15);
}

}  // namespace
}  // namespace gnomon::test
