#include "support/fields.hpp"

namespace gnomon::test {
namespace {

double area_error(const AnySphere& sphere) {
  return sum(make_field(sphere, 1)) / (16 * math::pi) - 1;
}

TEST(SpectralSpace, TheBubbleCorrectionMakesTheAreaExact) {
  for (const ElementMap map : {ElementMap::normalized_bilinear, ElementMap::equiangular}) {
    for (const Quadrature& rule :
         {Quadrature::gauss_lobatto(2), Quadrature::gauss_lobatto(3), Quadrature::gauss_lobatto(4),
          Quadrature::gauss(1), Quadrature::gauss(3)}) {
      const CubedSphere mesh(2, 3, map);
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

TEST(SpectralSpace, TheAreaConvergesUnderBothMaps) {
  for (const ElementMap map : {ElementMap::normalized_bilinear, ElementMap::equiangular}) {
    EXPECT_NEAR(area_error(AnySphere(CubedSphere(2, 3, map), Quadrature::gauss_lobatto(12))), 0,
                1e-14);
  }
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
  EXPECT_NE(Sphere(CubedSphere(1, 2)), Sphere(CubedSphere(1, 2), Quadrature::gauss(4)));
  EXPECT_NE(Sphere(CubedSphere(1, 2)), Sphere(CubedSphere(1, 2), AreaCorrection::bubble));
}

TEST(SpectralSpace, RefusesWhatItCannotBuild) {
  EXPECT_ERROR(Sphere(CubedSphere(1, 2), Quadrature::gauss(5)), "Nq = 4", "5 nodes");
  EXPECT_ERROR(AnySphere(CubedSphere(1, 18000), Quadrature::gauss(32)), "needs", "TiB of memory");
}

}  // namespace
}  // namespace gnomon::test
