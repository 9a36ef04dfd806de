// The diagnostics and the means in time that a run writes to NetCDF.
#include <gnomon/gnomon.hpp>
#include <gnomon/physics/thermodynamics.hpp>

#include "support/netcdf_output.hpp"

namespace gnomon::test {
namespace {

class RunDiagnostics : public WithNetcdfOutput {
 protected:
  // By the trapezoidal rule, from the instants at these steps' times.
  void expect_mean(const std::string& name, int first, const std::vector<double>& times) const {
    const int last = first + static_cast<int>(times.size()) - 1;
    const MapValues mean = read(name, last, "output/means");
    std::vector<double> expected(mean.values.size());
    for (int k = 0; k < last - first; ++k) {
      const MapValues before = read(name, first + k), after = read(name, first + k + 1);
      const double share = (times[k + 1] - times[k]) / (times.back() - times.front());
      for (std::size_t i = 0; i < expected.size(); ++i)
        expected[i] += share * (before.values[i] + after.values[i]) / 2;
    }
    const double size = *std::max_element(expected.begin(), expected.end());
    EXPECT_LT(largest_difference(mean.values, expected), 1e-12 * size)
        << name << " from step " << first;
  }
};

// The bounds are a thousandth of each one's size, which derivatives of cubics on 11 degrees meet.
TEST_F(RunDiagnostics, ThoseOfASolidRotationAreItsFormulas) {
  succeed(
      "--time-end 0 --output-nsteps 0 --diagnostics h,U --diagnostics "
      "vorticity,divergence,potential_vorticity,h");
  constexpr double radius = 6.37122e6, spin = 7.292e-5, turn = 2 * math::pi / (12 * 86400);
  const auto depth = [&](double, double lat, double) {
    return (2.94e4 - radius * radius * turn * (spin + turn / 2) * math::square(std::sin(lat))) /
           9.80616;
  };
  EXPECT_LT(initial_error("h", depth), 3);
  EXPECT_LT(initial_error("u_east", [&](double, double lat,
                                        double) { return turn * radius * std::cos(lat); }),
            0.04);
  EXPECT_LT(initial_error("vorticity",
                          [&](double, double lat, double) { return 2 * turn * std::sin(lat); }),
            2e-3 * turn);
  EXPECT_LT(initial_error("divergence", [](double, double, double) { return 0; }), 2e-3 * turn);
  EXPECT_LT(initial_error("potential_vorticity",
                          [&](double, double lat, double) {
                            return 2 * (spin + turn) * std::sin(lat) / depth(0, lat, 0);
                          }),
            1.4e-10);
  EXPECT_EQ(read("u_north").units, "m s-1");
  EXPECT_EQ(m_folder.list("output"), (Names{"diagnostics_000000000.nc", "parameters_used.toml"}));
}

TEST_F(RunDiagnostics, AMeanIsTheIntegralOverItsIntervalAndGoesOnThroughARestart) {
  const std::string flags = "RossbyHaurwitz --panel-size 2 --time-step 400 --time-end 2100 ";
  succeed(flags + "--diagnostics h,u,vorticity --output-nsteps 1 --output-dir instants");
  succeed(flags + "--means u,vorticity,h --diagnostics-nsteps 4 --output-nsteps 2");
  EXPECT_EQ(difference(latest_state("output"), latest_state("instants")), "");
  const std::string last = read_file(m_folder / "output/means_000000006.nc");
  succeed("--restart output/state_000002.hdf5");
  EXPECT_TRUE(read_file(m_folder / "output/means_000000006.nc") == last);
  EXPECT_EQ(m_folder.list("output/previous_1"), (Names{"means_000000006.nc", "state_000003.hdf5"}));
  using Copy = std::filesystem::copy_options;
  std::filesystem::copy(m_folder / "instants", m_folder / "output",
                        Copy::recursive | Copy::skip_existing);
  for (const char* name : {"h", "u_north", "vorticity"}) {
    expect_mean(name, 0, {0, 400, 800, 1200, 1600});
    expect_mean(name, 4, {1600, 2000, 2100});
  }
}

TEST_F(RunDiagnostics, ARestartWithNoStepsAddsThemButReplacesNone) {
  succeed("--panel-size 1 --time-end 360");
  succeed("--restart output --diagnostics h");
  EXPECT_TRUE(mentions(run("--restart output --diagnostics u").err, {"stays as it is"}));
  EXPECT_EQ(read("h", 1).units, "m");
}

// The case's air is at 300 K, where the logarithm of pressure is linear in height.
TEST_F(RunDiagnostics, TheAtmospheresComeAtHeightsAndAtPressures) {
  m_model = "atmosphere";
  const std::string flags =
      "TracerTransport --panel-size 3 --levels 12 --time-end 0 --diagnostics "
      "temperature,height,theta,tracer_0,w,u,vorticity ";
  const Thermodynamics<> air;
  succeed(flags + "--diagnostics-pressures 85000,50000,30000");
  EXPECT_EQ(read("height").levels.kind, MapLevels::Kind::pressure);
  EXPECT_LT(initial_error("temperature", [](double, double, double) { return 300; }), 1e-4);
  EXPECT_LT(initial_error("height",
                          [&](double, double, double p) {
                            return air.dry_gas * 300 / air.gravity * std::log(1e5 / p);
                          }),
            0.01);
  succeed(flags + "--diagnostics-heights 3500 --toml output/parameters_used.toml");
  EXPECT_LT(initial_error("theta",
                          [&](double, double, double z) {
                            return 300 * std::exp(air.gravity * z / (air.dry_cp() * 300));
                          }),
            1e-4);
  EXPECT_LT(initial_error("tracer_0", [](double, double, double) { return 1; }), 1e-12);
}

TEST_F(RunDiagnostics, TheyLeaveTheAtmosphereAsItIsOnEveryKindOfSpace) {
  m_model = "atmosphere";
  m_folder.write("box.toml", "domain_breadth = 4000");
  for (const std::string flags :
       {"MoistAquaplanet --panel-size 2 --levels 19 --time-end 2000 --float-type Float32",
        "SingleColumn --time-end 300", "MountainWave --panel-size 20 --levels 10 --time-end 10",
        "RisingBubble --toml box.toml --panel-size 5 --levels 10 --time-end 5"}) {
    succeed(flags + " --output-dir plain");
    succeed(flags +
            " --diagnostics rho,u,w --means theta,u --diagnostics-nsteps 2 --diagnostics-pressures "
            "7e4");
    EXPECT_EQ(difference(latest_state("output"), latest_state("plain")), "") << flags;
    EXPECT_TRUE(exists("output/means_000000002.nc")) << flags;
  }
}

TEST_F(RunDiagnostics, MeanEvaporationLessPrecipitationIsTheGainOfWaterThroughARestart) {
  m_model = "atmosphere";
  constexpr double end = 180300;  // the last of 201 steps is cut short
  succeed(concatenate(
      "MoistAquaplanet --panel-size 2 --levels 19 --time-step 900 --time-end ", end,
      " --output-nsteps 150 --diagnostics-nsteps 1000 --diagnostics-method conservative",
      " --means precipitation,evaporation,theta --diagnostics column_water,precipitation"));
  const auto global_mean = [](const MapValues& map) { return integral_of(map) / (4 * math::pi); };
  const auto amount = [&](const char* name) {
    return end * global_mean(read(name, 201, "output/means"));
  };
  const double gain = global_mean(read("column_water", 201)) - global_mean(read("column_water"));
  EXPECT_GT(amount("precipitation"), 0.01);
  EXPECT_NEAR(amount("evaporation") - amount("precipitation"), gain, 1e-12);
  EXPECT_EQ(read("precipitation").standard_name, "precipitation_flux");

  succeed("--restart output/state_000001.hdf5 --output-dir rest");
  EXPECT_TRUE(same_bytes("rest/means_000000201.nc", "output/means_000000201.nc"));
  succeed("--restart output/state_000002.hdf5 --output-dir last");
  EXPECT_TRUE(same_bytes("last/diagnostics_000000201.nc", "output/diagnostics_000000201.nc"));
}

TEST_F(RunDiagnostics, ARestartInheritsTheBilinearMethod) {
  const std::string flags =
      "RossbyHaurwitz --panel-size 2 --time-step 400 --time-end 800 --output-nsteps 1 "
      "--diagnostics h ";
  succeed(flags + "--diagnostics-method bilinear");
  succeed(flags + "--output-dir spectral");
  succeed("--restart output/state_000001.hdf5 --output-dir rest");
  EXPECT_EQ(read("h", 2, "rest/diagnostics").values, read("h", 2).values);
  EXPECT_NE(read("h", 2, "spectral/diagnostics").values, read("h", 2).values);
}

#ifdef GNOMON_HAS_MPI
TEST_F(RunDiagnostics, TheyAreTheSameOnSeveralRanks) {
  const std::string flags =
      "Mountain --panel-size 2 --time-end 1800 --diagnostics u,vorticity --means surface "
      "--diagnostics-method conservative";
  succeed(flags);
  succeed(flags + " --output-dir spread", on_ranks(3));
  EXPECT_EQ(m_folder.list("spread"), m_folder.list("output"));
  EXPECT_LT(largest_difference(read("surface", 5, "spread/means").values,
                               read("surface", 5, "output/means").values),
            1e-10);
  EXPECT_LT(
      largest_difference(read("u_east", 5, "spread/diagnostics").values, read("u_east", 5).values),
      1e-12);
}
#endif

TEST_F(RunDiagnostics, BadOnesAreRefusedBeforeAnythingIsWritten) {
  expect_refusal("--means vortycity", {"Did you mean vorticity?", "divergence"});
  expect_refusal("--diagnostics h --diagnostics-columns 1e6 --diagnostics-rows 1e6", {"memory"});
  m_model = "atmosphere SingleColumn";
  expect_refusal("--means vorticity", {"Unknown diagnostic", "water, rain"});
  expect_refusal("--means w --diagnostics-heights 1,2 --diagnostics-pressures 5", {"one kind"});
  expect_refusal("--means w --diagnostics-heights 1,3,2", {"only rise or only fall"});
  expect_refusal("--means w --diagnostics-pressures 500hPa", {"pascals", "500hPa"});
  expect_refusal(toml_flag("\nmeans = ['tetha']"), {"p.toml:2: \"means\"", "theta?"});
  EXPECT_EQ(m_folder.list(), Names{"p.toml"});
}

}  // namespace
}  // namespace gnomon::test
