// The areas, nodes and coordinates of spectral spaces, on every kind of sphere.
#include <gnomon/remap/remapper.hpp>

#include "support/fields.hpp"
#include "support/spheres.hpp"

namespace gnomon::test {
namespace {

double area_error(const AnySphere& sphere) {
  return sum(make_field(sphere, 1)) / (16 * math::pi) - 1;
}

// Of degree 3.
double harmonic(const LonLat<double>& point) {
  const auto [x, y, z] = unit_vector(point).components;
  return x * y * z;
}

TEST(SpectralSpace, TheBubbleCorrectionMakesTheAreaExact) {
  for (const CubedSphere& mesh : every_sphere(2, 3)) {
    for (const Quadrature& rule :
         {Quadrature::gauss_lobatto(2), Quadrature::gauss_lobatto(3), Quadrature::gauss_lobatto(4),
          Quadrature::gauss(1), Quadrature::gauss(3), Quadrature::uniform(3),
          Quadrature::closed_uniform(4)}) {
      EXPECT_GT(std::abs(area_error(AnySphere(mesh, rule))), 1e-8);
      EXPECT_NEAR(area_error(AnySphere(mesh, rule, AreaCorrection::bubble)), 0, 1e-15);
    }
  }
}

TEST(SpectralSpace, TheBubbleCorrectionLeavesSharedNodesAlone) {
  const CubedSphere mesh(2, 1);
  const auto plain = host_mirror(node_area(Sphere(mesh)));
  const auto corrected = host_mirror(node_area(Sphere(mesh, AreaCorrection::bubble)));
  double element_area = 0;
  for (int n = 0; n < 16; ++n) element_area += corrected(n % 4, n / 4, 2);
  EXPECT_NEAR(element_area, 16 * math::pi / 6, 1e-14);
  EXPECT_EQ(corrected(0, 1, 2), plain(0, 1, 2));
}

TEST(SpectralSpace, TheAreaConvergesUnderEveryMap) {
  for (const CubedSphere& mesh : every_sphere(2, 3)) {
    EXPECT_NEAR(area_error(AnySphere(mesh, Quadrature::gauss_lobatto(12))), 0, 1e-14);
  }
}

TEST(SpectralSpace, TheLaplacianConvergesSpectrallyUnderEveryMap) {
  for (const CubedSphere& mesh : every_sphere(2, 4)) {
    const auto error = [&](int nq) {
      const auto f = make_field(AnySphere(mesh, Quadrature::gauss_lobatto(nq)), harmonic);
      const auto found = similar(f);
      assign_dss(found, laplacian(f));
      return error_against(found, [](LonLat<double> p) { return -3 * harmonic(p); });
    };
    EXPECT_LT(error(8), error(4) / 100) << mesh;
    EXPECT_LT(error(12), 1e-7) << mesh;
  }
}

TEST(SpectralSpace, RemapsUnderEveryMap) {
  for (const Index size : {2, 3}) {
    for (const CubedSphere& mesh : every_sphere(2, size)) {
      const AnySphere fine(mesh, Quadrature::gauss_lobatto(12));
      const MapGrid grid = MapGrid::lon_lat(MapAxis::at(MapAxis::even(-180, 175, 71).edges),
                                            MapAxis::at(MapAxis::even(-90, 90, 36).edges));
      std::vector<double> exact(grid.size());
      for (std::size_t k = 0; k < exact.size(); ++k)
        exact[k] = harmonic({grid.point(k).x, grid.point(k).y});
      EXPECT_LT(relative_error(Remapper(fine, grid)(make_field(fine, harmonic))[0].values, exact),
                1e-6)
          << mesh;

      const AnySphere coarse(mesh,
                             size == 2 ? Quadrature::gauss_lobatto(3) : Quadrature::uniform(2),
                             AreaCorrection::bubble);
      const MapGrid cells = MapGrid::lon_lat(5, 3);
      const Remapper remap(coarse, cells, RemapMethod::conservative);
      const auto rough = noise<double>(coarse, 1);
      const std::vector<double> means = remap(rough)[0].values;
      double integral = 0;
      for (std::size_t k = 0; k < cells.size(); ++k) integral += 4 * cells.area(k) * means[k];
      EXPECT_NEAR(integral, sum(rough), 16 * math::pi * 100 * epsilon<double>) << mesh;
      EXPECT_LT(relative_error(remap(make_field(coarse, 1))[0].values, std::vector(15, 1.0)), 1e-9)
          << mesh;
    }
  }
}

double cubic(const XYPoint<double>& p) { return p.x * p.x * p.x + p.y; }

TEST(SpectralSpace, UniformNodesHoldAnElementsPolynomial) {
  const Rectangle mesh(Interval(0, 2, 2), Interval(0, 1, 1));
  const auto f = make_field(Plane(mesh, Quadrature::gauss_lobatto(4)), cubic);
  const Plane open(mesh, Quadrature::uniform(5)), closed(mesh, Quadrature::closed_uniform(5));
  for (const Plane& even : {open, closed}) {
    const auto g = evaluate(interpolate(f, even));
    EXPECT_LT(error_against(g, cubic), 1e-14);
    EXPECT_LT(error_against(evaluate(grad(g)),
                            [](XYPoint<double> p) {
                              return UVVector<double>{{3 * p.x * p.x, 1}};
                            }),
              1e-13);
    EXPECT_ERROR(weak_grad(g), "weak_grad", "uniform nodes", "strong derivative");
    EXPECT_ERROR(restrict_to(f, even), "uniform", "Use interpolate");
    EXPECT_ERROR(restrict_to(g, f.space()), "uniform", "Use interpolate");
  }
  // By Euler and Maclaurin, the errors are -h^2 / 24 and h^2 / 12 times the change in slope.
  EXPECT_NEAR(sum(make_field(open, cubic)), 5 - 12 * 0.04 / 24, 1e-14);
  EXPECT_NEAR(sum(make_field(closed, cubic)), 5 + 12 * 0.0625 / 12, 1e-14);
  EXPECT_ERROR(on_side(open, "west"), "5 uniform", "no nodes on the side");
}

TEST(SpectralSpace, OnlyClosedUniformNodesAreShared) {
  const auto joined = [](const Quadrature& rule) {
    const Field<double, Line> f(Line(Interval(0, 2, 2), rule), "f");
    AnyField(f).set_values({1, 2, 3, 5, 6, 7});
    dss(f);
    return scalars(f);
  };
  EXPECT_EQ(joined(Quadrature::closed_uniform(3)), (std::vector<double>{1, 2, 4, 4, 6, 7}));
  EXPECT_EQ(joined(Quadrature::uniform(3)), (std::vector<double>{1, 2, 3, 5, 6, 7}));
}

TEST(SpectralSpace, TheCoordinatesOfALargeMeshAreThoseOfItsNodes) {
  const Sphere sphere(CubedSphere(1, 39));
  const auto points = host_mirror(coordinates(sphere));
  for (Index element = 0; element < sphere.element_count(); ++element) {
    ASSERT_NEAR(points(1, 2, element).lon, sphere.point(1, 2, element).lon, 1e-11) << element;
    ASSERT_NEAR(points(1, 2, element).lat, sphere.point(1, 2, element).lat, 1e-11) << element;
  }
}

TEST(SpectralSpace, EveryElementAtAPoleTakesLongitudeZero) {
  const Sphere sphere(CubedSphere(1, 2));
  const auto points = host_mirror(coordinates(sphere));
  int at_a_pole = 0;
  for (Index element = 0; element < sphere.element_count(); ++element) {
    for (int n = 0; n < 16; ++n) {
      const LonLat<double> point = points(n % 4, n / 4, element);
      if (std::abs(point.lat) < 89) continue;
      ++at_a_pole;
      EXPECT_EQ(std::abs(point.lat), 90);
      EXPECT_EQ(point.lon, 0);
    }
  }
  EXPECT_EQ(at_a_pole, 8);
}

TEST(SpectralSpace, EqualRecipesAreOneSpace) {
  EXPECT_EQ(Sphere(CubedSphere(1, 2)), Sphere(CubedSphere(1, 2)));
  EXPECT_NE(Sphere(CubedSphere(1, 2)), Sphere(CubedSphere(2, 2)));
  EXPECT_NE(Sphere(CubedSphere(1, 3)), Sphere(CubedSphere(1, 3, PanelMap::conformal)));
  EXPECT_NE(Sphere(CubedSphere(1, 2)), Sphere(CubedSphere(1, 2), Quadrature::gauss(4)));
  EXPECT_NE(Sphere(CubedSphere(1, 2)), Sphere(CubedSphere(1, 2), AreaCorrection::bubble));
}

TEST(SpectralSpace, RefusesWhatItCannotBuild) {
  EXPECT_ERROR(Sphere(CubedSphere(1, 2), Quadrature::gauss(5)), "Nq = 4", "5 nodes");
  EXPECT_ERROR(AnySphere(CubedSphere(1, 18000), Quadrature::gauss(32)), "needs", "TiB of memory");
}

}  // namespace
}  // namespace gnomon::test
