// Maps as the source of fields: their units, their reach, their heights and their gaps.
#include <future>
#include <gnomon/evaluation/reduce.hpp>
#include <gnomon/evaluation/terrain.hpp>
#include <gnomon/expression/functions.hpp>
#include <gnomon/remap/map_filters.hpp>
#include <gnomon/space/extruded_space.hpp>

#include "support/maps.hpp"

namespace gnomon::test {
namespace {

using Kind = MapLevels::Kind;
using Line = SpectralSpace<double, dynamic, Interval>;

double converted(double value, const std::string& from, const std::string& to) {
  return in_units({"v", from, MapGrid::lon_lat(1, 1), {}, {value}}, to).values[0];
}

TEST(MapUnits, ConvertUnderTheSpellingsOfDataSets) {
  const struct {
    std::vector<std::string> spellings;
    const char* to;
    double of_ten;
  } cases[] = {
      {{"", "m", "M", "metre", "Metres", "METERS", "gpm"}, "m", 10},
      {{"km", "KM", "Km", "kilometers", "1000 m"}, "m", 1e4},
      {{"ft"}, "m", 3.048},
      {{"m2s-2", "m2/s2", "m**2 s**-2", "m^2.s^-2", "M2/S2", "J kg-1"}, "m", 10 / 9.80665},
      {{"pa", "PA", "pascals", "N m-2"}, "Pa", 10},
      {{"hPa", "hpa", "mb", "MB", "mbar", "Mbar", "millibars", "Millibar"}, "Pa", 1000},
      {{"k", "degK", "deg K", "Kelvin", "degrees_K"}, "K", 10},
      {{"degC", "Deg C", "deg_C", "celsius", "degreeC", "degrees C", "degree_Celsius",
        "degrees Celsius", "°C"},
       "K",
       283.15},
      {{"K"}, "degC", -263.15},
      {{"degF"}, "degC", -110.0 / 9},
      {{"ms-1", "m/s", "M/S", "m s**-1", "m.s^-1", "m/sec", "meter/second", "Meters/Second"},
       "m s-1",
       10},
      {{"knots"}, "m s-1", 18520.0 / 3600},
      {{"kg kg**-1", "kgkg-1", "kg/kg", "KG/KG"}, "1", 10},
      {{"g kg-1", "gkg-1", "G/KG", "gr/kg"}, "1", 0.01},
      {{"mm/day"}, "m/s", 0.01 / 86400}};
  testing::internal::CaptureStderr();
  for (const auto& [spellings, to, of_ten] : cases) {
    for (const std::string& from : spellings)
      EXPECT_NEAR(converted(10, from, to) / of_ten, 1, 1e-6) << from;
  }
  const std::pair<std::string, std::string> pairs[] = {{"K", "m"},
                                                       {"s/m", "m/s"},
                                                       {"lg(re 1 Pa)", "Pa"},
                                                       {"ppt", "1"},
                                                       {"no such unit", "m"},
                                                       {"days since 2000-01-01", "s"},
                                                       {std::string(50000, '(') + "m", "m"}};
  for (const auto& pair : pairs)
    EXPECT_ERROR(converted(1, pair.first, pair.second), "cannot turn") << pair.first;
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(MapUnits, ConvertOnSeveralThreadsAtOnce) {
  const auto total = [](int factor) {
    double sum = 0;
    for (int k = 0; k < 200; ++k) sum += converted(1, concatenate(factor, " kg m-1 s-2"), "Pa");
    return sum;
  };
  auto other = std::async(std::launch::async, total, 2);
  EXPECT_EQ(total(3), 600);
  EXPECT_EQ(other.get(), 400);
}

// Along a line from 0 to 1000. Its values are the numbers of its levels.
MapValues profile(const MapLevels& levels) {
  return map_of("t", "K", MapGrid::plane(MapAxis::even(0, 1000, 10)), levels,
                [](double, double, double level) { return level; });
}

TEST(MapReach, IsOneSpacingPastTheLevels) {
  const MapValues map = profile({Kind::height, {100, 200, 2000, 3000}});
  EXPECT_EQ(map.interpolate(1, 0, 0), 100);
  EXPECT_EQ(map.interpolate(1, 0, 4000), 3000);
  for (const double z : {-1.0, 4001.0, std::nan("")})
    EXPECT_ERROR(map.interpolate(1, 0, z), "\"t\" does not reach the height", "100 to 3000");

  const MapValues one = profile({Kind::height, {2}});
  EXPECT_EQ(one(XPoint<double>{1}), 2);
  EXPECT_EQ(one(XZPoint<double>{1, 2}), 2);
  EXPECT_ERROR(one(XZPoint<double>{1, 500}), "only the level 2");
  EXPECT_ERROR(profile({Kind::pressure, {5e4}})(XZPoint<double>{1, 5e4}),
               "only the level 50000 Pa");
}

TEST(MapHeights, EachKindIsPlacedAtItsTrueHeight) {
  const Line line(Interval(50, 950, 3), Quadrature::gauss_lobatto(3));
  const ExtrudedSpace space(line, Levels(0, 5000, 5),
                            linear_terrain(make_field(line, [](auto p) { return p.x; })));
  const auto error = [&](const MapValues& map, double share_of_ground) {
    const auto exact = [=](XZPoint<double> p) { return p.z - share_of_ground * p.x; };
    return norm_linf(make_field(space, map) - make_field(space, exact));
  };
  EXPECT_LT(error(profile({Kind::height, {0, 2000, 6000}}), 0), 1e-9);
  const MapValues above = profile({Kind::above_ground, {0, 2000, 6000}});
  EXPECT_LT(error(above, 1), 1e-9);
  EXPECT_ERROR(above(XZPoint<double>{1, 2}), "over the ground");

  // Over another ground than the space's, and holding its own true heights.
  MapValues following = profile({Kind::following, {0, 2000, 6000}, {1, 0.5, 0}});
  for (std::size_t place = 0; place < 10; ++place) {
    following.levels.ground.push_back(30.0 * static_cast<double>(place));
    for (std::size_t level = 0; level < 3; ++level)
      following.values[10 * level + place] +=
          following.levels.shares[level] * following.levels.ground[place];
  }
  EXPECT_LT(error(following, 0), 1e-9);
  EXPECT_LT(error(smoothed(following, 200), 0), 1e-9);
  EXPECT_LT(error(area_mean(following, MapGrid::plane(MapAxis::even(0, 1000, 3))), 0), 1e-9);
}

// The sea is under the first 500 m of the line.
class MapGaps : public testing::Test {
 protected:
  auto sea_up_to(double coast) const {
    const auto x = make_field(m_line, [](auto p) { return p.x; });
    return ExtrudedSpace(m_line, Levels(-100, 0, 2), column_mask(x < coast));
  }

  static std::vector<MapValues> sea_temperatures(const MapLevels& levels) {
    const MapValues map = map_of(
        "sst", "K", MapGrid::plane(MapAxis::even(0, 1000, 50)), levels,
        [](double x, double, double) { return math::degrees(x) < 500 ? 290 : std::nan(""); });
    return {map, smoothed(map, 100), area_mean(map, MapGrid::plane(MapAxis::even(0, 1000, 7)))};
  }

  const Line m_line{Interval(0, 1000, 10), Quadrature::gauss_lobatto(3)};
};

TEST_F(MapGaps, MayLieUnderMaskedColumns) {
  for (const MapValues& map : sea_temperatures({Kind::height, {-100, 0}})) {
    EXPECT_LT(norm_linf(make_field(sea_up_to(501), map) - 290), 1e-12);
    EXPECT_ERROR(make_field(sea_up_to(901), map), "\"sst\" has only missing values round (");
  }
}

TEST_F(MapGaps, MayLieUnderTheMaskOfASurface) {
  for (const MapValues& map : sea_temperatures({})) {
    EXPECT_LT(norm_linf(make_field(sea_up_to(501).horizontal(), map) - 290), 1e-12);
    EXPECT_ERROR(make_field(sea_up_to(901).horizontal(), map), "only missing values round (");
  }
}

// A turning about an axis in the equator, with each component on its own faces of cells of 2
// degrees. Each of two linear interpolations misses by up to 2 h^2 / 8 of it, which is 3e-4.
TEST(MapVectors, TakeStaggeredComponentsInAnyUnits) {
  const MapAxis faces = MapAxis::even(-1, 359, 180), rows = MapAxis::even(-90, 90, 90);
  const MapVectors wind(
      map_of("u", "m/s", MapGrid::lon_lat(faces, rows), {},
             [](double lon, double lat, double) { return std::cos(lon) * std::sin(lat); }),
      map_of("v", "cm/s", MapGrid::lon_lat(MapAxis::even(0, 360, 180), MapAxis::at(rows.edges)), {},
             [](double lon, double, double) { return -100 * std::sin(lon); }));
  for (const double lat : {-90.0, -89.5, -30.3, 0.0, 61.0, 90.0}) {
    for (const double lon : {-179.5, -0.5, 0.0, 77.7}) {
      const UVVector<double> found = wind(LonLat<double>{lon, lat});
      EXPECT_NEAR(found[0], std::cos(math::radians(lon)) * std::sin(math::radians(lat)), 6e-4);
      EXPECT_NEAR(found[1], -std::sin(math::radians(lon)), 6e-4);
    }
  }
}

}  // namespace
}  // namespace gnomon::test
