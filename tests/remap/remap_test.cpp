// Remaps from a space to a grid or to points, by each method.
#include <gnomon/remap/remapper.hpp>

#include "support/fields.hpp"
#include "support/maps.hpp"

namespace gnomon::test {
namespace {

// Of degree 3: a sum of the real harmonics of orders 1 and 2.
double harmonic(const LonLat<double>& point) {
  const XYZVector<double> p = unit_vector(point);
  return p[0] * (5 * p[2] * p[2] - 1) + p[0] * p[1] * p[2];
}

template <class F>
double worst(const MapValues& map, const F& exact, std::size_t level = 0) {
  std::vector<double> expected;
  expected.reserve(map.grid.size());
  for (std::size_t k = 0; k < map.grid.size(); ++k)
    expected.push_back(exact(map.grid.point(k).x, map.grid.point(k).y));
  const double* const first = map.values.data() + level * expected.size();
  return relative_error(std::vector<double>(first, first + expected.size()), expected);
}

// With both poles, and the date line.
MapGrid through_the_poles() {
  return MapGrid::lon_lat(MapAxis::at(MapAxis::even(-180, 179, 359).edges),
                          MapAxis::at(MapAxis::even(-90, 90, 180).edges));
}

TEST(Remap, AHarmonicConvergesAtTheDesignOrderOverPolesAndDateLine) {
  for (const ElementMap map : {ElementMap::normalized_bilinear, ElementMap::equiangular}) {
    for (const int nq : {3, 4, 5}) {
      const auto error = [&](int panel_size) {
        const AnySphere sphere(CubedSphere(2, panel_size, map), Quadrature::gauss_lobatto(nq));
        return worst(Remapper(sphere, through_the_poles())(make_field(sphere, harmonic))[0],
                     [](double lon, double lat) {
                       return harmonic({lon, lat});
                     });
      };
      // With an odd size a pole is the centre of an element, and with an even one a corner.
      EXPECT_NEAR(std::log2(error(19) / error(38)), nq, 0.3) << nq;
    }
  }
}

TEST(Remap, AVectorCrossesThePoles) {
  const Sphere sphere(CubedSphere(1, 12));
  const auto wind = [](const LonLat<double>& p) { return tangential(p, {{1, 2, 3}}); };
  const auto state = make_field(
      sphere,
      [&](auto p) {
        return Flow<double>{1, wind(p)};
      },
      "flow");
  const std::vector<MapValues> maps = Remapper(sphere, through_the_poles())(state);
  ASSERT_EQ(maps.size(), 3);
  EXPECT_EQ(maps[2].name, "flow_u_north");
  // Cubics on elements 0.13 radians wide: the fourth power of half that is 2e-5.
  for (const int c : {0, 1})
    EXPECT_LT(worst(maps[c + 1],
                    [&](double lon, double lat) {
                      return wind({lon, lat})[c];
                    }),
              2e-5);
  // The middle nodes are 0.06 radians apart, and a chord misses by an eighth of its square.
  const MapValues north = Remapper(sphere, through_the_poles(), RemapMethod::bilinear)(state)[2];
  EXPECT_LT(worst(north,
                  [&](double lon, double lat) {
                    return wind({lon, lat})[1];
                  }),
            2 * 0.06 * 0.06 / 8);
}

TEST(Remap, ConservativelyKeepsTheIntegralOfAnyValuesAndKeepsAConstant) {
  const MapGrid grids[] = {MapGrid::lon_lat(1, 1), MapGrid::lon_lat(7, 5),
                           MapGrid::lon_lat(MapAxis::even(1, 361, 40), MapAxis::even(-90, 90, 18))};
  for (const int panel_size : {1, 2, 3}) {
    const Sphere sphere(CubedSphere(3, panel_size), AreaCorrection::bubble);
    const auto rough = materialize(2 + noise<double>(sphere, 5));
    for (const MapGrid& grid : grids) {
      const Remapper remap(sphere, grid, RemapMethod::conservative);
      EXPECT_NEAR(9 * integral_of(remap(rough)[0]) / sum(rough), 1, 100 * epsilon<double>);
      EXPECT_LT(worst(remap(make_field(sphere, 1))[0], [](double, double) { return 1.0; }), 1e-9);
    }
  }
}

TEST(Remap, ConservativelyGivesTheMeansOverCellsOfARegion) {
  const Sphere sphere(CubedSphere(1, 16));
  const auto z = make_field(sphere, [](auto p) { return unit_vector(p)[2]; });
  const MapGrid region = MapGrid::lon_lat(MapAxis::even(170, 200, 3), MapAxis::even(50, 90, 4));
  const auto mean = [](double, double lat) {
    return (std::sin(math::radians(lat - 5)) + std::sin(math::radians(lat + 5))) / 2;
  };
  EXPECT_LT(worst(Remapper(sphere, region, RemapMethod::conservative)(z)[0], mean), 1e-6);
}

TEST(Remap, IsExactForThePolynomialsOfAFlatMeshAndNaNOutsideIt) {
  const Plane plane(Rectangle(Interval(0, 3, 3), Interval::periodic(0, 2, 5)),
                    Quadrature::gauss(3));
  const auto f = make_field(plane, [](auto p) { return p.x * p.x * p.y; });
  const std::vector<XYPoint<double>> places = {{0, 0.3}, {3, 1.9}, {1.5, 2.5}, {3.1, 1}};
  const std::vector<double> found = Remapper(plane, MapGrid::points(places))(f)[0].values;
  EXPECT_LT(relative_error(std::vector(found.begin(), found.begin() + 3),
                           std::vector{0.0, 9 * 1.9, 2.25 * 0.5}),
            1e-14);
  EXPECT_TRUE(std::isnan(found[3]));

  const MapGrid cells = MapGrid::plane(MapAxis::even(0, 3, 2), MapAxis::even(0, 2, 3));
  EXPECT_LT(worst(Remapper(plane, cells, RemapMethod::conservative)(f)[0],
                  [](double x, double y) { return (x * x + 1.5 * 1.5 / 12) * y; }),
            1e-14);
}

TEST(Remap, ConservativelyKeepsTheSumOverUniformNodes) {
  for (const Quadrature& nodes : {Quadrature::uniform(3), Quadrature::closed_uniform(4)}) {
    const Plane plane(Rectangle(Interval(0, 3, 3), Interval(0, 2, 5)), nodes);
    const auto f = make_field(plane, [](auto p) { return p.x * p.x * std::exp(p.y); });
    const MapGrid cells = MapGrid::plane(MapAxis::even(0, 3, 2), MapAxis::even(0, 2, 3));
    EXPECT_NEAR(integral_of(Remapper(plane, cells, RemapMethod::conservative)(f)[0]) / sum(f), 1,
                1e-14);
  }
}

TEST(Remap, OnARectilinearGridIsLinearOrConservesAtEachLocation) {
  const RectilinearGrid<double> grid(GridAxis::bounded(0, 4, 7, Stretching::exponential(3)),
                                     GridAxis::periodic(0, 2, 5), GridAxis::bounded(0, 1, 1));
  const MapGrid inner = MapGrid::plane(MapAxis::even(1, 3, 5), MapAxis::even(0.3, 1.5, 4));
  const MapGrid whole = MapGrid::plane(MapAxis::even(0, 4, 3), MapAxis::even(0, 2, 4));
  const auto check = [&](const auto& space) {
    const auto f = make_field(space, [](auto p) { return (1 + p.x) * (2 + p.y); });
    EXPECT_LT(
        worst(Remapper(space, inner)(f)[0], [](double x, double y) { return (1 + x) * (2 + y); }),
        1e-14);
    EXPECT_NEAR(integral_of(Remapper(space, whole, RemapMethod::conservative)(f)[0]) / sum(f), 1,
                1e-14);
  };
  check(grid);
  check(grid.at(loc::fcc));
  check(grid.at(loc::cfc));
  const auto on_faces = make_field(grid.at(loc::ccf), [](auto p) { return p.z; });
  EXPECT_NEAR(Remapper(grid, inner).at_heights(on_faces, {0.25})[0].values[0], 0.25, 1e-15);
}

TEST(Remap, BilinearlyIsOfSecondOrderAndKeepsTheBoundsOfAJump) {
  const auto through = [](const AnySphere& sphere, RemapMethod method,
                          double (*function)(const LonLat<double>&)) {
    return Remapper(sphere, through_the_poles(), method)(make_field(sphere, function))[0];
  };
  const auto order = [&](const Quadrature& nodes) {
    const auto error = [&](int panel_size) {
      return worst(through({CubedSphere(2, panel_size), nodes}, RemapMethod::bilinear, harmonic),
                   [](double lon, double lat) {
                     return harmonic({lon, lat});
                   });
    };
    return std::log2(error(19) / error(38));
  };
  EXPECT_NEAR(order(Quadrature::gauss_lobatto(4)), 2, 0.2);
  // Without nodes on the edges of the panels, it interpolates across the kinks of their rows.
  EXPECT_NEAR(order(Quadrature::gauss(2)), 1, 0.2);

  const auto range = [&](const Quadrature& nodes, RemapMethod method) {
    const std::vector<double> values =
        through({CubedSphere(2, 3), nodes}, method, [](const LonLat<double>& p) {
          return harmonic(p) > 0.3 ? 1.0 : 0.0;
        }).values;
    return std::pair(*std::min_element(values.begin(), values.end()),
                     *std::max_element(values.begin(), values.end()));
  };
  for (const Quadrature& nodes : {Quadrature::gauss_lobatto(4), Quadrature::gauss(2)}) {
    EXPECT_EQ(range(nodes, RemapMethod::bilinear), std::pair(0.0, 1.0));
    EXPECT_LT(range(nodes, RemapMethod::spectral).first, -0.1);
  }
}

TEST(Remap, BilinearlyJoinsTheNodesOfNeighboursAndHoldsTheEnds) {
  const Plane plane(Rectangle(Interval(0, 3, 3), Interval::periodic(0, 2, 4)),
                    Quadrature::gauss(1));
  const auto f = make_field(plane, [](auto p) { return p.x * p.y; });
  const std::vector<XYPoint<double>> places = {{1.2, 0.6}, {3, 1}, {1, -2}, {3.1, 1}};
  const std::vector<double> found =
      Remapper(plane, MapGrid::points(places), RemapMethod::bilinear)(f)[0].values;
  // The last node along x is at 2.5, and y = 0 is midway between those at 1.75 and 0.25.
  EXPECT_LT(relative_error(std::vector(found.begin(), found.begin() + 3),
                           std::vector{1.2 * 0.6, 2.5, 1.0}),
            1e-14);
  EXPECT_TRUE(std::isnan(found[3]));

  const Line line(Interval(0, 2, 1), Quadrature::gauss_lobatto(3));
  const ExtrudedSpace space(line, Levels(0, 4, 2),
                            linear_terrain(make_field(line, [](auto) { return 0.0; })));
  const auto g = make_field(space, [](auto p) { return p.x * p.x + p.z; });
  const Remapper remap(line, MapGrid::plane(MapAxis::at({1.5})), RemapMethod::bilinear);
  EXPECT_EQ(remap.at_heights(g, {0, 2, 4})[0].values, (std::vector{3.5, 4.5, 5.5}));
}

TEST(Remap, HeightsAndPressuresFollowTheTerrain) {
  const Line line(Interval(0, 1000, 4), Quadrature::gauss_lobatto(3));
  const ExtrudedSpace space(line, Levels(0, 5000, 10),
                            linear_terrain(make_field(line, [](auto p) { return p.x; })));
  const Remapper remap(line, MapGrid::plane(MapAxis::at({100, 900})));
  const auto f = make_field(
      space.faces(), [](auto p) { return p.x + 2 * p.z; }, "f");
  EXPECT_EQ(remap(f)[0].levels.kind, MapLevels::Kind::following);

  const auto pressure_at = [](double z) { return 1e5 * std::exp(-z / 7000); };
  const auto pressure = make_field(space, [&](auto p) { return pressure_at(p.z); });
  const std::vector<double> heights = {500, 4990, 5001};
  // The ground is 900 m high at the second place. Pressure is not a polynomial along a level: its
  // error is about (125 / 7000)^3 / 15, which is 3 mm.
  const auto check = [](const std::vector<double>& found, double tolerance) {
    EXPECT_NEAR(found[0], 1100, tolerance);
    EXPECT_NEAR(found[3], 10880, tolerance);
    for (const int outside : {1, 4, 5}) EXPECT_TRUE(std::isnan(found[outside]));
  };
  check(remap.at_heights(f, heights)[0].values, 1e-10);
  check(remap.at_pressures(f, pressure, {pressure_at(500), pressure_at(4990), pressure_at(5001)})[0]
            .values,
        0.01);
}

TEST(Remap, AMaskedColumnIsMissingAndFloatsAreWidened) {
  const SpectralSpace<float, 2, Interval> line(Interval(0, 2, 2));
  const ExtrudedSpace space(
      line, Levels(0, 1, 2),
      column_mask(make_field(line, [](auto p) { return p.x < 1.5 ? 1.0 : 0.0; }) > 0));
  const std::vector<double> found =
      Remapper(space, MapGrid::plane(MapAxis::at({0.5, 1.5})))(make_field(space, 3))[0].values;
  EXPECT_EQ(found[2], 3);
  EXPECT_TRUE(std::isnan(found[3]));
  const Remapper bilinear(space, MapGrid::plane(MapAxis::at({0.5, 1.5})), RemapMethod::bilinear);
  const std::vector<double> between = bilinear(make_field(space, 3))[0].values;
  EXPECT_EQ(between[2], 3);
  EXPECT_TRUE(std::isnan(between[3]));
}

TEST(Remap, AMapFillsAFieldToSecondOrder) {
  const Sphere sphere(CubedSphere(1, 10));
  const auto error = [&](int rows) {
    MapValues map{"y",
                  "",
                  MapGrid::lon_lat(MapAxis::even(0, 360, 2 * rows), MapAxis::even(-90, 90, rows)),
                  {},
                  {}};
    for (std::size_t k = 0; k < map.grid.size(); ++k)
      map.values.push_back(harmonic({map.grid.point(k).x, map.grid.point(k).y}));
    return error_against(make_field(sphere, map), harmonic);
  };
  EXPECT_NEAR(std::log2(error(45) / error(90)), 2, 0.2);
}

TEST(Remap, AGridKeepsTheCellsThatItWasGiven) {
  EXPECT_EQ(MapGrid::lon_lat(MapAxis::even(0, 90, 1), MapAxis::even(-80, 80, 4)).y().edges[0], -80);
  EXPECT_EQ(MapGrid::plane(MapAxis::even(0, 6, 2)).area(0), 3);
}

TEST(Remap, MistakesAreNamed) {
  const Sphere sphere(CubedSphere(1, 2));
  const Remapper remap(sphere, MapGrid::lon_lat(4, 2));
  const auto f = make_field(sphere, 1, "f");
  EXPECT_ERROR(remap(make_field(Sphere(CubedSphere(1, 3)), 1, "g")), "\"g\"", "Make a Remapper");
  EXPECT_ERROR(remap.at_heights(f, {1}), "\"f\" has no levels");
  EXPECT_ERROR(Remapper(sphere, MapGrid::plane(MapAxis::at({0}))), "MapGrid::lon_lat");
  EXPECT_ERROR(
      Remapper(sphere, MapGrid::points(std::vector<LonLat<double>>(1)), RemapMethod::conservative),
      "needs cells");
  EXPECT_ERROR(MapGrid::lon_lat(MapAxis::at({0}), MapAxis::at({91})), "latitude");
  EXPECT_ERROR(Remapper(point_space<double>(PointCloud(1, {{0, 0}})), MapGrid::lon_lat(4, 2)),
               "no values between");
  EXPECT_ERROR(MapAxis::at({1, 1}), "must rise");
  const MapValues patch{
      "patch", "", MapGrid::lon_lat(MapAxis::at({0, 1}), MapAxis::at({0, 1})), {}, {1, 2, 3, 4}};
  EXPECT_ERROR(make_field(sphere, patch), "\"patch\" does not reach");
}

}  // namespace
}  // namespace gnomon::test
