// The elements of each mesh: their places, their neighbours and their order.
#include <gnomon/mesh/mesh.hpp>
#include <set>

#include "mesh/elements.hpp"
#include "support/errors.hpp"
#include "support/spheres.hpp"

namespace gnomon::test {
namespace {

XYZVector<double> on_face(const CubedSphere& mesh, Index element, int face, double along) {
  const double across = face % 2 == 0 ? -1 : 1;
  return local_axes(face < 2 ? point_in(mesh, element, across, along)
                             : point_in(mesh, element, along, across))[2];
}

TEST(CubedSphere, NeighboursMeetAlongTheirFacesAndTheCurveIsClosed) {
  for (const Index size : {1, 2, 3, 4, 5, 6, 7, 10, 13, 24}) {
    for (const CubedSphere& mesh : every_sphere(1, size)) {
      for (Index element = 0; element < mesh.element_count(); ++element) {
        std::set<Index> touching;
        for (int face = 0; face < 4; ++face) {
          const auto next =
              detail::neighbours(mesh, element)[face].value_or(detail::Neighbour{-1, 0, false});
          touching.insert(next.element);
          ASSERT_LT(norm(on_face(mesh, element, face, 0.3) -
                         on_face(mesh, next.element, next.face, next.reversed ? -0.3 : 0.3)),
                    1e-14);
        }
        ASSERT_EQ(touching.count((element + 1) % mesh.element_count()), 1)
            << mesh << ", element " << element;
      }
    }
  }
}

TEST(CubedSphere, OnlyTheExactMapIsEquiangularInsideAnElement) {
  EXPECT_NEAR(point_in(CubedSphere(1, 1, ElementMap::equiangular), 0, 0.5, 0).lon, 22.5, 1e-13);
  EXPECT_NEAR(point_in(CubedSphere(1, 1), 0, 0.5, 0).lon, math::degrees(std::atan(0.5)), 1e-13);
}

TEST(CubedSphere, EquidistantCornersAreEvenOnTheCube) {
  const auto on_cube = [](const CubedSphere& mesh, double xi, double eta) {
    const auto p =
        local_axes(point_in(mesh, detail::element_with_row_major_number(mesh, 7), xi, eta))[2];
    return XYPoint<double>{p[1] / p[0], p[2] / p[0]};
  };
  EXPECT_LT(norm(on_cube({1, 4, PanelMap::equidistant}, -1, -1) - XYPoint<double>{0.5, -0.5}),
            1e-15);
  EXPECT_LT(norm(on_cube({1, 4, ElementMap::equidistant}, 0.2, 0) - XYPoint<double>{0.8, -0.25}),
            1e-15);
}

// Table B1 of Rancic, Purser and Mesinger (1996), along an edge of the cube. Its second entry is
// -7/40 of the square of its first to 4e-12, which is as far as it can be trusted.
TEST(CubedSphere, ConformalCornersAreThePublishedOnes) {
  const double series[] = {1.47713062600964,  -0.38183510510174, -0.05573058001191,
                           -0.00895883606818, -0.00791315785221, -0.00486625437708,
                           -0.00329251751279, -0.00235481488325, -0.00175870527475};
  const CubedSphere mesh(1, 16, PanelMap::conformal);
  const auto corner = [&](Index k) {
    return local_axes(point_in(mesh, detail::element_with_row_major_number(mesh, k), -1, -1))[2];
  };
  for (Index k = 1; k <= 8; ++k) {
    double expected = 0;
    for (int n = 0; n < 9; ++n) expected += series[n] * std::pow(k / 16.0, 4 * (n + 1));
    const double w = std::sqrt(2.0) * norm(corner(k) - corner(0)) / norm(corner(k) + corner(0));
    EXPECT_NEAR(w * w * w / expected, 1, 1e-11) << k;
  }
}

// Some of these elements lie across a panel's mirror lines. The nearest is 250 from a corner, so it
// may differ from a square by about 1 / 250^2.
TEST(CubedSphere, SmallConformalElementsAreSquares) {
  const Index stride = 501, size = 21 * stride;
  const CubedSphere mesh(1, size, PanelMap::conformal);
  for (Index y = stride / 2; y < size; y += stride) {
    for (Index x = stride / 2; x < size; x += stride) {
      double a[4];
      detail::map_tangents(mesh, detail::element_with_row_major_number(mesh, y * size + x), {0}, a);
      ASSERT_LT(std::hypot(a[0] - a[3], a[1] + a[2]) / std::hypot(a[0], a[1]), 1.6e-5)
          << x << ", " << y;
    }
  }
}

TEST(CubedSphere, FindsTheElementOfAPointCloseToItsEdges) {
  for (const Index size : {1, 2, 3, 8, 17000}) {
    for (const CubedSphere& mesh : every_sphere(1, size)) {
      const Index rows[] = {0, 1 % size, size / 3, size / 2, size - 1};
      for (Index k = 0; k < 6 * 25 * 9; ++k) {
        const Index element = detail::element_with_row_major_number(
            mesh, (k / 225 * size + rows[k / 45 % 5]) * size + rows[k / 9 % 5]);
        const double xi = 0.99999 * (k % 3 - 1), eta = 0.99999 * (k / 3 % 3 - 1);
        const auto direction = local_axes(point_in(mesh, element, xi, eta))[2];
        ASSERT_EQ(detail::SphereElement::containing(mesh, direction), element) << mesh;
        const auto found = detail::SphereElement(mesh, element).reference_point(direction);
        ASSERT_LT(std::hypot(found[0] - xi, found[1] - eta), 1e-8) << mesh;
      }
    }
  }
}

TEST(CubedSphere, AnswersForAHugeMeshWithoutBuildingIt) {
  const CubedSphere mesh(1, 18000);
  const Index element = mesh.element_count() - 12345;
  const auto next = detail::neighbours(mesh, element)[1].value_or(detail::Neighbour{-1, 0, false});
  EXPECT_LT(norm(on_face(mesh, element, 1, 0) - on_face(mesh, next.element, next.face, 0)), 1e-14);
}

TEST(Rectangle, TheCurveVisitsEveryCellOnceInSmallSteps) {
  for (Index nx = 1; nx <= 18; ++nx) {
    for (Index ny = 1; ny <= 18; ++ny) {
      const Rectangle mesh(Interval(0, 2.0 * nx, nx), Interval(0, 2.0 * ny, ny));
      std::set<std::pair<long, long>> cells;
      int corner_steps = 0;
      for (Index element = 0; element < nx * ny; ++element) {
        const XYPoint<double> centre = point_in(mesh, element, 0, 0);
        cells.insert({std::lround(centre.x), std::lround(centre.y)});
        const double step = norm(centre - point_in(mesh, std::max<Index>(element - 1, 0), 0, 0));
        ASSERT_LT(step, 2.9) << nx << " x " << ny;
        corner_steps += step > 2.1 ? 1 : 0;
        if (const auto east = detail::neighbours(mesh, element)[1]) {
          ASSERT_LT(norm(point_in(mesh, east->element, -2, 0) - centre), 1e-13);
        }
      }
      EXPECT_EQ(cells.size(), nx * ny);
      EXPECT_LE(corner_steps, 1);
    }
  }
}

TEST(Mesh, BadSizesAreRefused) {
  EXPECT_ERROR(Interval(1, 1, 4), "finite and rising");
  EXPECT_ERROR(Interval(0, std::nan(""), 4), "finite and rising");
  EXPECT_ERROR(Interval(0, 1, 0), "element count", "not 0");
  EXPECT_ERROR(Rectangle(Interval(0, 1, 2), Interval(0, 1, 2, "west")), "two sides", "\"west\"");
  EXPECT_ERROR(Rectangle(Interval(0, 1, 1 << 20), Interval(0, 1, 1 << 20)), "limit");
  EXPECT_ERROR(CubedSphere(-1, 4), "radius", "-1");
  EXPECT_ERROR(CubedSphere(1, 0), "panel size", "not 0");
  EXPECT_ERROR(CubedSphere(1, 2, PanelMap::conformal, ElementMap::equiangular), "conformal panels",
               "normalized_bilinear");
  EXPECT_ERROR(CubedSphere(1, 2, PanelMap::equiangular, ElementMap::equidistant),
               "equidistant element map");
  EXPECT_ERROR(PointCloud(0, {{0, 0}}), "PointCloud", "radius");
  EXPECT_ERROR(PointCloud(1, {}), "places, not 0");
  EXPECT_ERROR(PointCloud(1, {{0, 0}, {36, -97}}), "place 1", "latitude -97");
  EXPECT_ERROR(PointCloud(1, {{std::nan(""), 0}}), "finite longitude");
  EXPECT_ERROR(point_in(CubedSphere(1, 1), 6, 0, 0), "no element 6");
}

}  // namespace
}  // namespace gnomon::test
