// Runs that take their terrain or their initial state from a NetCDF file.
#include <gnomon/physics/thermodynamics.hpp>
#include <regex>

#include "support/editor.hpp"
#include "support/netcdf_output.hpp"

namespace gnomon::test {
namespace {

class InputMaps : public WithNetcdfOutput {
 protected:
  // On one degree, from the meridian of Greenwich.
  static MapValues fine(const std::string& name, const std::string& units,
                        const MapFormula& formula, const MapLevels& levels = {}) {
    return map_of(name, units,
                  MapGrid::lon_lat(MapAxis::even(0, 360, 360), MapAxis::even(-90, 90, 180)), levels,
                  formula);
  }

  // The parameters and the data are in a folder of their own.
  std::string flag_for(const std::string& parameters, const std::vector<MapValues>& maps) const {
    std::filesystem::create_directory(m_folder / "case");
    write_netcdf(m_folder / "case/data.nc", {0, maps});
    m_folder.write("case/p.toml", parameters);
    return " --toml case/p.toml";
  }
};

// Uniform along each level of a coarse grid.
MapValues layers(const std::string& name, const std::string& units, const MapLevels& levels,
                 const std::function<double(double level)>& profile) {
  return map_of(name, units, MapGrid::lon_lat(4, 2), levels,
                [&](double, double, double level) { return profile(level); });
}

MapValues uniform(const std::string& name, const std::string& units, double value,
                  const MapLevels& levels = {}) {
  return layers(name, units, levels, [=](double) { return value; });
}

const char* const small_atmosphere = "--panel-size 1 --levels 10 --z-top 20e3 --time-end 0 ";

// Parameters that take only one quantity from the file, from its variable "v".
std::string only(const std::string& quantity, bool is_moist) {
  std::string text = "initial_file = 'data.nc'\n";
  for (const std::string key : {"pressure", "temperature", "water", "u_east", "u_north"}) {
    if (key != "water" || is_moist)
      text += concatenate("initial_", key, key.rfind(quantity, 0) == 0 ? " = 'v'\n" : " = ''\n");
  }
  return text;
}

double swell(double lon, double lat, double) { return 500 * std::cos(lat) * std::cos(lon); }

// The share of a spherical harmonic that smoothing by a number of node spacings leaves. Each of the
// 6 (3 panel_size)^2 nodes stands for the square of a spacing.
double damping(int degree, int panel_size, double spacings = 0.7) {
  const double variance = 4 * math::pi / 6 * math::square(spacings / (3 * panel_size));
  return std::exp(-degree * (degree + 1) * variance / 2);
}

// Land of 1000 m and sea of 3000 m, in turn for each degree.
double stripes(double lon, double, double) { return std::sin(180 * lon) > 0 ? 1000 : -3000; }

// Linear interpolation over one degree misses such waves by 1e-4 of their size.
TEST_F(InputMaps, TerrainGoesUnderTheCasesFreeSurface) {
  const auto geopotential = [](double lon, double lat, double) {
    return 9.80665 * swell(lon, lat, 0);
  };
  succeed("--time-end 720 --diagnostics ground,surface --output-nsteps 1" +
          flag_for("terrain_file = 'data.nc'\nadvection_velocity = 0",
                   {fine("z", "m**2 s**-2", geopotential)}));
  EXPECT_LT(initial_error("ground", [](double lon, double lat,
                                       double) { return damping(1, 8) * swell(lon, lat, 0); }),
            0.1);
  EXPECT_LT(initial_error("surface", [](double, double, double) { return 2.94e4 / 9.80616; }),
            1e-9);
  succeed("--restart output/state_000001.hdf5 --output-dir rest");
  succeed("--toml output/parameters_used.toml --output-dir again");
  for (const std::string folder : {"rest", "again"})
    EXPECT_TRUE(same_bytes(latest_state(folder), latest_state("output"))) << folder;
  flag_for("", {fine("z", "m", [](double, double, double) { return 7; })});
  EXPECT_TRUE(mentions(run("--restart output").err, {"warning", "data.nc\" holds other values"}));
}

TEST_F(InputMaps, TerrainIsSmoothedByNodeSpacingsAndTheRunSaysHowMuch) {
  const auto ridges = [](double lon, double lat, double) {
    return 500 * std::pow(std::cos(lat), 4) * std::cos(4 * lon);
  };
  for (const auto& [panel_size, spacings] : {std::pair(8, 2), std::pair(16, 2), std::pair(16, 6)}) {
    const Outcome outcome =
        succeed(concatenate("--time-end 0 --diagnostics ground --panel-size ", panel_size) +
                flag_for(concatenate("terrain_file = 'data.nc'\nterrain_smoothing = ", spacings),
                         {fine("z", "m", ridges)}));
    const double share = damping(4, panel_size, spacings);
    // A part in 200 is the filter's own error.
    EXPECT_LT(initial_error("ground", [&](double lon, double lat,
                                          double) { return share * ridges(lon, lat, 0); }),
              2.5);
    std::smatch said;
    ASSERT_TRUE(
        std::regex_search(outcome.out, said,
                          std::regex("terrain smoothing: a Gaussian of (\\S+) degrees.*\nhighest "
                                     "ground: 500 m in the file, (\\d+) m after")))
        << outcome.out;
    EXPECT_NEAR(std::stod(said[1]), spacings * 27.64 / panel_size, 0.05);
    EXPECT_NEAR(std::stod(said[2]), 500 * share, 2.5);
    std::filesystem::remove_all(m_folder / "output");
  }
}

TEST_F(InputMaps, TheSeaIsRaisedToTheFloorBeforeTheMeanIsTaken) {
  const std::string file = flag_for("terrain_file = 'data.nc'", {fine("z", "m", stripes)});
  succeed("--panel-size 2 --time-end 0 --diagnostics ground" + file);
  EXPECT_LT(initial_error("ground", [](double, double, double) { return -1000; }), 2);
  std::filesystem::remove_all(m_folder / "output");
  m_model = "atmosphere";
  succeed(
      "--float-type Float32 --panel-size 2 --levels 10 --z-top 20e3 --time-end 0 --diagnostics "
      "height" +
      file);
  EXPECT_LT(
      initial_error("height", [](double, double, double z) { return z + 500 * (1 - z / 20e3); }),
      0.5);
}

// The states of 0.1.0 note no smoothing.
TEST_F(InputMaps, SampledTerrainStaysSampledInARestart) {
  const Outcome outcome =
      succeed("--time-end 720 --diagnostics ground --output-nsteps 1" +
              flag_for("terrain_file = 'data.nc'\nterrain_smoothing = 0", {fine("z", "m", swell)}));
  EXPECT_TRUE(
      mentions(outcome.out, {"terrain smoothing: none", "highest ground: 500 m in the file\n"}));
  EXPECT_LT(initial_error("ground", swell), 0.1);
  Editor(m_folder / "output/state_000001.hdf5").erase("notes", "parameter terrain_smoothing");
  succeed("--restart output/state_000001.hdf5 --output-dir rest");
  EXPECT_TRUE(same_bytes(latest_state("rest"), latest_state("output")));
}

// With an even panel size there is a node on each pole, and this flow is fastest there.
TEST_F(InputMaps, AFlowOverThePolesLoadsAsTheCaseMakesIt) {
  m_folder.write("tilt.toml", "angle_alpha = 90\nadvection_velocity = 40\nrotation_rate = 0");
  succeed("--toml tilt.toml --time-end 0 --output-dir made");
  const auto east = [](double lon, double lat, double) {
    return 40 * std::cos(lon) * std::sin(lat);
  };
  const auto north = [](double lon, double, double) { return -40 * std::sin(lon); };
  const auto depth = [](double lon, double lat, double) {
    return (2.94e4 - 800 * math::square(std::cos(lon) * std::cos(lat))) / 9806.16;
  };
  succeed("--time-end 0" +
          flag_for("initial_file = 'data.nc'\ninitial_u_east = 'U'\ninitial_u_north = 'V'",
                   {fine("h", "km", depth), fine("U", "m/s", east), fine("V", "", north)}));
  const StateFile made(m_folder / latest_state("made")), loaded(m_folder / latest_state("output"));
  EXPECT_LT(largest_difference(loaded.values("u"), made.values("u")), 0.01);
  EXPECT_LT(largest_difference(loaded.values("h"), made.values("h")), 0.02);
}

// Isothermal air is exact between the file's levels, past them, and where they are missing.
TEST_F(InputMaps, TheAtmosphereStartsFromAFileOverItsTerrain) {
  m_model = "atmosphere";
  const Thermodynamics<> air;
  const MapLevels levels{MapLevels::Kind::height, {1500, 4000, 6000, 9000, 15000}};
  const auto pressure = [&](double, double, double z) {
    return 1000 * std::exp(-air.gravity * z / (air.dry_gas * 263.15));
  };
  const auto with_gaps = [&](double lon, double, double z) {
    return z == (lon < 2 ? 1500 : 6000) ? std::nan("") : pressure(0, 0, z);
  };
  const auto hills = [](double lon, double lat, double) { return swell(lon, lat, 0) + 500; };
  const std::vector<MapValues> maps = {
      fine("pressure", "hPa", with_gaps, levels),
      fine(
          "temperature", "degC", [](double, double, double) { return -10; }, levels),
      fine("hills", "m", hills), fine("sea", "m", [](double, double, double) { return -4000; })};
  const std::string flags =
                        "--panel-size 4 --levels 10 --z-top 20e3 --time-end 0 --diagnostics "
                        "pressure,height,temperature",
                    names =
                        "initial_file = 'data.nc'\ninitial_u_east = ''\ninitial_u_north = "
                        "''\nterrain_file = 'data.nc'\nterrain_smoothing = 0\nterrain_variable = ";
  succeed(flags + flag_for(names + "'sea'", maps));
  EXPECT_LT(initial_error("height", [](double, double, double z) { return z; }), 1e-6);
  EXPECT_LT(initial_error("temperature", [](double, double, double) { return 263.15; }), 1e-9);
  EXPECT_LT(
      initial_error("pressure", [&](double, double, double z) { return 100 * pressure(0, 0, z); }),
      1e-6);
  succeed(flags + flag_for(names + "'hills'", maps));
  EXPECT_LT(
      initial_error("height", [&](double lon, double lat,
                                  double z) { return z + hills(lon, lat, 0) * (1 - z / 20e3); }),
      0.2);
}

TEST_F(InputMaps, WhatAFileDoesNotReachOrCannotMeanIsRefused) {
  m_model = "atmosphere MoistAquaplanet";
  const MapLevels low{MapLevels::Kind::height, {0, 1500, 3000}},
      whole{MapLevels::Kind::height, {0, 1500, 3000, 4500, 20e3}},
      high{MapLevels::Kind::height, {7000, 8000, 20e3}};
  const auto hectopascals = [](double z) { return 1001 * std::exp(-z / 8000); };
  const auto cut_off = [&](double z) { return z > 3000 ? std::nan("") : hectopascals(z); };
  const auto upside_down = [&](double z) { return hectopascals(20e3 - z); };
  const struct {
    const char* quantity;
    MapValues map;
    const char* phrase;
  } cases[] = {
      {"pressure", layers("v", "", whole, hectopascals), "is 1001 Pa"},
      {"pressure", layers("v", "kPa", whole, hectopascals), "its true units"},
      {"pressure", layers("v", "hPa", whole, upside_down), "direction of its levels"},
      {"pressure", layers("v", "hPa", low, hectopascals), "go from 0 to 3000"},
      {"pressure", layers("v", "hPa", whole, cut_off), "only missing values"},
      {"temperature", uniform("v", "K", 250, low), "go from 0 to 3000"},
      {"temperature", uniform("v", "K", 250, high), "go from 7000 to 20000"},
      {"temperature", uniform("v", "K", 250, {MapLevels::Kind::height, {2}}), "two or more"},
      {"pressure", uniform("v", "Pa", 1e5, {MapLevels::Kind::pressure, {1e3, 1e5}}), "on heights"},
      {"temperature", uniform("v", "", 15, whole), "It has no units"},
      {"temperature", uniform("v", "degC", 288, whole), "is 561.15 K"},
      {"water", uniform("v", "", 12, whole), "It has no units"},
      {"water", uniform("v", "%", 5, whole), "another quantity"},
      {"water", uniform("v", "mol mol-1", 0.01, whole), "another quantity"},
      {"u_", uniform("v", "m/s", -999, whole), "mark that value as missing"},
      {"u_", uniform("v", "m/s", 10, low), "go from 0 to 3000"}};
  for (const auto& [quantity, map, phrase] : cases) {
    expect_refusal(small_atmosphere + flag_for(only(quantity, true), {map}),
                   {"p.toml:1", concatenate("initial_", quantity), phrase});
  }
  const std::pair<MapValues, const char*> faults[] = {
      {uniform("z", "m", 32767), "is 32767 m"},
      {uniform("z", "", 50e3), "It has no units"},
      {uniform("Depth", "m", 4000), "positive = \"down\""}};
  for (const auto& [map, phrase] : faults) {
    expect_refusal(small_atmosphere + flag_for("terrain_file = 'data.nc'", {map}),
                   {"terrain_file", phrase});
  }
}

// Over a plateau of 1000 m, a level of the height z on flat ground is at 1000 + 0.95 z.
TEST_F(InputMaps, HeightsOverTheSeaAndOverTheGroundAreToldApart) {
  m_model = "atmosphere";
  const auto lapse = [](double z) { return 290 - 0.004 * z; };
  for (const auto& [kind, zero] :
       {std::pair(MapLevels::Kind::height, 0), std::pair(MapLevels::Kind::above_ground, 1000)}) {
    succeed(
        concatenate(small_atmosphere, "--diagnostics temperature") +
        flag_for(only("temperature", false) + "terrain_file = 'data.nc'\nterrain_variable = 'g'",
                 {layers("v", "K", {kind, {0, 19000, 19100}}, lapse), uniform("g", "m", 1000)}));
    const double under = zero;
    EXPECT_LT(
        initial_error("temperature",
                      [&](double, double, double z) { return lapse(1000 + 0.95 * z - under); }),
        1e-9);
  }
}

TEST_F(InputMaps, UnitsNeedTheirDatabaseOnlyToBeConverted) {
  const Setting without{{"UDUNITS2_XML_PATH=absent.xml"}};
  const std::string flags = "--panel-size 1 --time-end 0";
  succeed(flags + flag_for("terrain_file = 'data.nc'", {uniform("z", "m", 1)}), without);
  expect_refusal(flags + flag_for("terrain_file = 'data.nc'", {uniform("z", "km", 1)}),
                 {"absent.xml", "set UDUNITS2_XML_PATH"}, without);
}

TEST_F(InputMaps, WhatCannotBeUsedIsNamedWithItsParameter) {
  const std::vector<MapValues> maps = {fine("a", "K", swell), fine("b", "m", swell)};
  expect_refusal(flag_for("terrain_file = 'none.nc'", maps),
                 {"p.toml:1", "terrain_file", "case/none.nc"});
  expect_refusal(flag_for("terrain_file = 'data.nc'", maps), {"terrain_variable", "a, b"});
  expect_refusal(flag_for("terrain_file = 'data.nc'\nterrain_variable = 'a'", maps),
                 {"\"K\"", "\"m\""});
  for (const std::string smoothing : {"-1", "300e3"}) {
    expect_refusal(flag_for("terrain_file = 'data.nc'\nterrain_smoothing = " + smoothing, maps),
                   {"p.toml:2", "\"terrain_smoothing\" must be"});
  }
  expect_refusal(flag_for("initial_file = 'data.nc'", maps), {"initial_h", "a, b"});
  EXPECT_EQ(m_folder.list(), Names{"case"});
  succeed("--panel-size 1 --time-end 0 --diagnostics h,u");
  expect_refusal(flag_for("initial_file = '../output/diagnostics_000000000.nc'", maps),
                 {"p.toml:1", "would move aside"});
  m_model = "atmosphere";
  expect_refusal(
      flag_for("initial_file = 'data.nc'\ninitial_pressure = ''\ninitial_temperature = 't'",
               {fine("t", "K", swell)}),
      {"initial_temperature", "on heights"});
}

}  // namespace
}  // namespace gnomon::test
