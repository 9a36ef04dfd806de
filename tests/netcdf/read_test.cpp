// Reading files of each format, and refusing those that are damaged or past the limits.
#include <sys/stat.h>

#include <cmath>
#include <gnomon/netcdf/table.hpp>
#include <numeric>

#include "cdl.hpp"

namespace gnomon::test {
namespace {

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
  EXPECT_ERROR(read_netcdf(m_folder / "."), "Is a directory");
  ASSERT_EQ(mkfifo(std::string(m_folder / "pipe.nc").c_str(), 0600), 0);
  EXPECT_ERROR(read_netcdf(m_folder / "pipe.nc"), "not a regular file");
}

// NetCDF itself would open the file that this names.
TEST_F(Netcdf, APathIsNeverAUrl) {
  EXPECT_ERROR(read_netcdf("file://" + file(plain_file)), "No such file", "no URL");
}

// Its last values are zeros, as NetCDF reads past the end, and its header is most of it.
TEST_F(Netcdf, AFileThatIsCutAnywhereIsRefused) {
  for (const char* kind : {"classic", "64-bit-offset", "cdf5", "nc4"}) {
    const std::string path =
        file(R"(dimensions: time = unlimited; lat = 2; lon = 2;
          variables: int lat(lat); int lon(lon); double h(time, lat, lon); float g(time); :history = ")" +
                 std::string(5000, 'x') +
                 R"("; data: lat = -45, 45; lon = 0, 180; h = 1, 2, 3, 4, 0, 0, 0, 0; g = 0, 0;)",
             kind);
    EXPECT_EQ(read_netcdf(path).values, (std::vector<double>{1, 2, 3, 4}));
    const std::string whole = read_file(path);
    for (std::size_t lost = 1; lost + 100 < whole.size(); lost += lost < 40 ? 1 : 97) {
      EXPECT_ERROR(read_netcdf(m_folder.write("cut.nc", whole.substr(0, whole.size() - lost))),
                   "cut.nc", "truncated")
          << kind << " less " << lost;
    }
  }
}

// Its chunks do not divide it.
TEST_F(Netcdf, AVariableOfSeveralBlocksIsReadWhole) {
  const MapGrid grid = MapGrid::lon_lat(1500, 800);
  MapValues map{"h", "m", grid, {}, std::vector<double>(grid.size())};
  std::iota(map.values.begin(), map.values.end(), 0);
  write_netcdf(m_folder / "plain.nc", {0, {map}});
  ASSERT_EQ(run_in(m_folder,
                   {"nccopy", "-k", "nc4", "-c", "time/1,lat/770,lon/70", "plain.nc", "chunks.nc"})
                .status,
            0);
  for (const char* name : {"plain.nc", "chunks.nc"})
    EXPECT_TRUE(read_netcdf(m_folder / name).values == map.values) << name;
}

TEST_F(Netcdf, WhatIsPastALimitIsRefusedBeforeItIsRead) {
  const auto unwritten = [&](int rows, int columns) {
    return file(concatenate("dimensions: lat = ", rows, "; lon = ", columns,
                            "; variables: float lat(lat); float lon(lon); float h(lat, lon);"),
                "nc4");
  };
  EXPECT_ERROR(read_netcdf(unwritten(1000000, 1000000)), "\"h\"", "the limit is 4294967296");
  EXPECT_ERROR(read_netcdf(unwritten(21600, 43200)), "claims 933120000 values", "only 0 bytes");
  EXPECT_ERROR(read_netcdf(unwritten(3000000, 2)), "\"lat\"", "the limit is 2000000");

  const auto nested = [&](std::size_t depth) {
    std::string text = plain_file;
    for (std::size_t k = 0; k < depth; ++k) text += " group: g { ";
    return file(text + std::string(depth, '}'), "nc4");
  };
  EXPECT_EQ(read_netcdf(nested(32)).values[7], 8);
  EXPECT_ERROR(read_netcdf(nested(33)), "f.nc", "deeper than the limit of 32");

  // The count of dimensions follows the magic number, that of the records and a tag.
  std::string vast = read_file(file(plain_file));
  vast[12] = 0x7f;
  EXPECT_ERROR(read_netcdf(m_folder.write("vast.nc", vast)), "vast.nc", "damaged");
}

TEST_F(Netcdf, AVastCountOfVariablesIsRefusedInEveryClassicFormat) {
  for (const std::string kind : {"classic", "64-bit-offset", "cdf5"}) {
    const std::string path = file(R"(dimensions: lat = 2; lon = 2;
        variables: int lat(lat); int lon(lon); double h(lat, lon); :a = "odd"; :b = 1s, 2s, 3s;
        data: lat = -45, 45; lon = 0, 180; h = 1, 2, 3, 4;)",
                                  kind.c_str());
    EXPECT_EQ(read_netcdf(path).values, (std::vector<double>{1, 2, 3, 4}));
    // The count follows the tag of the list of variables, which is 11.
    std::string vast = read_file(path);
    vast[vast.find(std::string("\0\0\0\x0b", 4)) + (kind == "cdf5" ? 8 : 4)] = 0x7f;
    EXPECT_ERROR(read_netcdf(m_folder.write("vast.nc", vast)), "damaged", "20000 variables");
  }
}

TEST_F(Netcdf, ATableGivesWholeVariablesOfNumbersOrText) {
  const NetcdfTable table(file(R"(dimensions: gas = 2; band = 3; letter = 6;
    variables: short k(gas, band); k:scale_factor = 0.5; k:_FillValue = -1s;
      double reference; char names(gas, letter);
    data: k = 2, 4, 6, 8, 10, _; reference = 296; names = "h2o   ", "co2";)"));
  EXPECT_EQ(table.extents("k"), (std::vector<std::size_t>{2, 3}));
  std::vector<double> k = table.numbers("k");
  EXPECT_TRUE(std::isnan(k.at(5)));
  k.pop_back();
  EXPECT_EQ(k, (std::vector<double>{1, 2, 3, 4, 5}));
  EXPECT_TRUE(table.extents("reference").empty());
  EXPECT_EQ(table.numbers("reference"), std::vector<double>{296});
  EXPECT_EQ(table.texts("names"), (std::vector<std::string>{"h2o", "co2"}));
  EXPECT_ERROR(table.numbers("ozone"), "no variable \"ozone\"");
  EXPECT_ERROR(table.numbers("names"), "holds text");
  EXPECT_ERROR(table.texts("k"), "rows of characters");
}

}  // namespace
}  // namespace gnomon::test
