#include <gnomon/mesh/mesh.hpp>
#include <set>

#include "support/errors.hpp"

namespace gnomon::test {
namespace {

XYZVector<double> on_face(const CubedSphere& mesh, Index element, int face, double along) {
  const double across = face % 2 == 0 ? -1 : 1;
  return local_axes(face < 2 ? point_in(mesh, element, across, along)
                             : point_in(mesh, element, along, across))[2];
}

TEST(CubedSphere, NeighboursMeetAlongTheirFacesAndTheCurveIsClosed) {
  for (const ElementMap map : {ElementMap::normalized_bilinear, ElementMap::equiangular}) {
    for (const Index size : {1, 2, 3, 4, 5, 6, 7, 10, 13, 24}) {
      const CubedSphere mesh(1, size, map);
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
            << size << " " << element;
      }
    }
  }
}

TEST(CubedSphere, OnlyTheExactMapIsEquiangularInsideAnElement) {
  EXPECT_NEAR(point_in(CubedSphere(1, 1, ElementMap::equiangular), 0, 0.5, 0).lon, 22.5, 1e-13);
  EXPECT_NEAR(point_in(CubedSphere(1, 1), 0, 0.5, 0).lon, math::degrees(std::atan(0.5)), 1e-13);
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
  EXPECT_ERROR(point_in(CubedSphere(1, 1), 6, 0, 0), "no element 6");
}

}  // namespace
}  // namespace gnomon::test
