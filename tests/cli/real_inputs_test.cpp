// Runs from data as researchers bring it: analyses on pressures, and sea temperatures in time.
#include <filesystem>
#include <gnomon/physics/thermodynamics.hpp>

#include "support/netcdf_output.hpp"

namespace gnomon::test {
namespace {

// Air that cools by 6.5 K/km from 290 K and 1010 hPa at sea level.
const Thermodynamics<> dry;
double temperature_at(double z) { return 290 - 0.0065 * z; }
double pressure_at(double z) {
  return 1.01e5 * std::pow(temperature_at(z) / 290, dry.gravity / (0.0065 * dry.dry_gas));
}
double height_of(double p) {
  return 290 / 0.0065 * (1 - std::pow(p / 1.01e5, 0.0065 * dry.dry_gas / dry.gravity));
}

class RealInputs : public WithNetcdfOutput {
 protected:
  RealInputs() { m_model = "atmosphere"; }

  // Values under the ground of a plateau are missing.
  void write_pressure_levels(const MapLevels& levels, double stretch = 1) const {
    const auto map = [&](const char* name, const char* units,
                         const std::function<double(double)>& of_height) {
      return map_of(name, units, MapGrid::lon_lat(36, 18), levels,
                    [&](double lon, double, double p) {
                      return lon > 1 && p > 8e4 ? std::nan("") : of_height(height_of(p));
                    });
    };
    write_netcdf(m_folder / "data.nc",
                 {0,
                  {map("temperature", "K", temperature_at),
                   map("z", "m2 s-2", [&](double z) { return 9.80665 * z * stretch; }),
                   map("u_east", "m s-1", [](double) { return 0; }),
                   map("u_north", "m s-1", [](double) { return 0; })}});
  }

  // On flat ground the air stays at rest. A mountain takes the pressure of its height.
  void expect_the_standard_air(const std::string& parameters) const {
    const std::string flags = "BalancedFlow --panel-size 3 --levels 20 --z-top 15e3 --toml p.toml ";
    m_folder.write("p.toml", parameters);
    const Outcome still = succeed(flags + "--time-end 3600");
    EXPECT_LT(std::max(still.number("greatest w"), -still.number("least w")), 1e-5);
    m_folder.write("p.toml", parameters + "mountain_height = 3000\n");
    succeed(flags +
            "--time-end 0 --diagnostics temperature,pressure,height --diagnostics-columns 4 "
            "--diagnostics-rows 3");
    const std::vector<double> heights = read("height").values,
                              temperatures = read("temperature").values,
                              pressures = read("pressure").values;
    for (std::size_t k = 0; k < heights.size(); ++k) {
      ASSERT_NEAR(temperatures[k], temperature_at(heights[k]), 0.01) << k;
      // The model's balance is of second order, and leaves (750 m / 7 km)^2 / 12 for each scale
      // height.
      ASSERT_NEAR(pressures[k] / pressure_at(heights[k]), 1, 2.5e-3) << k;
    }
  }

  const MapLevels m_levels{MapLevels::Kind::pressure, {5e3, 1e4, 2e4, 3e4, 5e4, 7e4, 8.5e4, 1e5}};
  const std::string m_on_pressures =
      "initial_file = 'data.nc'\ninitial_geopotential_height = 'z'\n";
};

TEST_F(RealInputs, AnAnalysisOnPressuresIsBalancedOverOurGround) {
  write_pressure_levels(m_levels);
  expect_the_standard_air(m_on_pressures);
}

TEST_F(RealInputs, AnAnalysisOnHybridLevelsIsBalancedOverOtherGround) {
  if (!is_installed("ncgen")) GTEST_SKIP() << "ncgen is not installed";
  const std::vector<double> a = {5e3, 1.5e4, 2e4, 1e4, 0}, b = {0, 0, 0.2, 0.6, 0.99};
  std::ostringstream text;
  text
      << std::setprecision(17)
      << R"(netcdf f { dimensions: lat = 2; lon = 1; k = 5; variables: int lat(lat), lon(lon), k(k);
    double ap(k), b(k), ps(lat, lon), orog(lat, lon), temperature(k, lat, lon), u_east(k, lat, lon), u_north(k, lat, lon);
    k:standard_name = "atmosphere_hybrid_sigma_pressure_coordinate"; k:formula_terms = "ap: ap b: b ps: ps";
    data: lat = -45, 45; lon = 0; k = 1, 2, 3, 4, 5; ap = 5e3, 1.5e4, 2e4, 1e4, 0; b = 0, 0, 0.2, 0.6, 0.99;
    u_east = 0, 0, 0, 0, 0, 0, 0, 0, 0, 0; u_north = 0, 0, 0, 0, 0, 0, 0, 0, 0, 0; orog = 1500, 1500; ps = )"
      << pressure_at(1500) << ", " << pressure_at(1500) << "; temperature = ";
  for (std::size_t k = 0; k < 10; ++k)
    text << temperature_at(height_of(a[k / 2] + b[k / 2] * pressure_at(1500)))
         << (k < 9 ? ", " : "; }");
  m_folder.write("f.cdl", text.str());
  ASSERT_EQ(run_in(m_folder, {"ncgen", "-o", "data.nc", "f.cdl"}).status, 0);
  expect_the_standard_air("initial_file = 'data.nc'\n");
}

// The jets are a steady solution, so what returns through pressure levels must stay as it is.
TEST_F(RealInputs, MoistJetsComeBackFromPressureLevels) {
  const std::string flags =
      "MoistAquaplanet --levels 30 --z-top 20e3 --time-end 0 --diagnostics-heights 500,5000,12000 ";
  succeed(
      "MoistAquaplanet --levels 60 --time-end 0 --output-dir source --diagnostics "
      "temperature,u,water,geopotential_height "
      "--diagnostics-pressures "
      "99000,92500,85000,77500,70000,60000,50000,40000,30000,25000,20000,15000,10000,7000,5000,"
      "3000");
  m_folder.write("p.toml", "initial_file = 'source/diagnostics_000000000.nc'");
  succeed(flags + "--diagnostics temperature,u,water,surface_pressure --output-dir case");
  succeed(flags + "--diagnostics temperature,u,water,surface_pressure --toml p.toml");
  // Each is 2% of how much it varies over the sphere, which is what lines over 5 degrees miss.
  for (const auto& [name, bound] : std::vector<std::pair<const char*, double>>{
           {"temperature", 1.4}, {"u_east", 0.6}, {"water", 5e-4}})
    EXPECT_LT(largest_difference(read(name).values, read(name, 0, "case/diagnostics").values),
              bound)
        << name;
  EXPECT_LT(initial_error("surface_pressure", [](double, double, double) { return 1e5; }), 30);
}

TEST_F(RealInputs, AnAnalysisThatCannotBeRightIsRefused) {
  m_folder.write("p.toml", m_on_pressures);
  const std::string flags = "BalancedFlow --panel-size 1 --time-end 0 --toml p.toml ";
  write_pressure_levels(m_levels);
  expect_refusal(flags, {"initial_file", "does not reach the height", "--z-top"});
  write_pressure_levels(m_levels, 9.8);
  expect_refusal(flags + "--z-top 15e3", {"m deep", "units of the heights"});
}

// The ground radiates as a black body, so that shows its temperature in the middle of a step.
TEST_F(RealInputs, TheSeaFollowsItsFileFromTheStartDate) {
  const auto sea = [](std::size_t k) {
    const MapValues map =
        map_of("sst", "degC", MapGrid::lon_lat(8, 4), {}, [&](double lon, double, double) {
          return lon > 2 ? std::nan("") : 10 + 4.0 * static_cast<double>(k);
        });
    return MapFrame{
        3600.0 * static_cast<double>(k), {map}, {}, "seconds since 1999-12-31 23:00:00"};
  };
  write_netcdf(m_folder / "sea.nc", 4, sea);
  m_folder.write("p.toml",
                 "sea_temperature_file = 'sea.nc'\nstart_date = "
                 "'2000-01-01'\nstefan_boltzmann_constant = 5e-8");
  const std::string flags =
      "MoistAquaplanet --panel-size 1 --levels 19 --toml p.toml --time-step 900 ";
  succeed(flags + "--time-end 5400 --diagnostics surface_longwave_up --diagnostics-nsteps 1");
  for (const int step : {1, 4, 6}) {
    for (const double flux : read("surface_longwave_up", step).values)
      ASSERT_NEAR(std::pow(flux / 5e-8, 0.25), 273.15 + 14 + step - 0.5, 1e-9) << step;
  }
  expect_refusal(flags + "--time-end 86400", {"sea_temperature_file", "none for its day 1"});
  m_folder.write("p.toml", "sea_temperature_file = 'sea.nc'\nstart_date = '1999-12-31'");
  expect_refusal(flags + "--time-end 86400", {"sea_temperature_file", "none for its day 0"});
}

TEST_F(RealInputs, TheAquaplanetRunsOverObservedSeasAndRestartsToTheBit) {
  const std::string coads = "/usr/share/ferret-vis/data/coads_climatology.cdf";
  if (!std::filesystem::exists(coads)) GTEST_SKIP() << "ferret-datasets is not installed";
  // January's record is 15 days and 6 hours into the year, so the run passes it.
  m_folder.write("p.toml", "sea_temperature_file = '" + coads +
                               "'\nsea_temperature_variable = 'SST'\nstart_date = '2027-01-16'");
  succeed(
      "MoistAquaplanet --panel-size 4 --levels 19 --toml p.toml --float-type Float32 --time-step "
      "900 --time-end 43200 "
      "--output-nsteps 16 --means surface_longwave_up --diagnostics-nsteps 48");
  const MapValues flux = read("surface_longwave_up", 48, "output/means"),
                  sea = read_netcdf(coads, "SST");
  // The warm pool, the open north Pacific and the south Atlantic, between nodes 7 degrees apart.
  for (const auto& [lon, lat] :
       std::vector<std::pair<double, double>>{{160, 0}, {-160, 25}, {-15, -25}})
    EXPECT_NEAR(std::pow(flux.interpolate(lon, lat) / 5.67e-8, 0.25) - 273.15,
                sea.interpolate(lon, lat), 1);
  for (const int state : {1, 2}) {
    succeed(concatenate("--restart output/state_00000", state, ".hdf5 --output-dir rest"));
    EXPECT_TRUE(same_bytes(latest_state("rest"), latest_state("output"))) << state;
  }
#ifdef GNOMON_HAS_MPI
  succeed("--restart output/state_000001.hdf5 --output-dir spread", on_ranks(3));
  EXPECT_TRUE(same_bytes(latest_state("spread"), latest_state("output")));
#endif
}

}  // namespace
}  // namespace gnomon::test
