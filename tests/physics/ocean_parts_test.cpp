// Advection, seawater, body forces, conditions and minimum dissipation. Formulas and values are
// those of Oceananigans, and of Roquet, Madec, McDougall and Barker (2015).
#include <gnomon/physics/ocean.hpp>

#include "flows.hpp"

namespace gnomon::test {
namespace {

constexpr Reconstruction centred = Reconstruction::centred, upwind = Reconstruction::upwind,
                         weno = Reconstruction::weno;

std::vector<AnyAdvection> all_schemes() {
  return {{centred, 2}, {centred, 4}, {upwind, 1}, {upwind, 3}, {upwind, 5}, {weno, 3}, {weno, 5}};
}

std::string name_of(const AnyAdvection& scheme) {
  return concatenate("kind ", static_cast<int>(scheme.kind), ", order ", scheme.order);
}

/// Cells of size 1 from 0, between walls.
template <class T = double>
RectilinearGrid<T> row_along(int direction, int cells, int halo = 3) {
  const auto axis = [&](int d) {
    return d == direction ? GridAxis::bounded(0, cells, cells) : GridAxis::flat();
  };
  return {axis(dir::x), axis(dir::y), axis(dir::z), {}, halo};
}

/// On such a row, at its centres or its faces.
auto listed(const Values& values) {
  return [values](const XYZPoint<double>& p) {
    return values[static_cast<std::size_t>(p.x + p.y + p.z)];
  };
}

/// The value between c and d, for a flow from a to e.
double reconstructed(Reconstruction kind, int order, const std::array<double, 5>& values) {
  const auto [a, b, c, d, e] = values;
  using math::square;
  if (kind == centred) return order == 2 ? (c + d) / 2 : (-b + 7 * c + 7 * d - e) / 12;
  if (order == 1) return c;
  const double third = (-b + 5 * c + 2 * d) / 6;
  if (kind == upwind) return order == 3 ? third : (2 * a - 13 * b + 47 * c + 27 * d - 3 * e) / 60;
  // Each has its weight, its value and its smoothness.
  std::vector<std::array<double, 3>> candidates = {{2, (c + d) / 2, square(d - c)},
                                                   {1, (3 * c - b) / 2, square(c - b)}};
  if (order == 5) {
    candidates = {{3, (2 * c + 5 * d - e) / 6,
                   3.25 * square(c - 2 * d + e) + 0.75 * square(3 * c - 4 * d + e)},
                  {6, third, 3.25 * square(b - 2 * c + d) + 0.75 * square(b - d)},
                  {1, (2 * a - 7 * b + 11 * c) / 6,
                   3.25 * square(a - 2 * b + c) + 0.75 * square(a - 4 * b + 3 * c)}};
  }
  const double tau = candidates.front()[2] - candidates.back()[2];
  double total = 0, weights = 0;
  for (const auto& [weight, value, smoothness] : candidates) {
    const double alpha = weight * (1 + square(tau / (smoothness + double{1e-8F})));
    total += alpha * value;
    weights += alpha;
  }
  return total / weights;
}

/// The same between the values n - 1 and n of a row, at the order that its ends leave room for.
double carried(const AnyAdvection& scheme, const Values& row, int n, double speed) {
  const int count = static_cast<int>(row.size()), room = std::min(n, count - n);
  std::array<double, 5> values{};
  for (std::size_t k = 0; k < values.size(); ++k) {
    const int m = static_cast<int>(k) - 2;
    const int index = std::clamp(speed > 0 ? n - 1 + m : n - m, 0, count - 1);
    values[k] = row[static_cast<std::size_t>(index)];
  }
  if (room < 2 && scheme.kind != upwind) return reconstructed(centred, 2, values);
  const int most = scheme.kind == centred ? 4 : std::max(2 * room - 1, 1);
  return reconstructed(scheme.kind, std::min(scheme.order, most), values);
}

const Values rough = {1, 3, 2, 5, 4, -2, 0, 7, 6, 6.5, -3};

template <int D, class T = double, class Scheme>
Values fluxes_along(const Scheme& scheme, const Values& row, double speed) {
  // The last face lies past the last cell, so a flux there takes one more cell of halo.
  const auto grid = row_along<T>(D, static_cast<int>(row.size()), 4);
  const auto velocity =
      tie(make_field(grid.at(loc::fcc), speed), make_field(grid.at(loc::cfc), speed),
          make_field(grid.at(loc::ccf), speed));
  return scalars(
      evaluate(closure_flux<D>(advective_fluxes(scheme, velocity), make_field(grid, listed(row)))));
}

TEST(CellAdvection, WenoHasItsReferenceValues) {
  EXPECT_NEAR(fluxes_along<dir::z>(Weno<5>{}, {1, 2, 4, 8, 16, 0}, 1)[3], 5.528446273536, 1e-12);
  EXPECT_NEAR(fluxes_along<dir::z>(Weno<5>{}, {0, 4, 5, 2, 3, 1}, -1)[3], -2.715001745977, 1e-12);
  const auto in_float = [](const Values& row) {
    return fluxes_along<dir::z, float>(Weno<5>{}, row, 1)[3];
  };
  EXPECT_NEAR(in_float({1, 2, 4, 8, 16, 0}), 5.528446273536, 1e-6);
  // At a step, only the candidate that is level counts.
  EXPECT_NEAR(in_float({1, 1, 1, 1e6, 1e6, 1e6}), 1, 1e-6);
  EXPECT_ERROR(AnyAdvection(weno, 4), "no order 4");
}

template <int D, class Scheme>
void check_fluxes(const Scheme& scheme) {
  const AnyAdvection any(scheme.kind, scheme.order);
  for (const double speed : {2, -3}) {
    Values expected;
    for (int n = 0; n <= 11; ++n) expected.push_back(speed * carried(any, rough, n, speed));
    EXPECT_LE(relative_error(fluxes_along<D>(scheme, rough, speed), expected), 1e-14)
        << name_of(any) << " along " << D;
  }
}

TEST(CellAdvection, OrdersFallTowardWalls) {
  for (const AnyAdvection& scheme : all_schemes()) {
    check_fluxes<dir::x>(scheme);
    check_fluxes<dir::y>(scheme);
    check_fluxes<dir::z>(scheme);
  }
  check_fluxes<dir::z>(Centred<4>{});
  check_fluxes<dir::z>(Upwind<1>{});
  check_fluxes<dir::z>(Weno<3>{});
}

Velocity momentum_rate(const AnyAdvection& scheme, const Velocity& carrier, const Velocity& carried,
                       const ImmersedBoundary<double>& solid) {
  const Velocity rate = flow(solid.space(), 0, 0, 0);
  assign(rate, momentum_advection(scheme, carrier, carried, solid));
  return rate;
}

TEST(CellAdvection, MomentumIsCarriedByTheCentredVelocityOfOneOrderLess) {
  Values u = rough;
  u.front() = u.back() = 0;
  const Cells grid = row_along(dir::x, 10);
  const Velocity velocity = make_velocity(grid);
  fill(get<0>(velocity), listed(u));
  for (const AnyAdvection& scheme : all_schemes()) {
    const auto flux = [&](int n) {
      const int room = std::min(n, 11 - n);
      const bool is_wide = scheme.order == 4 || (scheme.order == 5 && room >= 3);
      const double speed = carried({centred, is_wide ? 4 : 2}, u, n, 1);
      return speed * carried(scheme, u, n, speed);
    };
    const Values found =
        scalars(get<0>(momentum_rate(scheme, velocity, velocity, ImmersedBoundary<double>(grid))));
    for (int n = 1; n < 10; ++n) {
      EXPECT_NEAR(found[static_cast<std::size_t>(n)], flux(n) - flux(n + 1), 1e-13)
          << name_of(scheme) << " at " << n;
    }
  }
}

// The errors are at z = 1/2, for exp(z) in a uniform flow.
TEST(CellAdvection, HasItsDesignOrders) {
  for (const AnyAdvection& scheme : all_schemes()) {
    const auto errors = [&](int cells) {
      const Cells grid(GridAxis::flat(), GridAxis::flat(), GridAxis::bounded(0, 1, cells));
      const auto profile = [](const XYZPoint<double>& p) { return std::exp(p.z); };
      const ImmersedBoundary<double> none(grid);
      const Velocity carrier = flow(grid, 0, 0, 1), sheared = make_velocity(grid);
      fill(get<0>(sheared), profile);
      const auto error = [&](const Values& rate) { return rate[rate.size() / 2] + std::exp(0.5); };
      return std::array{error(scalars(evaluate(
                            tracer_advection(scheme, carrier, make_field(grid, profile), none)))),
                        error(scalars(get<0>(momentum_rate(scheme, carrier, sheared, none))))};
    };
    const auto coarse = errors(21), fine = errors(63);
    for (const std::size_t k : {0U, 1U})
      EXPECT_NEAR(std::log(coarse[k] / fine[k]) / std::log(3), scheme.order, 0.1)
          << name_of(scheme);
  }
}

TEST(CellAdvection, ASolidActsAsAWall) {
  const Cells grid = row_along(dir::z, 14);
  Values row = {99, 99, 99};
  row.insert(row.end(), rough.begin(), rough.end());
  const auto solid = solid_below(grid, everywhere(3));
  for (const AnyAdvection& scheme : all_schemes()) {
    const auto flux = [&](int n) { return n == 0 ? 0 : 2 * carried(scheme, rough, n, 2); };
    Values expected(3);
    for (int n = 0; n < 11; ++n) expected.push_back(flux(n) - flux(n + 1));
    const auto rate =
        tracer_advection(scheme, flow(grid, 0, 0, 2), make_field(grid, listed(row)), solid);
    EXPECT_LE(relative_error(scalars(evaluate(rate)), expected), 1e-14) << name_of(scheme);
  }
}

TEST(CellAdvection, CentredKeepsEnergyAndVarianceAndUpwindTakesThem) {
  const Cells grid = uneven(true);
  const auto block = solid_where(grid, [](auto p) { return p.x < 0.4 && p.z < 0.4; });
  for (const auto& solid : {ImmersedBoundary<double>(grid), block}) {
    const Velocity velocity = eddying(grid, solid.exists() ? 0.6 : -1);
    const Scalars c = make_field(grid, scramble(4));
    const auto rates = [&](const AnyAdvection& scheme) {
      const Scalars rate = evaluate(tracer_advection(scheme, velocity, c, solid));
      EXPECT_LE(imbalance(rate), 1e-15);
      const Velocity acceleration = momentum_rate(scheme, velocity, velocity, solid);
      return std::array{materialize(variance_tendency(c, rate)),
                        materialize(kinetic_energy_tendency(velocity, acceleration))};
    };
    for (const Scalars& rate : rates({centred, 2})) EXPECT_LE(imbalance(rate), 1e-15);
    for (const Scalars& rate : rates({weno, 5})) EXPECT_LT(sum(rate), -0.01 * norm_l1(rate));
  }
}

TEST(Immersed, MixingLeavesTheSolidAloneAndConserves) {
  const Cells grid = uneven(true);
  const auto solid = solid_where(grid, [](auto p) { return scramble(5)(p) > 0.5; });
  const auto closure =
      immersed(solid, tuple_of(scalar_diffusivity(1), biharmonic_diffusivity(0.01)));
  const Scalars c = make_field(grid, scramble(4)), fluid = materialize(solid.fluid());
  const Scalars rate = evaluate(tracer_tendency(closure, c));
  EXPECT_LE(imbalance(rate), 1e-15);
  EXPECT_EQ(scalars(materialize(rate * fluid)), scalars(rate));
  solid.clear(c);
  EXPECT_EQ(scalars(evaluate(tracer_tendency(closure, c))), scalars(rate));
}

TEST(Seawater, Teos10HasThePublishedValues) {
  // Temperature, salinity, z, density, its part that is not of depth alone, and its two slopes.
  const double table[][7] = {
      {10, 30, -1000, 1027.45140117, 1022.85377082, 0.179646281, 0.765555371},
      {20, 35, 0, 1024.63954950, 1024.63954950, 0.263307049, 0.750492152},
      {2, 34.7, -4000, 1045.60354608, 1027.82288982, 0.186046973, 0.763905357}};
  for (const double(&row)[7] : table) {
    const double t = row[0], s = row[1], z = row[2];
    EXPECT_NEAR(Teos10::density(t, s, z), row[3], 1e-8);
    EXPECT_NEAR(Teos10::thermal_sensitivity(t, s, z), row[5], 1e-9);
    EXPECT_NEAR(Teos10::haline_sensitivity(t, s, z), row[6], 1e-9);

    // The height z is a centre of three cells, and a face of two.
    const auto water = [&](int cells) {
      const Cells grid(GridAxis::flat(), GridAxis::flat(), GridAxis::bounded(z - 3, z + 3, cells));
      return std::array{make_field(grid, [&](auto p) { return t + 0.5 * (p.z - z); }),
                        make_field(grid, [&](auto p) { return s - 0.25 * (p.z - z); })};
    };
    const auto three = water(3), two = water(2);
    EXPECT_NEAR(scalars(evaluate(Teos10{}.buoyancy(three[0], three[1]), 1e6))[1],
                -9.80665 * (row[4] - 1020) / 1020, 1e-10);
    EXPECT_NEAR(scalars(evaluate(Teos10{}.stratification(two[0], two[1]), 1e6))[1],
                9.80665 * (0.5 * row[5] + 0.25 * row[6]) / 1020, 1e-11);
  }
}

TEST(Seawater, TheLinearEquationFollowsItsFormula) {
  const Cells grid = line_along(dir::z);
  const Scalars t = make_field(grid, [](auto p) { return 4 * p.z; }),
                s = make_field(grid, [](auto p) { return 1 + 2 * p.z; });
  const LinearSeawater water{10, 0.2, 0.1};
  EXPECT_TRUE(holds(water.buoyancy(t, s), {2, 11, 29}));
  EXPECT_TRUE(holds(water.stratification(t, s), {0, 6, 6, 0}));
}

TEST(BodyForces, CoriolisTurnsToTheRightAndDoesNoWork) {
  const Cells even = cube(6);
  const auto turning = [](const Velocity& velocity, const Cells& grid) {
    const Velocity rate = flow(grid, 0, 0, 0);
    assign(tie(get<0>(rate), get<1>(rate)),
           coriolis_acceleration(velocity, beta_plane(grid, 2, 3)));
    return rate;
  };
  const Velocity turned = turning(flow(even, 5, 7, 1), even);
  EXPECT_LE(inner_error(get<0>(turned), [](auto p) { return 7 * (2 + 3 * p.y); }), 1e-15);
  EXPECT_LE(inner_error(get<1>(turned), [](auto p) { return -5 * (2 + 3 * p.y); }), 1e-15);
  EXPECT_LE(error_against(evaluate(get<1>(coriolis_acceleration(flow(even, 5, 7, 1), 2))),
                          everywhere(-10)),
            1e-15);
  for (const Cells& grid : {uneven(true), uneven(false)}) {
    const Velocity velocity = stirred(grid);
    EXPECT_LE(imbalance(materialize(kinetic_energy_tendency(velocity, turning(velocity, grid)))),
              1e-15);
  }
}

// The cells have the sizes 1, 2 and 4.
TEST(BodyForces, DragActsOnTheBottomAndOnASolid) {
  const Cells grid = line_along(dir::z);
  const Velocity velocity = flow(grid, 3, -4, 0), rate = flow(grid, 1, 1, 1);
  const auto stress = quadratic_drag(velocity, 0.1);
  assign(rate, boundary_flux(velocity, bottom(SetFlux(stress))));
  EXPECT_TRUE(holds(get<0>(rate), {-1.5, 0, 0}));
  EXPECT_TRUE(holds(get<1>(rate), {2, 0, 0}));
  EXPECT_TRUE(holds(get<2>(rate), {0, 0, 0, 0}));
  const auto floor = on_solid(solid_below(grid, everywhere(1)), SetFlux(get<0>(stress)));
  EXPECT_TRUE(holds(boundary_flux(get<0>(velocity), floor), {0, -0.75, 0}));
  EXPECT_ERROR(quadratic_drag(velocity, -1), "quadratic_drag", "-1");
}

TEST(BodyForces, ASpongeRisesAsASquaredSine) {
  const Cells grid = row_along(dir::x, 5);
  EXPECT_TRUE(holds(sponge_layer<dir::x>(grid, 0.5, 3.5), {0, 0.25, 0.75, 1, 1}));
  const auto sponge = sponge_layer<dir::x>(grid, 3.5, 0.5);
  EXPECT_TRUE(holds(relaxation(make_field(grid, 5), 2 * sponge, 1), {-8, -6, -2, 0, 0}));
  EXPECT_ERROR(sponge_layer<dir::x>(grid, 1, 1), "thickness");
}

// The centres, which are also the values, are 0.5, 2 and 5.
TEST(Conditions, GivenFluxesFollowTheStateAndActOnEachSideOfASolid) {
  const Cells grid = line_along(dir::x);
  const Scalars c = make_field(grid, [](auto p) { return p.x; });
  const auto leak = boundary_flux(c, west(SetFlux(3)), east(SetFlux(c * c)));
  EXPECT_TRUE(holds(leak, {-3, 0, -6.25}));
  const auto solid = solid_where(grid, [](auto p) { return p.x == 2; });
  EXPECT_TRUE(holds(boundary_flux(c, on_solid(solid, SetFlux(8))), {-8, 0, -2}));
  EXPECT_TRUE(holds(boundary_flux(c, on_solid(solid, SetGradient(8), 3)), {-24, 0, -6}));
  EXPECT_TRUE(holds(boundary_flux(c, on_solid(solid, SetValue(1), 3)), {3, 0, -1.5}));
  c *= 2;
  EXPECT_TRUE(holds(leak, {-3, 0, -25}));
  EXPECT_ERROR(boundary_flux(c, top(SetFlux(1))), "z has no wall");
}

TEST(Conditions, OnesChosenAtRunTimeFollowTheirFactor) {
  const Cells grid = line_along(dir::z);
  double time = 1;
  const auto height = [](const XYZPoint<double>& p) { return 1 + p.z; };
  const Scalars c = make_field(grid, 0, "c");
  set_condition(c, {WallCondition::bottom, WallCondition::value, 3, height, [&] { return time; }});
  set_condition(c, {WallCondition::top, WallCondition::flux, 2, height, [&] { return time; }});
  for (const double now : {1, 5}) {
    time = now;
    EXPECT_TRUE(holds(ddz(c), {-6 * now, 0, 0, 0}));
    EXPECT_TRUE(holds(boundary_flux(c), {0, 0, -4 * now}));
  }
  const Scalars steady = make_field(grid, 0, "steady");
  set_condition(steady, {WallCondition::top, WallCondition::gradient, 2});
  EXPECT_TRUE(holds(ddz(steady), {0, 0, 0, 2}));
  EXPECT_ERROR(set_condition(c, {WallCondition::top, WallCondition::value}), "twice");
  EXPECT_ERROR(set_condition(c, {WallCondition::west, WallCondition::value}), "no wall");
}

// In a linear flow every mean over a cell is the value itself.
TEST(MinimumDissipation, OfALinearFlowOnCellsThatAreNotCubes) {
  const double sizes[] = {1, 2, 0.5}, slope[] = {1, -2, 17};
  const Cells grid(GridAxis::periodic(0, 5, 5), GridAxis::periodic(0, 10, 5),
                   GridAxis::periodic(0, 2.5, 5));
  const auto a = [&](int i, int j) { return sizes[j] / sizes[i] * linear_gradient[i][j]; };
  const auto g = [&](int j) { return 2 * sizes[j] * slope[j]; };
  double r = 0, t = 0, a_sqr = 0, g_sqr = 0, filter = 0;
  for (int i = 0; i < 3; ++i) {
    g_sqr += g(i) * g(i);
    filter += 1 / math::square(2 * sizes[i]);
    for (int j = 0; j < 3; ++j) {
      a_sqr += a(i, j) * a(i, j);
      t += a(i, j) * g(i) * g(j);
      for (int k = 0; k < 3; ++k) r += a(i, k) * a(j, k) * (a(i, j) + a(j, i)) / 2;
    }
  }
  const Scalars c = make_field(grid, [](auto p) { return p.x - 2 * p.y + 17 * p.z; });
  for (const double sign : {1, -1, 0}) {
    const Velocity velocity = linear_flow(grid, sign);
    const auto expected = [&](double ratio) {
      return everywhere(std::max(0.0, -0.25 * 3 / filter * sign * ratio));
    };
    EXPECT_LE(inner_error(amd_viscosity(velocity, 0.25), expected(r / a_sqr)), 1e-14);
    EXPECT_LE(inner_error(amd_diffusivity(velocity, c, 0.25), expected(t / g_sqr)), 1e-14);
  }
  EXPECT_ERROR(amd_viscosity(make_velocity(grid), -1), "C is -1");
}

TEST(MinimumDissipation, AsOneExpressionIsTheStoredForm) {
  const Cells grid = uneven(true);
  const Velocity velocity = stirred(grid);
  const Scalars a = make_field(grid, scramble(4)), b = make_field(grid, scramble(5));
  const auto stored = scalar_diffusivity(materialize(amd_diffusivity(velocity, b)));
  const auto lazy = anisotropic_minimum_dissipation(velocity, tie(a, b));
  EXPECT_LE(relative_error(evaluate(tracer_tendency<1>(lazy, b)),
                           materialize(tracer_tendency(stored, b))),
            1e-13);
}

}  // namespace
}  // namespace gnomon::test
