// The metric of spaces with levels and terrain.
#include "support/columns.hpp"

namespace gnomon::test {
namespace {

double hill(const XYPoint<double>& p) { return 0.2 + 0.3 * std::sin(math::pi * p.x / 2); }

TEST(ExtrudedSpace, HasTheMetricOfItsFaces) {
  const Column centres = column_space<double>(Levels::from_faces({1, 2, 4, 8}));
  const Column faces = centres.faces(),
               ring = column_space<double>(centres.levels().periodic()).faces();
  EXPECT_VALUES(values_of(height(centres)), {1.5, 3, 6});
  EXPECT_VALUES(values_of(thickness(faces)), {1, 1.5, 3, 4});
  EXPECT_VALUES(values_of(node_volume(faces)), {0.5, 1.5, 3, 2});
  EXPECT_VALUES(values_of(node_volume(ring)), {2.5, 1.5, 3});
  EXPECT_EQ(faces.point(2, 0, 0, 0).z, 4);
  EXPECT_EQ(centres, column_space<double>(Levels::from_faces({1, 2, 4, 8})));
  EXPECT_NE(centres, faces);
  EXPECT_EQ(sum(make_field(point_space<double>(5), [](auto p) { return p.x; })), 10);
}

TEST(ExtrudedSpace, ADeepAtmosphereHasTheVolumeOfAShell) {
  const Sphere sphere(CubedSphere(2, 2), AreaCorrection::bubble);
  const Levels levels(0, 1, 10);
  EXPECT_NEAR(sum(make_field(Air(sphere, levels), 1)), 16 * math::pi, 1e-12);
  // The midpoint rule misses 1 / 1200 of the integral of r^2 from 2 to 3, which is 19 / 3.
  const auto deep = make_field(Air(sphere, levels, Depth::deep), 1);
  EXPECT_NEAR(sum(deep), 4 * math::pi * (19.0 / 3 - 1.0 / 1200), 1e-12);
  EXPECT_NEAR(sum(top_level(deep)), 4 * math::pi * 2.95 * 2.95, 1e-12);
}

TEST(Terrain, MovesTheFacesByItsRule) {
  const Plane ground = periodic_plane(4, 2, 4, 2);
  const auto surface = make_field(ground, hill);
  const Levels levels(-1, 3, 8);
  const ExtrudedSpace linear(ground, levels, linear_terrain(surface));
  const ExtrudedSpace sleve(ground, levels, sleve_terrain(surface, 0.75, 0.9));
  const auto straight = host_mirror(evaluate(coordinates(linear.faces())));
  const auto fading = host_mirror(evaluate(coordinates(sleve.faces())));
  const double rise = hill(ground.point(1, 2, 3)) + 1;
  for (int k = 0; k <= 8; ++k) {
    const double eta = k / 8.0,
                 share = k < 6 ? std::sinh((1 - eta / 0.75) / 0.9) / std::sinh(1 / 0.9) : 0;
    EXPECT_NEAR(straight(k, 1, 2, 3).z, 4 * eta - 1 + (1 - eta) * rise, 1e-14);
    EXPECT_NEAR(fading(k, 1, 2, 3).z, 4 * eta - 1 + share * rise, 1e-14);
    EXPECT_NEAR(sleve.faces().point(k, 1, 2, 3).z, fading(k, 1, 2, 3).z, 1e-14);
  }
  EXPECT_NEAR(sum(make_field(sleve, 1)), 8 * (3 - 0.2), 1e-13);
  EXPECT_TRUE(mentions(concatenate(sleve.faces()), {"ExtrudedSpace, Float64", "9 faces", "SLEVE"}));
}

TEST(ExtrudedSpace, BadOptionsNameTheCause) {
  const Plane ground = periodic_plane(4, 2, 4, 2);
  const auto surface = make_field(ground, hill);
  const Levels levels(0, 1, 4);
  EXPECT_ERROR(Box(ground, levels, Depth::deep), "only a sphere");
  EXPECT_ERROR(HillyBox(ground, levels, linear_terrain(2 * surface + 0.5)), "reaches 1.5 at x 1,",
               "inside out");
  EXPECT_ERROR(HillyBox(ground, levels, sleve_terrain(surface, 1, 0.05)), "cell 0 inside out");
  EXPECT_ERROR(HillyBox(ground, levels, sleve_terrain(surface, 7, 1)), "fraction in (0, 1]");
  EXPECT_ERROR(HillyBox(ground, levels, linear_terrain(surface / 0)), "must be finite");
  EXPECT_ERROR(HillyBox(ground, levels.periodic(), linear_terrain(surface)), "periodic");
  EXPECT_ERROR(HillyBox(periodic_plane(4, 2, 2, 2), levels, linear_terrain(surface)),
               "same horizontal space");
  EXPECT_ERROR(Box(ground, levels, column_mask(surface > 9)), "leaves no column");
}

// A Gaussian filter damps the wavenumber k by exp(-k^2 length^2 / 2).
TEST(Terrain, SmoothingIsAGaussianFilterThatKeepsTheMean) {
  // With as many elements as ripples, the ripples would alias onto a long wave.
  const Line line(Interval::periodic(0, 2 * math::pi, 48), Quadrature::gauss_lobatto(5));
  const auto surface =
      make_field(line, [](auto p) { return 1 + std::sin(2 * p.x) + std::cos(25 * p.x); });
  smooth_terrain(surface, 0.25);
  EXPECT_LT(error_against(surface, [](auto p) { return 1 + std::exp(-0.125) * std::sin(2 * p.x); }),
            1e-4);
  EXPECT_NEAR(mean(surface), 1, 1e-13);
  EXPECT_ERROR(smooth_terrain(surface, 1e6), "steps on this mesh");
}

// 512 x 512 x 6 elements of 128 levels, with no memory behind them.
TEST(ExtrudedAccessor, OffsetsDoNotOverflow) {
  const int elements = 6 * 512 * 512, element_size = 128 * 16 * 2;
  float origin = 0;
  const ExtrudedAccessor<UVVector<float>> field{{&origin, 4, 4, element_size, elements, 128}, 128};
  const auto address = [](const float* p) { return reinterpret_cast<std::uintptr_t>(p); };
  const std::uintptr_t last = address(&origin) + 4 * (std::uintptr_t{elements} * element_size - 1);
  EXPECT_EQ(address(&field(127, 3, 3, 1, elements - 1)), last);

  float* const start = detail::element_start(&origin, elements - 1, element_size);
  EXPECT_EQ(address(detail::within(start, 31 * 128, 127)), last);
  EXPECT_EQ(detail::divide(Index{elements} * element_size - 1, element_size).quotient,
            elements - 1);
}

}  // namespace
}  // namespace gnomon::test
