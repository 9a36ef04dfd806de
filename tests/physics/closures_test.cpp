// Each closure's tendencies, and the budgets of variance and kinetic energy.
#include "support/cells.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

/// The integral of the dissipation is that of -2 c times the tendency, and no tracer is lost.
template <class Closure, class C>
void expect_variance_budget(const Closure& closure, const C& c) {
  const auto rate = evaluate(variance_dissipation(closure, c)),
             tendency = evaluate(tracer_tendency(closure, c));
  constexpr double rounding = 8 * epsilon<typename C::Real>;
  EXPECT_GT(sum(rate), 0);
  EXPECT_NEAR(sum(rate), -2 * sum(c * tendency), rounding * norm_l1(rate));
  EXPECT_NEAR(sum(tendency), 0, rounding * norm_l1(tendency));
}

template <class Closure, class Velocity>
void expect_energy_budget(const Closure& closure, const Velocity& velocity) {
  const auto rate = evaluate(kinetic_energy_dissipation(closure, velocity));
  const auto tendency = similar(velocity);
  assign(tendency, momentum_tendency(closure, velocity));
  const auto& [u, v, w] = velocity;
  const auto& [du, dv, dw] = tendency;
  EXPECT_GT(sum(rate), 0);
  EXPECT_NEAR(sum(rate), -(sum(u * du) + sum(v * dv) + sum(w * dw)),
              8 * epsilon<typename decltype(rate)::Real> * norm_l1(rate));
}

struct Profile {
  template <class T>
  GNOMON_INLINE T operator()(const XYZPoint<T>& p) const {
    return 2 + p.z;
  }
};

/// A user's closure: diffusion along x alone.
struct AlongX {
  static constexpr int reach = 1;
  double coefficient;

  template <int D, int N, class Grid, class C>
  GNOMON_INLINE auto tracer_flux(Along<D>, Tracer<N>, GridIndex<int> p, const Grid& grid,
                                 const C& c) const {
    return D == dir::x ? -coefficient * derivative_at<D>(c, p, grid) : 0.0;
  }

  template <int C, int D, class Grid, class Velocity>
  GNOMON_INLINE auto momentum_flux(Along<C>, Along<D> along, GridIndex<int> p, const Grid& grid,
                                   const Velocity& velocity) const {
    return tracer_flux(along, Tracer<0>{}, p, grid, get<C>(velocity));
  }
};

TEST(Closures, BudgetsCloseOnStretchedGrids) {
  for (const Cells& grid : {uneven(true), uneven(false), channel()}) {
    const auto velocity = stirred(grid);
    const auto c = make_field(grid, scramble(4)), nu = materialize(eddy_viscosity(velocity, c));
    const auto harmonic =
        tuple_of(scalar_diffusivity(nu), scalar_diffusivity<Mixing::horizontal>(0.01),
                 scalar_diffusivity<Mixing::vertical>(1e-3 * square(nu + 1)), AlongX{0.02});
    expect_variance_budget(harmonic, c);
    expect_energy_budget(harmonic, velocity);
    expect_variance_budget(biharmonic_diffusivity(1.0), c);
    expect_energy_budget(biharmonic_diffusivity(1.0), velocity);
  }
}

TEST(Closures, TheEnergyBudgetClosesWithALazyViscosityInFloat) {
  const auto velocity = stirred(channel<float>());
  expect_energy_budget(smagorinsky_lilly(velocity), velocity);
}

// A wave is an eigenfunction, and each second difference gives it a factor of -k^2.
TEST(Closures, DampAWaveAtTheirOwnRates) {
  const GridAxis side = GridAxis::periodic(0, 2 * math::pi, 8);
  const Cells grid(side, side, side);
  const double k2 = math::square(std::sin(math::pi / 8) / (math::pi / 8));
  const auto c = make_field(grid, [](auto p) { return std::sin(p.x + p.y + p.z); });
  const auto check = [&](const auto& tendency, double rate) {
    EXPECT_LE(relative_error(evaluate(tendency), materialize(-rate * c)), 1e-13) << rate;
  };
  check(tracer_tendency(scalar_diffusivity(9.0, 2.0), c), 6 * k2);
  check(tracer_tendency(AlongX{5}, c), 5 * k2);
  check(tracer_tendency(biharmonic_diffusivity(1.0), c), 9 * k2 * k2);
  check(tracer_tendency(biharmonic_diffusivity<Mixing::horizontal>(2.0), c), 8 * k2 * k2);
  check(tracer_tendency(biharmonic_diffusivity<Mixing::vertical>(2.0), c), 2 * k2 * k2);
  const auto each = tracer_tendency(
      scalar_diffusivity<Mixing::horizontal>(0, per_tracer(1, make_field(grid, 4))), tie(c, c));
  check(get<0>(each), 2 * k2);
  check(get<1>(each), 8 * k2);

  // The full stress doubles the damping of a compression.
  const auto velocity = make_velocity(grid);
  const auto& u = get<0>(velocity);
  fill(u, [](auto p) { return std::sin(p.x); });
  EXPECT_LE(
      relative_error(evaluate(get<0>(momentum_tendency(scalar_diffusivity(3.0, 9.0), velocity))),
                     materialize(-6 * k2 * u)),
      1e-14);
  EXPECT_LE(relative_error(evaluate(get<0>(momentum_tendency(
                               scalar_diffusivity<Mixing::horizontal>(3.0), velocity))),
                           materialize(-3 * k2 * u)),
            1e-14);
}

TEST(Closures, TakeAFunctionAndTheFluxesOfWalls) {
  // With c = z and kappa = 2 + z, the fluxes on the inner faces are -3 and -5.
  const auto c = make_field(
      line_along(dir::z), [](auto p) { return p.z; }, "c", top(SetFlux(4)), bottom(SetGradient(1)));
  EXPECT_TRUE(
      holds(tracer_tendency(scalar_diffusivity<Mixing::vertical>(Profile{}), c), {1, 1, -2.25}));
}

TEST(Closures, SmagorinskyLillyDividesByEachPrandtlNumber) {
  const auto velocity = stirred(cube());
  const auto c = make_field(cube(), scramble(4));
  const auto nu = materialize(eddy_viscosity(velocity));
  const auto closure = smagorinsky_lilly(velocity, Unstratified{}, {}, per_tracer(1, 4));
  EXPECT_LE(relative_error(evaluate(tracer_tendency<1>(closure, c)),
                           materialize(tracer_tendency(scalar_diffusivity(nu), c) / 4)),
            1e-14);
  EXPECT_ERROR(smagorinsky_lilly(velocity, Unstratified{}, {}, 0.0), "Prandtl number is 0");
  EXPECT_ERROR(scalar_diffusivity(1, per_tracer(1, -2)), "a diffusivity is -2", "not negative");
}

TEST(Closures, ACoefficientThatTakesDifferencesHasNoGradientAtAWall) {
  const Cells grid(GridAxis::flat(), GridAxis::flat(), GridAxis::bounded(0, 4, 4));
  const auto u = make_field(
      grid, [](auto p) { return p.z * p.z; }, "u", top(SetGradient(10)), bottom(SetGradient(0)));
  const auto c = make_field(
      grid, [](auto p) { return p.z; }, "c", top(SetGradient(1)), bottom(SetGradient(1)));
  // The shear is 0, 2, 4, 6 and 10. Its means in cells are 1, 3, 5 and 8, which give the faces 1,
  // 2, 4, 6.5 and 8.
  const auto closure = scalar_diffusivity(at(loc::ccc, ddz(u)));
  EXPECT_TRUE(holds(tracer_tendency(closure, c), {1, 2, 2.5, 1.5}));
}

// The suite Case2, with the CTest label case2, is of the dissipation under a tuple of closures.

template <class Closure, class C>
auto dissipation(const Closure& closure, const C& c) {
  return evaluate(variance_dissipation(closure, c));
}

template <class T>
void check_pairs() {
  for (const auto& grid : {cube<T>(), channel<T>()}) {
    const auto c = make_field(grid, scramble(4), "c"), b = make_field(grid, scramble(5), "b");
    const auto check = [&](const auto& first, const auto& second) {
      const auto both = std::tuple(first, second);
      EXPECT_LE(relative_error(dissipation(both, c),
                               materialize(dissipation(first, c) + dissipation(second, c))),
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
  const auto x = dissipation(all, c), y = dissipation(up, c), z = dissipation(across, c);
  EXPECT_EQ(norm_linf(dissipation(std::tuple(), c)), 0);
  EXPECT_EQ(scalars(dissipation(tuple_of(up), c)), scalars(y));
  EXPECT_LE(relative_error(dissipation(tuple_of(all, up, across), c), materialize(x + y + z)),
            1e-15);
  EXPECT_LE(
      relative_error(
          dissipation(tuple_of(all, up, std::tuple(across, all, tuple_of()), up, across, all), c),
          materialize(3 * x + 2 * y + 2 * z)),
      1e-15);
}

TEST(Case2, TheProductIsFormedOnFaces) {
  for (const int direction : {dir::x, dir::y, dir::z}) {
    const auto c =
        make_field(line_along(direction), [](auto p) { return 2 * (p.x + p.y + p.z) - 1; });
    EXPECT_TRUE(holds(dissipation(scalar_diffusivity(1.0), c), {6, 9, 3}));
    EXPECT_NEAR(sum(dissipation(scalar_diffusivity(1.0), c)), 36, 1e-14);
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
