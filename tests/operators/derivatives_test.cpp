// The operators against calculus.
#include "support/fields.hpp"

namespace gnomon::test {
namespace {

// On the unit sphere, xyz is a harmonic of degree 3.
double harmonic(const LonLat<double>& point) {
  const auto [x, y, z] = unit_vector(point).components;
  return x * y * z;
}

UVVector<double> harmonic_slope(const LonLat<double>& point) {
  const auto [x, y, z] = unit_vector(point).components;
  return tangential(point, {{y * z, x * z, x * y}});
}

std::vector<double> errors_on_sphere(ElementMap map, int nq) {
  const AnySphere sphere(CubedSphere(1, 4, map), Quadrature::gauss_lobatto(nq));
  const auto f = make_field(sphere, harmonic), minus_twelve_f = materialize(-12 * f);
  const auto u = make_field(sphere, harmonic_slope);
  const auto turned = materialize(cross(u, WVector<double>{{1}}));
  const auto mixed = materialize(u + turned);
  const double terms = 1e4;
  // In the L2 norm: the largest error lies at a cube corner, where it swings in sign with Nq.
  const auto error = [](const auto& found, const auto& exact) {
    return norm_l2(found - exact) / norm_l2(exact);
  };
  return {error(evaluate(grad(f)), u),
          error(evaluate(div(u)), minus_twelve_f),
          error(evaluate(curl(as_vector<basis::W>(f))), turned),
          error(evaluate(-member<0>(curl(turned))), minus_twelve_f),
          error(assemble(laplacian(f), terms), minus_twelve_f),
          error(assemble(laplacian(mixed), 10 * terms), materialize(-12 * mixed))};
}

TEST(Derivatives, ConvergeSpectrallyOnTheSphere) {
  for (const ElementMap map : {ElementMap::normalized_bilinear, ElementMap::equiangular}) {
    std::vector<double> coarser = errors_on_sphere(map, 4);
    for (int nq = 6; nq <= 12; nq += 2) {
      const std::vector<double> finer = errors_on_sphere(map, nq);
      for (std::size_t k = 0; k < finer.size(); ++k) {
        EXPECT_LT(finer[k], coarser[k] / 10) << "operator " << k << ", Nq " << nq;
      }
      coarser = finer;
    }
    for (const double error : coarser) EXPECT_LT(error, 1e-7);
  }
}

TEST(Derivatives, TakeVectorsInAnyFrame) {
  const auto u = make_field(Sphere(CubedSphere(3, 2)), smooth_vector);
  const auto expected = evaluate(div(u));
  EXPECT_LT(relative_error(evaluate(div(evaluate(to_covariant(u)))), expected), 1e-13);
  EXPECT_LT(relative_error(evaluate(div(evaluate(to_contravariant(u)))), expected), 1e-13);
  EXPECT_LT(relative_error(evaluate(div(evaluate(to_cartesian(u)))), expected), 1e-13);
}

// Solid rotation accelerates towards its axis, which differentiating east and north would miss.
TEST(Derivatives, OfCartesianComponentsGiveTheCentripetalAcceleration) {
  const AnySphere sphere(CubedSphere(1, 4), Quadrature::gauss_lobatto(12));
  const auto u = make_field(sphere, [](auto p) {
    return UVVector<double>{{std::cos(math::radians(p.lat)), 0}};
  });
  const auto inward = [](auto p) {
    return XYZVector<double>{{-unit_vector(p)[0], -unit_vector(p)[1], 0}};
  };
  EXPECT_LT(error_against(evaluate(dot(u, grad(to_cartesian(u)))), inward), 1e-8);
  EXPECT_LT(error_against(evaluate(div(outer(u, to_cartesian(u)))), inward), 1e-8);
}

TEST(Derivatives, AreExactForPolynomialArraysOnARectangle) {
  const Plane plane(Rectangle(Interval(-1, 2, 2), Interval(0, 1, 3)), Quadrature::gauss(4));
  const auto q = make_field(plane, [](auto p) {
    return Array<double, 2>{{p.x * p.x * p.y, p.y * p.y * p.y}};
  });
  EXPECT_LT(error_against(evaluate(div(grad(q))),
                          [](auto p) {
                            return Array<double, 2>{{2 * p.y, 6 * p.y}};
                          }),
            1e-12);
}

TEST(Derivatives, OnALineAreAlongX) {
  const Line line(Interval::periodic(0, 2 * math::pi, 5), Quadrature::gauss_lobatto(13));
  const auto s = make_field(line, [](auto p) { return std::sin(p.x); });
  const auto c = make_field(line, [](auto p) { return std::cos(p.x); });
  EXPECT_LT(relative_error(evaluate(grad(s)), c), 1e-12);
  EXPECT_LT(relative_error(assemble(-laplacian(as_vector<basis::U>(s)), 1e5), s), 1e-11);
  // The curl of (0, v, w) is (0, -dw/dx, dv/dx).
  EXPECT_LT(relative_error(evaluate(curl(as_vector<basis::UVW>(c, s, c))),
                           materialize(as_vector<basis::UV>(s, c))),
            1e-12);
}

// The two-point form of Fisher and Carpenter (2013), summed directly.
TEST(SplitDivergence, IsTheSumOfTwoPointFluxes) {
  const AnySphere sphere(CubedSphere(1, 1), Quadrature::gauss_lobatto(5));
  const auto m = noise<UVVector<double>>(sphere, 1);
  const auto psi = noise<double>(sphere, 2);
  const auto flux = host_mirror(jacobian(sphere) * to_contravariant(m));
  const auto p = host_mirror(psi), expected = host_mirror(jacobian(sphere));
  const Quadrature::Matrix d = sphere.quadrature().differentiation();
  for (Index e = 0; e < 6; ++e) {
    for (int n = 0; n < 25; ++n) {
      const int i = n % 5, j = n / 5;
      double total = 0;
      for (int k = 0; k < 5; ++k) {
        if (k != i)
          total += d[i][k] * (flux(i, j, e)[0] + flux(k, j, e)[0]) * (p(i, j, e) + p(k, j, e));
        if (k != j)
          total += d[j][k] * (flux(i, j, e)[1] + flux(i, k, e)[1]) * (p(i, j, e) + p(i, k, e));
      }
      expected.set(i, j, e, total / (2 * expected(i, j, e)));
    }
  }
  const auto direct = similar(psi), found = evaluate(split_div(m, psi));
  expected.copy_to(direct);
  EXPECT_LT(relative_error(found, direct), 1e-14);
  EXPECT_NEAR(sum(found), 0, 1e-14);
}

}  // namespace
}  // namespace gnomon::test
