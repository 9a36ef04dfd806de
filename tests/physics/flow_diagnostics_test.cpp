// Diagnostics of a flow: its gradient, budgets of energy, filters, sorted state and mixed layer.
#include <gnomon/physics/ocean.hpp>

#include "flows.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

constexpr double wavenumber = 2 * math::pi;

constexpr auto wave = [](const XYZPoint<double>& p) { return std::sin(wavenumber * p.x); };
double sloping(const XYZPoint<double>& p) { return p.x - 2 * p.y + 17 * p.z; }

/// The relative error at the middle of `cube(9)`.
template <class L>
double error_in_middle(const Field<double, RectilinearGrid<double, L>>& field, double expected) {
  return std::abs(host_mirror(field)(4, 4, 4) / expected - 1);
}

// A linear flow, for which the differences are exact.
class LinearFlow : public testing::Test {
 protected:
  // The gradient's rows are (1, 2, 3), (4, -3, 5) and (-1, 7, 2).
  LinearFlow() {
    fill(get<0>(m_velocity), u);
    fill(get<1>(m_velocity), v);
    fill(get<2>(m_velocity), w);
  }

  static double u(const XYZPoint<double>& p) { return p.x + 2 * p.y + 3 * p.z; }
  static double v(const XYZPoint<double>& p) { return 4 * p.x - 3 * p.y + 5 * p.z; }
  static double w(const XYZPoint<double>& p) { return -p.x + 7 * p.y + 2 * p.z; }

  template <class X, class F>
  static double error(const X& x, const F& exact) {
    const auto result = materialize(x);
    const Activity activity = activity_of([&] { assign(result, x); });
    EXPECT_EQ(activity.kernels.size(), 1U);
    return inner_error(x, exact);
  }

  const Cells m_grid = cube(8);
  const Velocity m_velocity = make_velocity(m_grid);
  const Scalars m_b = make_field(m_grid, &sloping);
};

// S_ij S_ij = 14 + (36 + 4 + 144) / 2. The vorticity is (2, 4, 2), so Omega_ij Omega_ij = 12.
TEST_F(LinearFlow, HasTheDiagnosticsOfItsGradient) {
  EXPECT_LE(error(strain_magnitude(m_velocity), everywhere(std::sqrt(106.0))), 1e-14);
  EXPECT_LE(error(vorticity_magnitude(m_velocity), everywhere(std::sqrt(12.0))), 1e-14);
  EXPECT_LE(error(q_criterion(m_velocity), everywhere(-47)), 1e-14);
  EXPECT_LE(error(kinetic_energy_dissipation(scalar_diffusivity(0.5), m_velocity), everywhere(106)),
            1e-14);
  const auto richardson = richardson_number(m_velocity, m_b);  // 0 / 0 on the walls
  EXPECT_LE(error(where(isnan(richardson), 0, richardson), everywhere(0.5)), 1e-14);
  EXPECT_LE(error(rossby_number(m_velocity, 8), everywhere(0.25)), 1e-14);
  EXPECT_LE(error(ertel_potential_vorticity(m_velocity, m_b, 8), everywhere(2 - 8 + 170)), 1e-14);
  const auto beta_plane = 1 + position<dir::y>(m_grid.at(loc::ffc));
  EXPECT_LE(error(rossby_number(m_velocity, beta_plane), [](auto p) { return 2 / (1 + p.y); }),
            1e-14);
}

// The mean over two faces of a product of linear functions exceeds its central value by the
// product of their slopes times h^2 / 4.
TEST_F(LinearFlow, HasTheDiagnosticsOfItsEnergy) {
  constexpr double excess = 1.0 / 256;
  EXPECT_LE(
      error(kinetic_energy(m_velocity),
            [](auto p) {
              return (math::square(u(p)) + math::square(v(p)) + math::square(w(p)) + 14 * excess) /
                     2;
            }),
      1e-14);
  EXPECT_LE(error(buoyancy_production(m_velocity, m_b),
                  [](auto p) { return w(p) * sloping(p) + 34 * excess; }),
            1e-14);

  // The mean flow is (3 z, 5 z, 2 z) plus the constants at x = 7/16 or 1/2, and y likewise.
  const auto mean = average<dir::x, dir::y>(m_velocity);
  EXPECT_LE(error(shear_production(m_velocity, mean),
                  [](const XYZPoint<double>& p) {
                    const double du = u(p) - u({0.4375, 0.5, p.z}),
                                 dv = v(p) - v({0.5, 0.4375, p.z}), dw = w(p) - w({0.5, 0.5, p.z});
                    return -dw * (3 * du + 5 * dv + 2 * dw);
                  }),
            1e-13);
}

TEST(Dissipation, OfAPlainShear) {
  const auto velocity = make_velocity(uneven<float>(true));
  fill(get<0>(velocity), [](auto p) { return 3 * p.z; });
  EXPECT_LE(
      inner_error(kinetic_energy_dissipation(scalar_diffusivity(0.5), velocity), everywhere(4.5)),
      64 * epsilon<float>);
}

TEST(EnergyBudgets, TransportsOnlyMoveEnergyAbout) {
  const Cells grid = uneven(true);
  const Velocity velocity = eddying(grid);
  const Scalars p = make_field(grid, scramble(4));
  EXPECT_LE(imbalance(evaluate(pressure_redistribution(velocity, p))), 1e-15);
  EXPECT_LE(imbalance(evaluate(viscous_transport(scalar_diffusivity(0.3), velocity))), 1e-15);
  const Cells even = cube(9);
  EXPECT_LE(error_in_middle(materialize(pressure_redistribution(flow(even, 1, 2, 3),
                                                                make_field(even, &sloping))),
                            -48),
            1e-14);
}

TEST(EnergyBudgets, AdvectionTradesPotentialForKineticEnergy) {
  const Cells grid = uneven(true);
  const Velocity velocity = eddying(grid);
  const Scalars b = make_field(grid, scramble(4));
  const Scalars production = materialize(buoyancy_production(velocity, b)),
                rate = materialize(tracer_advection(Centred<2>{}, velocity, b));
  EXPECT_NEAR(sum(materialize(potential_energy(rate))), -sum(production),
              1e-13 * norm_l1(production));
}

// A flow of 3 along x carries v = sin(k x). A centred difference has sin(k h) / h for k.
TEST(EnergyBudgets, OfTheTurbulentPart) {
  const Cells grid = cube(8);
  const auto carried = [](auto p) {
    return -3 * wave(p) * std::cos(wavenumber * p.x) * 8 * std::sin(wavenumber / 8);
  };
  const Velocity velocity = flow(grid, 3, wave, 0);
  const auto mean = average<dir::x, dir::y>(velocity);
  EXPECT_LE(inner_error(turbulent_kinetic_energy(velocity, mean),
                        [](auto p) { return wave(p) * wave(p) / 2; }),
            1e-15);
  EXPECT_LE(inner_error(mean_flow_transport(velocity, mean), carried), 1e-14);
  EXPECT_LE(inner_error(turbulent_transport(velocity, mean), everywhere(0)), 1e-14);
  // About a mean of 0, the eddies do that carrying.
  EXPECT_LE(inner_error(turbulent_transport(velocity, average<dir::x, dir::y>(flow(grid, 0, 0, 0))),
                        carried),
            1e-14);
}

TEST(EnergyBudgets, ProductionFromMeanGradients) {
  const Cells grid = cube(8);
  const Velocity velocity = flow(
      grid, 0, [](auto p) { return 7 * p.z + wave(p); }, [](auto p) { return 2 * wave(p); });
  const auto mean = lazy_average<dir::x, dir::y>(velocity);
  const auto squared_wave = [](double factor) {
    return [=](const XYZPoint<double>& p) { return factor * wave(p) * wave(p); };
  };
  EXPECT_LE(inner_error(shear_production<dir::z>(velocity, mean), squared_wave(-14)), 1e-14);
  EXPECT_LE(inner_error(shear_production<dir::x, dir::y>(velocity, mean), everywhere(0)), 1e-14);
  const Scalars c = make_field(grid, [](auto p) { return 5 * p.z + wave(p); });
  EXPECT_LE(inner_error(variance_production(velocity, mean, c, average<dir::x, dir::y>(c)),
                        squared_wave(-20)),
            1e-14);
}

// The vorticity is (2, 4, 2), and the horizontal velocity's shear is (3, 5).
TEST(FlowDiagnostics, OfALinearFlow) {
  const Cells grid = cube(9);
  const Velocity velocity = linear_flow(grid);
  const Scalars b = make_field(grid, &sloping);
  const auto strain = materialize(strain_rate(velocity));
  EXPECT_LE(error_in_middle(get<0>(strain), 1) + error_in_middle(get<1>(strain), -3) +
                error_in_middle(get<2>(strain), 2) + error_in_middle(get<3>(strain), 3) +
                error_in_middle(get<4>(strain), 1) + error_in_middle(get<5>(strain), 6),
            1e-13);
  EXPECT_LE(
      error_in_middle(materialize(directional_potential_vorticity(velocity, b, {0, 0.6, 0.8}, 8)),
                      (2.4 + 8) * (-1.2 + 13.6)),
      1e-14);
  EXPECT_LE(error_in_middle(materialize(thermal_wind_potential_vorticity(velocity, b, 8)),
                            10 * 17 - 8 * 34),
            1e-14);
}

// Upside down, each parcel belongs at 1 - z, and has (z - z*)^2 / 2 to give.
TEST(ReferenceState, TurnsAnUnstableFluidOver) {
  const Cells grid = cube(6);
  const Scalars b = make_field(grid, [](auto p) { return -p.z; });
  const auto state = reference_state(b);
  EXPECT_LE(error_against(state.height, [](auto p) { return 1 - p.z; }), 1e-14);
  EXPECT_LE(
      error_against(state.available_energy, [](auto p) { return math::square(2 * p.z - 1) / 2; }),
      1e-14);
  EXPECT_NEAR(sum(state.available_energy),
              sum(materialize(potential_energy(b) - potential_energy(b, state.height))), 1e-15);
  // The flux is 0.3 upward, and z* - z has the slope -2.
  EXPECT_LE(inner_error(available_energy_dissipation(scalar_diffusivity(0.3), b, state.height),
                        everywhere(0.6)),
            1e-14);
  fill(b, everywhere(NAN));
  EXPECT_ERROR(reference_state(b), "not finite");
}

TEST(ReferenceState, AStableFluidRestsWhereItIsOverAnyBottom) {
  const Cells grid = uneven(true);
  const auto bottom = [](auto p) { return p.x + p.y / 2; };
  const auto state = reference_state(make_field(grid, [](auto p) { return p.z * p.z; }),
                                     solid_below(grid, bottom));
  EXPECT_LE(error_against(state.height, [&](auto p) { return p.z > bottom(p) ? p.z : 0; }), 1e-14);
  EXPECT_LE(error_against(state.available_energy, everywhere(0)), 1e-13);
}

// Sorted, the buoyancy is 1 up to z = 4, 2 up to 6, and 3 up to 7.
TEST(ReferenceState, PlacesOtherParcelsBetweenItsLayers) {
  const Cells grid = line_along(dir::z);
  const Scalars b = make_field(grid, [](auto p) { return p.z < 1 ? 3 : (p.z < 3 ? 2 : 1); });
  const auto state = reference_state(b, ImmersedBoundary<double>(grid), make_field(grid, 1.5));
  EXPECT_TRUE(holds(state.height, {4, 4, 4}));
  EXPECT_TRUE(holds(state.available_energy, {1.75, 1, 0.5}));
}

TEST(SpatialFilter, DampsAWaveByItsTransferFunction) {
  const Cells grid(GridAxis::periodic(0, 1, 16), GridAxis::periodic(0, 1, 3),
                   GridAxis::periodic(0, 1, 19));
  const auto mode = [](auto p) { return std::sin(wavenumber * (p.x + p.y + p.z)); };
  const Scalars c = make_field(grid, mode);
  const auto error = [&](const SpatialFilter& filter, double gain) {
    return error_against(on_both_schedules([&] { return filter(c); }),
                         [&](auto p) { return gain * mode(p); });
  };
  const double in_x = std::cos(wavenumber / 16), in_z = std::cos(wavenumber / 19);
  EXPECT_EQ(error(SpatialFilter::box({0, 0, 0}), 1), 0);
  EXPECT_LE(error(SpatialFilter::box({3.0 / 16, 0, 0}), (1 + 2 * in_x) / 3), 1e-14);
  EXPECT_LE(error(SpatialFilter::box({2.0 / 16, 2.0 / 3, 3.0 / 19}),
                  (1 + in_x) / 2 * 0.25 * (1 + 2 * in_z) / 3),
            1e-14);
  // The tails that are cut off hold 6e-5 of the weight, along each of two directions.
  EXPECT_LE(error(SpatialFilter::gaussian({0.1, 0, 0.1}), std::exp(-math::square(wavenumber / 10))),
            3e-4);
  EXPECT_ERROR(SpatialFilter::box({1, -1, 0}), "a length is -1");
  EXPECT_ERROR(SpatialFilter::box({2, 0, 0})(c), "along x is 2");
}

// The cells end at 1, 3 and 7, and the box reaches 2 to each side of 0.5, 2 and 5.
TEST(SpatialFilter, WeighsCellsByTheirPartInTheBox) {
  const auto c = make_field(line_along<float>(dir::y), [](auto p) { return p.y; });
  EXPECT_TRUE(holds(SpatialFilter::box({0, 4, 0})(c), {3.5 / 2.5, 9.5 / 4, 5}));
}

TEST(SpatialFilter, FiltersTheConditionsToo) {
  const Cells grid = cube(8);
  const auto filter = SpatialFilter::box({0.25, 0, 0.5});
  const auto w = make_field(grid.at(loc::ccf), 0, "w", top(SetValue(wave)));
  const Scalars c = make_field(grid, 0, "c", top(SetFlux(wave)));
  const double expected = (1 + std::cos(wavenumber / 8)) / 2 * std::sin(wavenumber / 16);
  EXPECT_NEAR(host_mirror(filter(w))(0, 0, 8), expected, 1e-15);
  EXPECT_NEAR(host_mirror(materialize(boundary_flux(filter(c))))(0, 0, 7), -8 * expected, 1e-14);
}

// Over three cells of size h, two linear functions have the covariance 2 h^2 / 3 times the product
// of their gradients.
TEST(Subfilter, OfALinearFlow) {
  const Cells grid = cube(9);
  const Velocity velocity = linear_flow(grid);
  const auto filter = SpatialFilter::box({1.0 / 3, 1.0 / 3, 1.0 / 3});
  constexpr double spread = 2.0 / 243;
  const auto& g = linear_gradient;
  const auto tau = [&](int i, int j) {
    return spread * (g[i][0] * g[j][0] + g[i][1] * g[j][1] + g[i][2] * g[j][2]);
  };
  const auto flux = subfilter_flux(filter, velocity, make_field(grid, &sloping));
  EXPECT_LE(error_in_middle(get<0>(flux), 48 * spread) +
                error_in_middle(get<1>(flux), 95 * spread) +
                error_in_middle(get<2>(flux), 19 * spread),
            1e-12);
  EXPECT_LE(error_in_middle(get<5>(subfilter_stress(filter, velocity)), tau(1, 2)), 1e-12);
  EXPECT_LE(error_in_middle(subfilter_kinetic_energy(filter, velocity),
                            (tau(0, 0) + tau(1, 1) + tau(2, 2)) / 2),
            1e-12);
  double transfer = 0;
  for (int n = 0; n < 9; ++n) transfer -= tau(n / 3, n % 3) * g[n / 3][n % 3];
  EXPECT_LE(error_in_middle(cross_scale_flux(filter, velocity), transfer), 1e-12);
}

// The centres are at -7, -5, -3 and -1. In the three columns, b = z, z / 100 and z.
TEST(MixedLayer, EndsAtItsThresholdOrAtTheBottom) {
  const Cells grid(GridAxis::bounded(0, 3, 3), GridAxis::flat(), GridAxis::bounded(-8, 0, 4));
  const Scalars b = make_field(grid, [](auto p) { return p.x == 1.5 ? p.z / 100 : p.z; });
  const auto solid = solid_below(grid, [](auto p) { return p.x < 1 ? -9 : (p.x < 2 ? -4 : 1); });
  EXPECT_TRUE(holds(mixed_layer_depth(b, 2.5), {3.5, 8, 3.5}));
  EXPECT_TRUE(holds(mixed_layer_depth(b, 2.5, solid), {3.5, 4, 0}));
  EXPECT_TRUE(holds(bottom_cell_value(b), {-7, -0.07, -7}));
  EXPECT_TRUE(holds(bottom_cell_value(b, solid), {-7, -0.03, 0}));
  EXPECT_ERROR(mixed_layer_depth(b, 0), "the threshold is 0");
}

}  // namespace
}  // namespace gnomon::test
