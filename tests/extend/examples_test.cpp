// The examples of docs/extend, as programs that were built against the installed package.
#include <gnomon/netcdf/netcdf.hpp>
#include <gnomon/physics/thermodynamics.hpp>
#include <sstream>

#include "support/program.hpp"

namespace gnomon::test {
namespace {

class Extend : public InFolder<testing::Test> {
 protected:
  Outcome example(const std::string& line, const Setting& setting = {}) const {
    std::istringstream words(line);
    std::vector<std::string> command(std::istream_iterator<std::string>(words), {});
    command[0] = GNOMON_EXAMPLES "/" + command[0];
    return run_in(m_folder, command, setting);
  }

  Outcome passes(const std::string& line, const Setting& setting = {}) const {
    Outcome outcome = example(line, setting);
    EXPECT_EQ(outcome.status, 0) << line;
    EXPECT_EQ(outcome.err, "") << line;
    return outcome;
  }

  const std::string m_pool = "warm_pool --panel-size 3 --levels 10 --time-step 300 ";
  const std::string m_sea = "sunlit_sea --cells 4,4,8 ";
};

TEST_F(Extend, TheWarmPoolRestartsToTheSameBitsWithItsParameter) {
  m_folder.write("p.toml", "pool_heating = 20");
  for (const std::string precision : {"Float32", "Float64"}) {
    const std::string flags = m_pool + "--toml p.toml --time-end 3000 --float-type " + precision;
    passes(flags + " --output-nsteps 5 --output-dir whole");
    passes("warm_pool --restart whole/state_000001.hdf5 --output-dir rest");
    EXPECT_TRUE(same_bytes("whole/state_000002.hdf5", "rest/state_000002.hdf5")) << precision;
  }
}

TEST_F(Extend, TheWarmPoolHeatsOnlyAsItsParameterSaysAndTheBudgetCloses) {
  const auto inflow_with = [&](int heating) {
    m_folder.write("p.toml", concatenate("pool_heating = ", heating));
    const Outcome outcome =
        passes(m_pool + concatenate("--toml p.toml --time-end 300 --output-dir by_", heating));
    EXPECT_LT(std::abs(outcome.number("energy drift")), 1e-13);
    return outcome.number("energy inflow");
  };
  const double none = inflow_with(0), once = inflow_with(2) - none;
  EXPECT_NE(once, 0);
  EXPECT_NEAR((inflow_with(6) - none) / once, 3, 1e-9);
  m_model = "atmosphere";
  succeed("HeldSuarez --panel-size 3 --levels 10 --time-step 300 --time-end 300");
  EXPECT_EQ(StateFile(m_folder / "by_0/state_000001.hdf5").values("rho_e"),
            StateFile(m_folder / "output/state_000001.hdf5").values("rho_e"));
}

TEST_F(Extend, TheWarmPoolWritesItsDiagnostic) {
  if (!has_netcdf()) GTEST_SKIP() << "This build has no NetCDF.";
  passes(m_pool + "--time-end 600 --means dry_static_energy,temperature,height");
  const auto mean = [&](const char* name) {
    return read_netcdf(m_folder / "output/means_000000002.nc", name).values;
  };
  const Thermodynamics<> air;
  const std::vector<double> energy = mean("dry_static_energy"), temperature = mean("temperature"),
                            z = mean("height");
  ASSERT_FALSE(energy.empty());
  for (std::size_t k = 0; k < energy.size(); ++k)
    ASSERT_NEAR(energy[k] / (air.dry_cp() * temperature[k] + air.gravity * z[k]), 1, 1e-12);
}

// The sea is 32 m deep, and its mean temperature is 19.84 degrees.
TEST_F(Extend, TheSunlitSeaGainsTheLightThatItAbsorbs) {
  const auto inflow_with = [&](int sunlight) {
    m_folder.write("p.toml", concatenate("sunlight = ", sunlight));
    const Outcome outcome = passes(m_sea + "--toml p.toml --time-end 120 --output-nsteps 0");
    EXPECT_LT(std::abs(outcome.number("T drift")), 1e-13);
    return outcome.number("T inflow");
  };
  const double absorbed = 500 * (1 - std::exp(-3.2)) * 120, heat = 1026 * 3991 * 19.84 * 32;
  EXPECT_NEAR((inflow_with(500) - inflow_with(0)) / (absorbed / heat), 1, 1e-5);
}

TEST_F(Extend, TheSunlitSeaRestartsToTheSameBitsUnderItsRisingWind) {
  for (const std::string precision : {"Float32", "Float64"}) {
    passes(m_sea + "--time-end 240 --output-nsteps 2 --output-dir whole --float-type " + precision);
    passes("sunlit_sea --restart whole/state_000001.hdf5 --output-dir rest");
    EXPECT_TRUE(same_bytes("whole/state_000002.hdf5", "rest/state_000002.hdf5")) << precision;
  }
}

TEST_F(Extend, TheSunlitSeaWritesItsDiagnostic) {
  if (!has_netcdf()) GTEST_SKIP() << "This build has no NetCDF.";
  passes(m_sea + "--time-end 120 --means heat_flux_up");
  EXPECT_TRUE(
      mentions(read_file(m_folder / "output/means_000000002.nc"), {"heat_flux_up", "W m-2"}));
}

// The example checks that itself, and gives the verdict as its status.
TEST_F(Extend, TheDyeFadesAtItsRate) { passes("dyed_wave"); }

// Rayleigh's equation gives 0.159 for the sinuous mode of wavenumber 1.
TEST_F(Extend, BickleysJetGrowsAtRayleighsRateThroughRestarts) {
  const double early = passes("bickley --time-end 15").number("wave");
  const double late = passes("bickley --restart output --time-end 25").number("wave");
  EXPECT_NEAR(std::log(late / early) / 10 / 0.159, 1, 0.03);
  const double mass = passes("bickley --restart output --time-end 40").number("mass");
  EXPECT_NEAR(mass / (8 * math::square(math::pi)), 1, 1e-13);
  passes("bickley --output-dir whole");
  EXPECT_EQ(difference(latest_state("output"), latest_state("whole")), "");
}

TEST_F(Extend, BickleysJetRepeatsFromItsRecordOnOtherRanks) {
  m_folder.write("p.toml", "hyperdiffusion = 1e-4\npanel_size = 5");
  passes("bickley --toml p.toml --time-end 1");
  passes("bickley --toml output/parameters_used.toml --output-dir again", on_ranks_or_alone(3));
  EXPECT_EQ(difference(latest_state("output"), latest_state("again")), "");
  passes("bickley --panel-size 5 --time-end 1 --output-dir usual");
  EXPECT_NE(difference(latest_state("output"), latest_state("usual")), "");
}

TEST_F(Extend, BickleysJetIsToldWhatItCannotDo) {
  const auto refusal = [&](const std::string& flags) {
    const Outcome outcome = example("bickley " + flags);
    EXPECT_NE(outcome.status, 0) << flags;
    return outcome.err;
  };
  EXPECT_TRUE(mentions(refusal("--float-type Float32"), {"--float-type Float64"}));
  EXPECT_TRUE(mentions(refusal("--time-step auto"), {"no automatic step", "--time-step"}));
  EXPECT_TRUE(mentions(refusal("--levels 4"), {"Unknown flag --levels"}));
  EXPECT_TRUE(mentions(refusal("--time-step 1"), {"non-finite in step", "x ", "(element"}));
  succeed("--panel-size 1 --time-end 0 --output-dir sphere");
  EXPECT_TRUE(mentions(refusal("--restart sphere"), {"shallow-water", "jet"}));
}

}  // namespace
}  // namespace gnomon::test
