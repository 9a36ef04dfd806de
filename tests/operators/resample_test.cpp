// Interpolation and restriction between two quadratures on one mesh.
#include "support/fields.hpp"

namespace gnomon::test {
namespace {

double cubic(const XYPoint<double>& p) { return p.x * p.x * p.x * p.y - 2 * p.y * p.y + p.x; }

const Rectangle box(Interval(-1, 2, 3), Interval(0, 1, 2));

TEST(Interpolate, IsExactForPolynomialsBetweenAnyNodeCounts) {
  for (const int from : {4, 5, 9}) {
    const auto f = make_field(Plane(box, Quadrature::gauss_lobatto(from)), cubic);
    for (const int to : {1, 2, 4, 7, 16}) {
      EXPECT_LT(error_against(evaluate(interpolate(f, Plane(box, Quadrature::gauss(to)))), cubic),
                1e-14);
    }
  }
  const auto g = make_field(Line(box.x(), Quadrature::gauss(3)), [](auto p) { return p.x * p.x; });
  EXPECT_LT(error_against(evaluate(interpolate(g, Line(box.x(), Quadrature::gauss_lobatto(6)))),
                          [](auto p) { return p.x * p.x; }),
            1e-14);
}

TEST(Interpolate, ReachesAndLeavesTheTunedElement) {
  using Tuned = SpectralSpace<float, 4, Rectangle>;
  const Tuned lobatto(box), gauss(box, Quadrature::gauss(4));
  const SpectralSpace<float, 6, Rectangle> fine(box);
  const auto f = make_field(lobatto, cubic);
  EXPECT_LT(error_against(evaluate(interpolate(interpolate(interpolate(f, gauss), fine), lobatto)),
                          cubic),
            1e-6);
}

TEST(Interpolate, CarriesVectorsAcrossThePoles) {
  const CubedSphere mesh(1, 4);
  const auto u = make_field(AnySphere(mesh, Quadrature::gauss_lobatto(10)), smooth_vector);
  EXPECT_LT(
      error_against(evaluate(interpolate(u, AnySphere(mesh, Quadrature::gauss(7)))), smooth_vector),
      1e-8);
}

TEST(Restrict, IsTheAdjointOfInterpolation) {
  const CubedSphere mesh(1, 2);
  const AnySphere coarse(mesh, Quadrature::gauss_lobatto(4)), fine(mesh, Quadrature::gauss(7));
  const auto a = noise<UVVector<double>>(coarse, 1), b = noise<UVVector<double>>(fine, 2);
  EXPECT_NEAR(sum(dot(evaluate(restrict_to(b, coarse)), a)),
              sum(dot(b, evaluate(interpolate(a, fine)))), 1e-14);
  const auto f = noise<double>(fine, 3);
  EXPECT_NEAR(sum(evaluate(restrict_to(f, coarse))), sum(f), 1e-14);
}

TEST(Restrict, OverIntegratesANonlinearFluxInOneKernel) {
  const Plane coarse(box, Quadrature::gauss_lobatto(4)), fine(box, Quadrature::gauss_lobatto(7));
  const auto f = noise<double>(coarse, 1);
  const auto fused = evaluate(
      f + restrict_to(weak_div(interpolate(f, fine) * interpolate(grad(f), fine)), coarse));
  const auto f_fine = materialize(interpolate(f, fine));
  const auto divergence = materialize(weak_div(f_fine * grad(f_fine)));
  EXPECT_LT(relative_error(fused, materialize(f + restrict_to(divergence, coarse))), 1e-13);
}

TEST(Interpolate, RefusesAnotherMesh) {
  const auto f = make_field(Plane(box, Quadrature::gauss(2)), 1, "f");
  const Plane other(Rectangle(box.y(), box.x()), Quadrature::gauss(2));
  EXPECT_ERROR(interpolate(f, other), "interpolate: \"f\"", "same mesh");
}

}  // namespace
}  // namespace gnomon::test
