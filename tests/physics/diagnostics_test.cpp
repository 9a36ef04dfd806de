// Diagnostics of linear flows, for which the differences are exact.
#include "support/cells.hpp"
#include "support/tools.hpp"

namespace gnomon::test {
namespace {

class Diagnostics : public testing::Test {
 protected:
  // The gradient's rows are (1, 2, 3), (4, -3, 5) and (-1, 7, 2).
  Diagnostics() {
    fill(get<0>(m_velocity), u);
    fill(get<1>(m_velocity), v);
    fill(get<2>(m_velocity), w);
  }

  static double u(const XYZPoint<double>& p) { return p.x + 2 * p.y + 3 * p.z; }
  static double v(const XYZPoint<double>& p) { return 4 * p.x - 3 * p.y + 5 * p.z; }
  static double w(const XYZPoint<double>& p) { return -p.x + 7 * p.y + 2 * p.z; }
  static double b(const XYZPoint<double>& p) { return p.x - 2 * p.y + 17 * p.z; }

  template <class X, class F>
  static double error(const X& x, const F& exact) {
    const auto result = materialize(x);
    const Activity activity = activity_of([&] { assign(result, x); });
    EXPECT_EQ(activity.kernels.size(), 1U);
    return inner_error(x, exact);
  }

  const Cells m_grid = cube(8);
  const decltype(make_velocity(cube())) m_velocity = make_velocity(m_grid);
  const Field<double, Cells> m_b = make_field(m_grid, &b);
};

// S_ij S_ij = 14 + (36 + 4 + 144) / 2. The vorticity is (2, 4, 2), so Omega_ij Omega_ij = 12.
TEST_F(Diagnostics, OfTheGradient) {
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
TEST_F(Diagnostics, OfEnergy) {
  constexpr double excess = 1.0 / 256;
  EXPECT_LE(
      error(kinetic_energy(m_velocity),
            [](auto p) {
              return (math::square(u(p)) + math::square(v(p)) + math::square(w(p)) + 14 * excess) /
                     2;
            }),
      1e-14);
  EXPECT_LE(
      error(buoyancy_production(m_velocity, m_b), [](auto p) { return w(p) * b(p) + 34 * excess; }),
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

}  // namespace
}  // namespace gnomon::test
