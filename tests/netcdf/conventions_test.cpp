// The rules of the CF conventions that change what a number means.
#include <cmath>

#include "cdl.hpp"

namespace gnomon::test {
namespace {

using Kind = MapLevels::Kind;

const double gap = std::nan("");

testing::AssertionResult are_near(const Values& found, const Values& exact) {
  const auto is_near = [](double a, double b) {
    return std::isnan(b) ? std::isnan(a) : std::abs(a - b) <= 1e-6 * (1 + std::abs(b));
  };
  if (std::equal(found.begin(), found.end(), exact.begin(), exact.end(), is_near))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(found);
}

class Conventions : public Netcdf {
 protected:
  // Four values of "h", along the equator.
  MapValues row(const std::string& type, const std::string& attributes,
                const std::string& values) const {
    return read_netcdf(
        file("dimensions: lat = 1; lon = 4; variables: int lat(lat); int lon(lon); " + type +
                 " h(lat, lon); " + attributes +
                 " data: lat = 0; lon = 0, 90, 180, 270; h = " + values + ";",
             "nc4"));
  }

  // The values 1, 2 and 3, along "k".
  MapValues column(const std::string& variables, const std::string& data,
                   const std::string& length = "3") const {
    return read_netcdf(file("dimensions: lat = 1; lon = 1; k = " + length +
                            "; variables: int lat(lat); int lon(lon); float h(k, lat, lon); " +
                            variables + " data: lat = 0; lon = 0; h = 1, 2, 3; " + data));
  }

  // The values 1 to 8, on four of "x" and two of "y".
  MapValues surface(const std::string& variables, const std::string& data) const {
    return read_netcdf(
        file("dimensions: y = 2; x = 4; two = 2; variables: double y(y); double x(x); "
             "float h(y, x); " +
             variables + " data: h = 1, 2, 3, 4, 5, 6, 7, 8; " + data));
  }
};

TEST_F(Conventions, ValuesAreUnpackedOrMissing) {
  const struct {
    const char *type, *attributes, *stored;
    Values meant;
  } cases[] = {
      {"short", "h:valid_range = -500s, 9000s;", "32767, 9000, -500, -501", {gap, 9000, -500, gap}},
      {"int", "h:valid_min = 0;", "-1, 0, 1, _", {gap, 0, 1, gap}},
      {"float", "h:valid_max = 0.1;", "0.1, 0.2, -3, Infinityf", {0.1, gap, -3, gap}},
      {"float", "string h:valid_range = \"0\", \"5\";", "-1, 0, 5, 6", {gap, 0, 5, gap}},
      {"double", "h:missing_value = -9., -99.;", "-9, -99, -999, _", {gap, gap, -999, gap}},
      {"float", "h:missing_value = \"1e20\";", "1e20, 1, NaNf, 2", {gap, 1, gap, 2}},
      {"short", "h:_FillValue = 7s;", "7, -32767, 0, 1", {gap, -32767, 0, 1}},
      {"byte", "", "-127, 127, 0, 1", {-127, 127, 0, 1}},
      {"short", "h:scale_factor = 2.f;", "_, 1, 2, 3", {gap, 2, 4, 6}},
      {"short",
       "h:scale_factor = 0.5f; h:valid_range = 0s, 100s;",
       "-1, 100, 101, 150",
       {gap, 50, gap, gap}},
      // As in the NCEP reanalysis, a range of the unpacked type is of unpacked values.
      {"short",
       "h:scale_factor = 0.01f; h:add_offset = 477.65f; h:valid_range = 150.01f, 350.f;",
       "-32764, -32765, -12765, -12764",
       {150.01, gap, 350, gap}},
      {"short", "h:scale_factor = -2.; h:valid_max = 10.;", "-6, -5, 0, 9", {gap, 10, 0, -18}},
      {"short",
       "h:add_offset = 10.; h:missing_value = -99.;",
       "-109, -99, 0, 1",
       {gap, gap, 10, 11}},
      {"byte",
       "h:_Unsigned = \"true\"; h:_FillValue = -1b; h:valid_range = 1b, -3b;",
       "-1, -2, -3, 0",
       {gap, gap, 253, gap}},
      {"byte", "h:_Unsigned = \"TRUE\"; h:missing_value = 254s;", "-1, -2, 1, 2", {255, gap, 1, 2}},
      {"byte", "h:valid_range = 0s, 200s;", "-56, -55, 0, 127", {200, gap, 0, 127}},
      {"ubyte", "h:_Unsigned = \"false\";", "255, 128, 127, 0", {-1, -128, 127, 0}},
      {"float", "h:units = \"m\"; h:positive = \"Down\";", "4000, 0, -5, _", {-4000, 0, 5, gap}},
      {"float",
       "h:standard_name = \"sea_floor_depth_below_geoid\";",
       "1, 2, 3, 4",
       {-1, -2, -3, -4}},
      {"float",
       "h:standard_name = \"sea_floor_depth\"; h:positive = \"up\";",
       "-1, -2, 3, 4",
       {-1, -2, 3, 4}},
      {"float", "h:units = \"W m-2\"; h:positive = \"down\";", "1, 2, 3, 4", {1, 2, 3, 4}}};
  for (const auto& [type, attributes, stored, meant] : cases)
    EXPECT_TRUE(are_near(row(type, attributes, stored).values, meant)) << type << ' ' << attributes;

  const char* const warming = R"(h:units = "degC"; h:units_metadata = "temperature: difference";)";
  EXPECT_TRUE(are_near(in_units(row("float", warming, "1, 2, 3, 4"), "K").values, {1, 2, 3, 4}));
}

TEST_F(Conventions, AttributesThatMakeNoSenseAreNamed) {
  const std::pair<const char*, const char*> cases[] = {
      {"h:valid_range = 0s, -1s;", "holds no value"},
      {"h:valid_range = 1s;", "must have 2"},
      {"h:scale_factor = NaN;", "scale_factor"},
      {"h:missing_value = \"none\";", "must be a number"},
      {"h:positive = \"left\";", "\"up\" or \"down\""},
      {"h:positive = \"down\";", "none of its values is positive"}};
  for (const auto& one : cases)
    EXPECT_ERROR(row("short", one.first, "-1, -2, -3, -4"), "\"h\"", "f.nc", one.second);
}

TEST_F(Conventions, EachVerticalAxisHasItsKind) {
  const struct {
    std::string attributes;
    Kind kind;
    Values levels, values;
  } cases[] = {
      {R"(k:units = "km"; k:standard_name = "altitude";)",
       Kind::height,
       {1e3, 2e3, 4e3},
       {1, 2, 3}},
      {R"(k:units = "gpm"; k:standard_name = "geopotential_height";)",
       Kind::height,
       {1, 2, 4},
       {1, 2, 3}},
      {R"(k:units = "cm"; k:standard_name = "depth";)",
       Kind::height,
       {-.04, -.02, -.01},
       {3, 2, 1}},
      {R"(k:units = "METERS"; k:positive = "down";)", Kind::height, {-4, -2, -1}, {3, 2, 1}},
      {R"(k:units = "m"; k:standard_name = "height";)", Kind::above_ground, {1, 2, 4}, {1, 2, 3}},
      {R"(k:units = "m"; k:axis = "Z"; k:long_name = "Height above ground";)",
       Kind::above_ground,
       {1, 2, 4},
       {1, 2, 3}},
      {R"(k:units = "mb"; k:positive = "down";)", Kind::pressure, {100, 200, 400}, {1, 2, 3}}};
  for (const auto& [attributes, kind, levels, values] : cases) {
    const MapValues map = column("float k(k); " + attributes, "k = 1, 2, 4;");
    EXPECT_EQ(map.levels.kind, kind) << attributes;
    EXPECT_TRUE(are_near(map.levels.values, levels)) << attributes;
    EXPECT_EQ(map.values, values) << attributes;
  }
}

TEST_F(Conventions, HybridAndSigmaLevelsGiveTheirPressures) {
  const auto read = [&](const std::string& variables, const std::string& data) {
    return read_netcdf(
        file("dimensions: lat = 1; lon = 1; k = 3; all = 5; variables: int lat(lat); int lon(lon); "
             "float h(k, lat, lon); double k(k); " +
             variables + " data: lat = 0; lon = 0; h = 1, 2, 3; " + data),
        "h");
  };
  const std::string hybrid = R"(k:standard_name = "atmosphere_hybrid_sigma_pressure_coordinate"; )",
                    surface = R"(double s(lat, lon); s:units = "hPa"; )";
  // Under 800 hPa, each has the levels 100, 450 and 800 hPa, from the last index to the first.
  const std::pair<std::string, std::string> cases[] = {
      {hybrid + surface +
           R"(k:formula_terms = "a: a b: b p0: p ps: s"; double a(k), b(k), p; p:units = "Pa";)",
       "k = 1000, 550, 100; a = 0, 0.05, 0.1; b = 1, 0.5, 0; p = 1e5; s = 800;"},
      {hybrid +
           R"(k:formula_terms = "ap: a b: b ps: aps"; double a(all), b(all), lnsp(lat, lon); a:units = "hPa";)",
       "k = 5, 4, 2; a = 1, 100, 70, 50, 0; b = 0, 0, 0.2, 0.5, 1; lnsp = 11.289781913656018;"},
      {surface +
           R"(k:standard_name = "atmosphere_sigma_coordinate"; k:formula_terms = "sigma: k ps: s ptop: t"; double t;)",
       "k = 1, 0.5, 0; t = 1e4; s = 800;"}};
  for (const auto& [variables, data] : cases) {
    const MapValues map = read(variables, data);
    ASSERT_EQ(map.levels.kind, Kind::hybrid_pressure) << variables;
    const auto at = [&](std::size_t level) {
      return map.levels.height(level, map.levels.ground.at(0));
    };
    EXPECT_TRUE(are_near({at(0), at(1), at(2)}, {1e4, 4.5e4, 8e4})) << variables;
    EXPECT_EQ(map.values, (Values{3, 2, 1}));
    EXPECT_ERROR(map.interpolate(0, 0, 1), "not on rising heights");
    EXPECT_ERROR(write_netcdf(m_folder / "out.nc", {0, {map}}), "only read");
  }
  EXPECT_ERROR(read(hybrid + R"(k:formula_terms = "ap: k b: k ps: s";)", "k = 1, 2, 3;"),
               "surface pressure");
  EXPECT_ERROR(
      read(hybrid + surface + R"(k:formula_terms = "a: k b: k ps: s";)", "k = 1, 2, 3; s = 800;"),
      "p0");
}

TEST_F(Conventions, OtherDimensionsAreNotTakenForHeightsPressuresOrTimes) {
  const char* const data = "k = 1, 2, 4;";
  for (const std::string attributes :
       {R"(k:units = "hPa"; k:standard_name = "atmosphere_hybrid_sigma_pressure_coordinate";)",
        R"(k:units = "hPa"; k:long_name = "hybrid level at midpoints";)",
        R"(k:units = "m"; k:positive = "up"; k:standard_name = "ocean_s_coordinate";)",
        R"(k:formula_terms = "sigma: k ps: ps";)"}) {
    for (const char* length : {"3", "unlimited"})
      EXPECT_ERROR(column("float k(k); " + attributes, data, length), "model levels \"k\"");
  }
  // Profiles along a dimension are not its coordinate.
  for (const char* others : {R"(float ap(k); ap:units = "Pa";)", R"(float t(k); t:units = "K";)"})
    EXPECT_ERROR(column(std::string("int k(k); ") + others, data), "\"k\"", "keep one slice");
  EXPECT_ERROR(column(R"(int k(k); k:standard_name = "realization";)", data, "unlimited"),
               "keep one slice");
  EXPECT_ERROR(column(R"(int k(k); k:units = "hours";)", data), "keep one slice");
  for (const std::string attributes :
       {R"(k:units = "hour since 0000-01-01 00:00:00";)", R"(k:units = "days after 1979-1-1";)",
        R"(k:units = "days since 2001-02-30"; k:calendar = "360_day";)"})
    EXPECT_EQ(column("int k(k); " + attributes, data).values, Values{1}) << attributes;
}

// The variable is its own true height, which linear interpolation gives exactly.
TEST_F(Conventions, HybridHeightsStandOnTheirGround) {
  const std::string text = R"(dimensions: time = 2; k = 3; lat = 1; lon = 2;
    variables: int lat(lat); int lon(lon); float h(time, k, lat, lon); int k(k);
    k:standard_name = "atmosphere_hybrid_height_coordinate"; k:formula_terms = "a: p b: q orog: g";
    float p(k); p:units = "km"; float q(k); float g(lat, lon); g:units = "m";
    data: lat = 0; lon = 0, 10; k = 1, 2, 3; p = 8, 4, 0; q = 0, 0.5, 1;
    h = 0, 0, 0, 0, 0, 0, 8000, 8000, 4000, 5000, 0, 2000; g = 0, )";
  const MapValues map = read_netcdf(file(text + "2000;"), "", 1);
  EXPECT_EQ(map.levels, (MapLevels{Kind::following, {0, 4e3, 8e3}, {1, 0.5, 0}, {0, 2000}}));
  for (const double z : {1000, 3000, 4500, 7000}) EXPECT_NEAR(map.interpolate(5, 0, z), z, 1e-9);
  EXPECT_EQ(map.nearest_height(10, 0, 500), 2000);
  EXPECT_ERROR(read_netcdf(file(text + "9000;")), "cross where \"g\" is 9000");
}

TEST_F(Conventions, LongitudesComeInAnyRangeAndUnit) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "x = 720, 810, 900, 990; y = -45, 45;"},
      {R"(x:units = "degrees_west"; x:valid_range = 0., 1.;)", "x = 0, -90, 180, 90; y = -45, 45;"},
      {R"(x:units = "radians"; y:units = "rad"; y:standard_name = "latitude";)",
       "x = 0, 1.57079633, 3.14159265, 4.71238898; y = -0.78539816, 0.78539816;"},
      {R"(int crs; crs:grid_mapping_name = "latitude_longitude"; h:grid_mapping = "crs";
            crs:longitude_of_prime_meridian = 20.;)",
       "x = -20, 70, 160, 250; y = -45, 45;"},
      {R"(float a(y, x); a:units = "degrees_east"; h:coordinates = "a";)",
       "x = 0, 90, 180, 270; y = -45, 45; a = 0, 90, 180, -90, 0, 90, 180, -90;"}};
  for (const auto& [attributes, data] : cases) {
    const MapValues map = surface(attributes, data);
    EXPECT_TRUE(are_near({map.interpolate(90, -45), map.interpolate(-45, 0)}, {2, 4.5}))
        << attributes << data;
  }
}

TEST_F(Conventions, ARegionCoversOnlyItsCells) {
  const MapValues split = read_netcdf(file(R"(dimensions: lat = 1; lon = 6;
    variables: int lat(lat); int lon(lon); float h(lat, lon);
    data: lat = 0; lon = 0, 40, 80, 255, 290, 325; h = 1, 2, 3, 4, 5, 6;)"));
  EXPECT_EQ(split.interpolate(-17.5, 0), 3.5);
  EXPECT_ERROR(split.interpolate(170, 0), "does not reach (170, 0)");
  EXPECT_ERROR(split.interpolate(0, 10), "does not reach (0, 10)");

  const char* const bounded = R"(double b(y, two); y:bounds = "b";)";
  const std::string axes = "x = 0, 90, 180, 270; y = 60, -60;";
  EXPECT_EQ(surface(bounded, axes + "b = 70, 50, 50, -80;").grid.y().edges, (Values{-80, 50, 70}));
  // These are left from a file with more rows.
  EXPECT_EQ(surface(bounded, axes + "b = 61, 59, -59, -61;").grid.y().edges, (Values{-90, 0, 90}));
}

TEST_F(Conventions, OtherGridsAreNotTakenForLongitudeAndLatitude) {
  const std::string axes = "x = 0, 90, 180, 270; y = -45, 45;";
  const std::pair<const char*, const char*> cases[] = {
      {R"(x:standard_name = "grid_longitude"; x:units = "degrees";)", ""},
      {R"(int m; m:grid_mapping_name = "rotated_latitude_longitude"; h:grid_mapping = "m";
            x:units = "degrees_east"; y:units = "degrees_north";)",
       ""},
      {R"(int m; m:grid_mapping_name = "polar_stereographic"; h:grid_mapping = "m: x y";)", ""},
      {R"(x:units = "km"; y:units = "km";)", ""},
      {R"(float a(y, x); a:standard_name = "latitude"; h:coordinates = "a";)",
       "a = -45, -45, -45, -45, 45, 50, 45, 40;"}};
  for (const auto& one : cases)
    EXPECT_ERROR(surface(one.first, axes + one.second), "curvilinear", "cdo remapbil") << one.first;
}

}  // namespace
}  // namespace gnomon::test
