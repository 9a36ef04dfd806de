// One space under several types.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

using Meshless = SpectralSpace<double, dynamic, NoMesh>;
using Surface = SpectralSpace<double, dynamic, AnySurface>;

Field<double, Plane> hills(const Plane& plane) {
  return make_field(plane, [](XYPoint<double> p) {
    return 1 + 0.2 * std::sin(math::pi * p.x) * std::cos(2 * math::pi * p.y / 3);
  });
}

// Sloped ground is held to mathematics and to ClimaCore elsewhere.
TEST(SpaceCast, GalChenGroundGivesWhatSlopedGroundDoes) {
  const Plane plane = periodic_plane(2, 3, 2, 3);
  const HillyBox box(plane, Levels(0.5, 3, 19, Stretching::tanh(0.05)),
                     linear_terrain(hills(plane)));
  const auto f = noise<double>(box, 1);
  const auto u = noise<UVWVector<double>>(box, 2);
  const auto results = [](const auto& x, const auto& v) {
    return std::vector{values_of(grad(x)),
                       values_of(weak_div(v)),
                       values_of(weak_curl(v)),
                       values_of(grad_c2f(x, bottom(SetValue(1)), top(SetValue(2)))),
                       values_of(div_c2f(v, closed_bottom, closed_top)),
                       Values{sum(x)}};
  };
  using Fast = ExtrudedSpace<Surface, GalChen>;
  const auto expected = results(f, u), found = results(space_cast<Fast>(f), space_cast<Fast>(u));
  for (std::size_t k = 0; k < found.size(); ++k)
    EXPECT_LT(relative_error(found[k], expected[k]), 1e-14) << k;
}

TEST(SpaceCast, ColumnsWithoutAMeshKeepTheirPlacesAreasAndMemory) {
  const Line line(Interval::periodic(1, 4, 5), Quadrature::gauss_lobatto(3));
  const auto x = make_field(line, [](XPoint<double> p) { return p.x; });
  const auto columns = space_cast<Meshless>(x);
  EXPECT_NEAR(sum(columns), 7.5, 1e-14);
  EXPECT_EQ(scalars(make_field(columns.space(), [](XYPoint<double> p) { return p.x + p.y; })),
            scalars(x));
  EXPECT_EQ(values_of(member<0>(coordinates(columns.space()))), scalars(x));
  EXPECT_EQ(max(abs(member<1>(coordinates(columns.space())))), 0);
  EXPECT_EQ(locate_max(columns).point.x, 4);
  assign(columns, 2);
  EXPECT_EQ(min(x), 2);

  const auto wave = make_field(Sphere(CubedSphere(2, 3)), smooth_scalar);
  EXPECT_NEAR(sum(space_cast<Meshless>(wave)), sum(wave), 1e-14 * norm_l1(wave));
}

TEST(SpaceCast, AWrongTypeIsRefusedWithTheRightOne) {
  const Plane plane = periodic_plane(2, 3, 2, 3, 3);
  const auto meshless = space_cast<Meshless>(plane);
  EXPECT_TRUE(space_cast<Plane>(meshless) == plane);
  EXPECT_ERROR(space_cast<AnySphere>(meshless), "CubedSphere", "Ask for Rectangle");
  EXPECT_ERROR((space_cast<SpectralSpace<double, 4, Rectangle>>(meshless)), "Nq = 4");
  EXPECT_ERROR(space_cast<Surface>(point_space<double>()), "Ask for Interval");
  const Levels levels(0, 9, 4);
  using Fast = ExtrudedSpace<Plane, GalChen>;
  EXPECT_ERROR(space_cast<Box>(HillyBox(plane, levels, linear_terrain(hills(plane)))), "Sloped");
  EXPECT_ERROR(Fast(plane, levels, sleve_terrain(hills(plane), 1, 0.5)), "linear terrain",
               "Sloped");
  EXPECT_ERROR((ExtrudedSpace<Sphere, GalChen>(Sphere(CubedSphere(1, 1)), levels, Depth::deep)),
               "shallow");
}

}  // namespace
}  // namespace gnomon::test
