// What a remap gives for vectors and tensors, at the ends of columns, and round gaps.
#include <cstring>
#include <gnomon/remap/remapper.hpp>

#include "support/fields.hpp"

namespace gnomon::test {
namespace {

using HillyLine = ExtrudedSpace<Line, Sloped>;
using Profile = std::function<double(double)>;

template <class T>
struct Stirred {
  T h;
  UVWVector<T> u;
  Tensor<T, basis::UVW> stress;
  Tensor<T, basis::XYZ, basis::UV> mixed;
  GNOMON_MEMBERS(h, u, stress, mixed)
};

// Smooth over the poles, where the flow crosses them.
Stirred<double> stirred(const LonLat<double>& p) {
  const UVVector<double> a = tangential(p, {{0.6, -0.5, 0.3}}),
                         b = tangential(p, {{0.2, 0.7, 0.6}});
  const UVWVector<double> u = {{a[0], a[1], unit_vector(p)[0]}}, v = {{b[0], b[1], 0.5}};
  return {unit_vector(p)[1], u, outer(u, v), outer(XYZVector<double>{{1, -0.5, 0.25}}, b)};
}

std::vector<double> components_at(double lon, double lat) {
  const Stirred<double> value = stirred({lon, lat});
  std::vector<double> all(sizeof value / sizeof(double));
  std::memcpy(all.data(), &value, sizeof value);
  return all;
}

std::vector<double> exact_means(const MapGrid& grid, std::size_t place) {
  const std::size_t i = place % grid.x().centres.size(), j = place / grid.x().centres.size();
  const Quadrature rule = Quadrature::gauss(16);
  const auto at = [&](const MapAxis& axis, std::size_t cell, std::size_t q) {
    return axis.centres[cell] + (axis.edges[cell + 1] - axis.edges[cell]) / 2 * rule.nodes()[q];
  };
  std::vector<double> sums(components_at(0, 0).size());
  double area = 0;
  for (std::size_t q = 0; q < 256; ++q) {
    const double lat = at(grid.y(), j, q / 16),
                 weight =
                     rule.weights()[q % 16] * rule.weights()[q / 16] * std::cos(math::radians(lat));
    const std::vector<double> here = components_at(at(grid.x(), i, q % 16), lat);
    for (std::size_t c = 0; c < sums.size(); ++c) sums[c] += weight * here[c];
    area += weight;
  }
  for (double& sum : sums) sum /= area;
  return sums;
}

// Quintics on elements 0.8 radians wide: the sixth power of half that, over 2^5, is 1e-4. The
// components of a tensor turn twice as fast, and the bound leaves them a factor of ten.
TEST(RemapResults, VectorsAndTensorsHaveTheMeansOfTheirComponentsInCellsOfAnyWidth) {
  for (const int panel_size : {2, 3}) {
    const AnySphere sphere(CubedSphere(1, panel_size), Quadrature::gauss_lobatto(6));
    const auto field = make_field(sphere, stirred);
    for (const MapGrid& grid :
         {MapGrid::lon_lat(1, 3), MapGrid::lon_lat(2, 1),
          MapGrid::lon_lat(MapAxis::even(10, 370, 3), MapAxis::even(86, 90, 2))}) {
      const auto maps = Remapper(sphere, grid, RemapMethod::conservative)(field);
      for (std::size_t place = 0; place < grid.size(); ++place) {
        const std::vector<double> exact = exact_means(grid, place);
        for (std::size_t c = 0; c < exact.size(); ++c)
          EXPECT_NEAR(maps[c].values[place], exact[c], 1e-3) << maps[c].name << ' ' << place;
      }
    }
    const std::vector<LonLat<double>> poles = {{30, 90}, {-100, 89}, {200, -90}};
    const auto maps = Remapper(sphere, MapGrid::points(poles))(field);
    for (std::size_t place = 0; place < poles.size(); ++place) {
      const std::vector<double> exact = components_at(poles[place].lon, poles[place].lat);
      for (std::size_t c = 0; c < exact.size(); ++c)
        EXPECT_NEAR(maps[c].values[place], exact[c], 1e-3) << maps[c].name << ' ' << place;
    }
  }
}

TEST(RemapResults, TheZonalMeanWindIsTheSameInEveryFrameAndOverMountains) {
  const AnySphere sphere(CubedSphere(100, 3), Quadrature::gauss_lobatto(4));
  const auto wind = [](const auto& p) {
    return UVVector<double>{{std::cos(math::radians(p.lat)), 0}};
  };
  const Remapper remap(sphere, MapGrid::lon_lat(1, 3), RemapMethod::conservative);
  const double tropics = math::pi / 6 + std::sqrt(3.0) / 4;
  const auto u = make_field(sphere, wind, "u");
  EXPECT_NEAR(remap(u)[0].values[1], tropics, 1e-4);
  EXPECT_NEAR(remap(materialize(to_covariant(u)))[0].values[1], tropics, 1e-4);

  // The ground pierces the height of 1 on one side of the sphere. The elements that it cuts are of
  // second order: a third of 30 degrees, squared, over 12.
  const auto ground = make_field(sphere, [](auto p) { return 1 + unit_vector(p)[0] / 2; });
  const ExtrudedSpace air(sphere, Levels(0, 10, 3), linear_terrain(ground));
  const auto maps = remap.at_heights(make_field(air, wind), {1, 5});
  EXPECT_NEAR(maps[0].values[1], tropics, 2.5e-3);
  EXPECT_NEAR(maps[1].values[1], 0, 2.5e-3);
  EXPECT_NEAR(maps[0].values[4], tropics, 1e-4);
}

HillyLine column_on(const Levels& levels, double ground) {
  const Line line(Interval(0, 1, 1), Quadrature::gauss(1));
  if (levels.is_periodic()) return {line, levels};
  return {line, levels, linear_terrain(make_field(line, ground))};
}

auto field_of(const HillyLine& space, const Profile& profile) {
  return make_field(space, [&](const XZPoint<double>& p) { return profile(p.z); });
}

std::vector<double> sampled(const HillyLine& space, const Profile& profile,
                            const std::vector<double>& heights) {
  return Remapper(space, MapGrid::plane(MapAxis::at({0.5})))
      .at_heights(field_of(space, profile), heights)[0]
      .values;
}

TEST(RemapResults, TheEndsOfAColumnAreOfSecondOrder) {
  for (const Profile& profile : {Profile([](double z) { return 2 + std::sin(z); }),
                                 Profile([](double z) { return std::expm1(z - 0.25); })}) {
    const auto error = [&](int cells) {
      const HillyLine space = column_on(Levels(0, 1, cells, Stretching::exponential(2)), 0.25);
      return relative_error(sampled(space, profile, {0.25, 1}), {profile(0.25), profile(1)});
    };
    EXPECT_NEAR(std::log2(error(20) / error(40)), 2, 0.2);
  }
  const HillyLine sunken = column_on(Levels(0, 4, 4), -0.25);
  const auto height = [](double z) { return z; };
  const auto decay = [](double z) { return std::exp(-z); };
  for (const HillyLine& space : {sunken, sunken.faces()}) {
    EXPECT_LT(relative_error(sampled(space, height, {-0.25, 0, 4}), {-0.25, 0, 4}), 1e-14);
    for (const double outside : sampled(space, height, {-0.26, 4.01}))
      EXPECT_TRUE(std::isnan(outside));
  }
  EXPECT_LT(relative_error(sampled(sunken, decay, {-0.25, 4}), {decay(-0.25), decay(4)}), 1e-14);
  EXPECT_EQ(sampled(column_on(Levels(0, 4, 1), 0), height, {0, 4}), (std::vector{2.0, 2.0}));
}

TEST(RemapResults, AnAmountKeepsItsSignAndAJumpIsNotCarriedOn) {
  for (const int cells : {2, 3, 6}) {
    const HillyLine space = column_on(Levels(0, 6, cells), 0);
    EXPECT_GT(sampled(space, [](double z) { return std::exp(-z * z); }, {6})[0], 0);
  }
  const auto step = [](double z) { return z < 1 ? 1.0 : 0.0; };
  EXPECT_EQ(sampled(column_on(Levels(0, 6, 6), 0), step, {0, 6}), (std::vector{1.0, 0.0}));
}

TEST(RemapResults, PeriodicLevelsAreJoined) {
  const HillyLine space = column_on(Levels(0, 4, 4).periodic(), 0);
  const auto height = [](double z) { return z; };
  EXPECT_EQ(sampled(space, height, {0, 3.75, 4}), (std::vector{2.0, 2.75, 2.0}));
  EXPECT_EQ(sampled(space.faces(), height, {3.5, 4}), (std::vector{1.5, 0.0}));
}

TEST(RemapResults, APressureSurfaceHasItsHeightAndItsPressureInAirAndInWater) {
  const HillyLine space = column_on(Levels(0, 12e3, 12), 100);
  const auto height = field_of(space, [](double z) { return z; });
  for (const RemapMethod method : {RemapMethod::spectral, RemapMethod::conservative}) {
    const Remapper remap(space, MapGrid::plane(MapAxis::even(0, 1, 1)), method);
    for (const Profile& p : {Profile([](double z) { return 1e5 * std::exp(-z / 8000); }),
                             Profile([](double z) { return 1e4 * (12e3 - z); })}) {
      const std::vector<double> heights = {100, 188.2, 5000, 11990},
                                wanted = {p(100), p(188.2), p(5000), p(11990)};
      for (const HillyLine& of_pressure : {space, space.faces()}) {
        const auto pressure = field_of(of_pressure, p);
        EXPECT_LT(relative_error(remap.at_pressures(height, pressure, wanted)[0].values, heights),
                  1e-12);
        EXPECT_EQ(remap.at_pressures(pressure, pressure, wanted)[0].values, wanted);
        EXPECT_TRUE(std::isnan(remap.at_pressures(height, pressure, {p(99)})[0].values[0]));
      }
    }
  }
}

TEST(RemapResults, AMeanAtAHeightIsOverTheAirAtThatHeight) {
  // The ground rises from 0 to 8 over eight cells, and the mean of x over the air at z is z / 2.
  const Line line(Interval(0, 8, 8), Quadrature::gauss(2));
  const HillyLine space(line, Levels(0, 20, 5),
                        linear_terrain(make_field(line, [](auto p) { return p.x; })));
  const auto f = make_field(space, [](const XZPoint<double>& p) { return p.x * (1 + p.z); });
  const Remapper remap(line, MapGrid::plane(MapAxis::even(0, 8, 2)), RemapMethod::conservative);
  const std::vector<double> found = remap.at_heights(f, {2, 6})[0].values;
  EXPECT_NEAR(found[0], 1 * 3, 1e-13);
  EXPECT_TRUE(std::isnan(found[1]));
  EXPECT_NEAR(found[2], 2 * 7, 1e-13);
  EXPECT_NEAR(found[3], 5 * 7, 1e-13);
}

TEST(RemapResults, LevelsOverTerrainGiveTheirTrueHeights) {
  const HillyLine space = column_on(Levels(-4, 6, 3), -1);
  const MapValues map = Remapper(
      space, MapGrid::plane(MapAxis::at({0.5})))(field_of(space, [](double z) { return z; }))[0];
  for (std::size_t k = 0; k < 3; ++k) {
    EXPECT_NEAR(map.levels.values[k] + map.levels.shares[k] * map.levels.ground[0], map.values[k],
                1e-14);
  }
}

TEST(RemapResults, AMeanOverAMaskIsOverTheActivePart) {
  // The nodes at 0, 1 and 2 stand for lengths of 1/3, 4/3 and 1/3, and the last is masked.
  const Line line(Interval(0, 4, 2), Quadrature::gauss_lobatto(3));
  const HillyLine space(
      line, Levels(0, 1, 1),
      column_mask(make_field(line, [](auto p) { return p.x < 1.5 ? 1.0 : 0.0; })));
  const auto f = make_field(space, [](const XZPoint<double>& p) { return 5 + p.x; });
  const Remapper remap(line, MapGrid::plane(MapAxis::even(0, 4, 2)), RemapMethod::conservative);
  EXPECT_NEAR(remap(f)[0].values[0], 5.8, 1e-14);
  EXPECT_TRUE(std::isnan(remap(f)[0].values[1]));
  EXPECT_LT(relative_error(remap.active_share(f).values, {5.0 / 6, 0}), 1e-14);
}

}  // namespace
}  // namespace gnomon::test
