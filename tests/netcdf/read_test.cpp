// The files are made by NetCDF's own ncgen.
#include <cmath>
#include <gnomon/netcdf/netcdf.hpp>

#include "support/errors.hpp"
#include "support/process.hpp"

namespace gnomon::test {
namespace {

class Netcdf : public testing::Test {
 protected:
  void SetUp() override {
    if (run_in(m_folder, {"which", "ncgen"}).status != 0) GTEST_SKIP() << "ncgen is not installed";
  }

  std::string file(const std::string& text, const char* kind = "classic") const {
    m_folder.write("f.cdl", "netcdf f { " + text + " }");
    const Outcome outcome = run_in(m_folder, {"ncgen", "-k", kind, "-o", "f.nc", "f.cdl"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return m_folder / "f.nc";
  }

  const Folder m_folder;
};

const char* const plain_file = R"(dimensions: lat = 2; lon = 4;
  variables: double lat(lat); double lon(lon); double h(lat, lon); h:units = "m";
  data: lat = -45, 45; lon = 0, 90, 180, 270; h = 1, 2, 3, 4, 5, 6, 7, 8;)";

TEST_F(Netcdf, AMapIsTheSameHoweverItWasSaved) {
  const std::pair<const char*, const char*> files[] = {
      {plain_file, "classic"},
      {plain_file, "64-bit-offset"},
      {plain_file, "cdf5"},
      {plain_file, "nc4"},
      {R"(dimensions: LATITUDE = 2; Longitude = 5;
          variables: float LATITUDE(LATITUDE); int Longitude(Longitude); float H(LATITUDE, Longitude);
          data: LATITUDE = 45, -45; Longitude = -180, -90, 0, 90, 180;
          H = 7, 8, 5, 6, 7, 3, 4, 1, 2, 3;)",
       "classic"},
      {R"(dimensions: time = unlimited; one = 1; i = 4; j = 2;
          variables: float a(i); string a:units = "degree_E"; float b(j); b:standard_name = "latitude";
          short h(time, one, i, j); h:scale_factor = 0.5; h:add_offset = 10.f;
          data: a = 180, 270, 0, 90; b = -45, 45; h = -14, -6, -12, -4, -18, -10, -16, -8;)",
       "nc4"},
      {R"(dimensions: y = 2; x = 4;
          variables: float y(y); float x(x); byte h(y, x); h:_Unsigned = "true"; h:add_offset = -200.;
          data: y = -45, 45; x = 270, 180, 90, 0; h = -52, -53, -54, -55, -48, -49, -50, -51;)",
       "classic"}};
  for (const auto& [text, kind] : files) {
    SCOPED_TRACE(text);
    const MapValues map = read_netcdf(file(text, kind), "h");
    EXPECT_EQ(map.interpolate(90, -45), 2);
    EXPECT_EQ(map.interpolate(-45, 45), 6.5);
    EXPECT_EQ(map.interpolate(-180, 0), 5);
    EXPECT_EQ(map.interpolate(17, 90), 6.5);
  }
}

TEST_F(Netcdf, LevelsTimesAndMissingValues) {
  const std::string path = file(R"(dimensions: time = 2; depth = 2; lat = 1; lon = 2;
    variables: float depth(depth); depth:units = "km"; float lat(lat); float lon(lon);
    float t(time, depth, lat, lon); t:missing_value = 1e20;
    data: depth = 1, 2; lat = 0; lon = 0, 10; t = 0, 0, 0, 0, 1, 1e20, 3, _;)");
  const MapValues map = read_netcdf(path, "", 1);
  EXPECT_EQ(map.levels.values, (std::vector<double>{-2000, -1000}));
  EXPECT_EQ(map.interpolate(5, 0, -1250), 1.5);
  EXPECT_ERROR(map.interpolate(10, 0, -1250), "only missing values");
  EXPECT_ERROR(read_netcdf(path, "t", 2), "times 0 to 1");
}

TEST_F(Netcdf, WhatIsWrittenIsReadBack) {
  const MapValues map{"a/b",
                      "K",
                      MapGrid::lon_lat(2, 1),
                      {MapLevels::Kind::pressure, {5e4, 9e4}},
                      {1, 2, 3, std::nan("")}};
  write_netcdf(m_folder / "out.nc", {0, {map}});
  const MapValues back = read_netcdf(m_folder / "out.nc", "a_b");
  EXPECT_EQ(back.levels, map.levels);
  EXPECT_EQ(back.units, "K");
  EXPECT_EQ(back.values[2], 3);
  EXPECT_TRUE(std::isnan(back.values[3]));

  EXPECT_ERROR(write_netcdf(m_folder / "out.nc", 2,
                            [&](std::size_t) {
                              return MapFrame{1, {map}};
                            }),
               "must rise");
  EXPECT_EQ(m_folder.list(), std::vector<std::string>{"out.nc"});
  EXPECT_EQ(read_netcdf(m_folder / "out.nc").values[0], 1);
}

TEST_F(Netcdf, LevelsThatFollowTerrainAreNotTakenForHeights) {
  const MapValues map{
      "t", "", MapGrid::lon_lat(2, 1), {MapLevels::Kind::following, {1, 2}}, {1, 2, 3, 4}};
  write_netcdf(m_folder / "out.nc", {0, {map}});
  EXPECT_ERROR(read_netcdf(m_folder / "out.nc").interpolate(0, 0, 1), "not on rising heights");
}

TEST_F(Netcdf, BadFilesAreNamed) {
  EXPECT_ERROR(read_netcdf(m_folder / "none.nc"), "none.nc", "No such file");
  EXPECT_ERROR(read_netcdf(m_folder.write("text.nc", "not a NetCDF file")), "text.nc",
               "Unknown file format");
  EXPECT_ERROR(read_netcdf(file(plain_file), "g"), "no map \"g\"", "one of: h");
  EXPECT_ERROR(read_netcdf(file("dimensions: n = 1; variables: int h(n);")),
               "no variable on an axis of longitude");
  for (const char* kind : {"classic", "64-bit-offset", "cdf5"}) {
    const std::string whole = read_file(file(plain_file, kind));
    EXPECT_ERROR(read_netcdf(m_folder.write("cut.nc", whole.substr(0, whole.size() - 1))),
                 "truncated");
  }
}

}  // namespace
}  // namespace gnomon::test
