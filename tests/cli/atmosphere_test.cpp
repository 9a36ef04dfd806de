// Short versions of the atmosphere's cases. docs/models/atmosphere.md has the full ones.
#include <cmath>

#include "support/program.hpp"

namespace gnomon::test {
namespace {

class Atmosphere : public InFolder<testing::Test> {
 protected:
  Atmosphere() { m_model = "atmosphere"; }

  Outcome simulate(const std::string& flags, const std::string& parameters = "") const {
    return succeed(flags + " --output-nsteps 0" + toml_flag(parameters));
  }

  /// In both precisions. Rounding errors add up as a random walk.
  void expect_budgets(const std::string& flags, const std::string& parameters,
                      const Names& totals) const {
    SCOPED_TRACE(flags + "\n" + parameters);
    for (const bool is_single : {false, true}) {
      const Outcome outcome =
          simulate(flags + (is_single ? " --float-type Float32" : ""), parameters);
      const double rounding = std::ldexp(std::sqrt(outcome.number("steps")), is_single ? -23 : -52);
      EXPECT_GE(outcome.number("steps"), 8);
      for (const std::string& total : totals) {
        EXPECT_LE(std::abs(outcome.number(total + " drift")), 2 * rounding) << total;
      }
    }
  }
};

TEST_F(Atmosphere, KeepsMassEnergyAndTracersOnEveryKindOfSpace) {
  const Names totals = {"dry mass", "energy", "tracer"};
  const std::string globe = "BaroclinicWave --panel-size 3 --levels 9 --time-end 14400";
  expect_budgets(globe, "tracer_count = 3", totals);
  expect_budgets(globe + " --poly-nodes 5", "tracer_count = 1\nmountain_height = 2000", totals);
  expect_budgets("RisingBubble --panel-size 7 --levels 11 --time-end 60",
                 "tracer_count = 1\ndomain_breadth = 9000", totals);
  expect_budgets("DensityCurrent --panel-size 20 --levels 11 --time-end 60", "tracer_count = 1",
                 totals);
  expect_budgets("MountainWave --panel-size 20 --levels 11 --time-end 60", "tracer_count = 1",
                 totals);
}

TEST_F(Atmosphere, ForcedBudgetsCloseWithEachChoiceOfSchemes) {
  const Names totals = {"dry mass", "energy", "water"};
  const std::string globe = " --panel-size 2 --levels 12 --time-end 21600";
  expect_budgets("HeldSuarez" + globe, "", {"dry mass", "energy"});
  expect_budgets("MoistAquaplanet" + globe, "", totals);
  expect_budgets("MoistAquaplanet" + globe, "mountain_height = 1000\nkessler_rain = 0", totals);
  expect_budgets("SingleColumn --time-end 7200", "", totals);
  expect_budgets("SingleColumn --time-end 600 --time-step 5",
                 "kessler_rain = 0\nmass_flux = 0\nimplicit_mixing = 0", totals);
}

TEST_F(Atmosphere, AWarmSeaGivesAColumnWaterAndAColdOneTakesIt) {
  const Outcome warm = simulate("SingleColumn --time-end 3600");
  EXPECT_GT(warm.number("water inflow"), 0);
  EXPECT_GE(warm.number("least water"), 0);
  EXPECT_LT(
      simulate("SingleColumn --time-end 3600", "surface_temperature = 275").number("water inflow"),
      0);
}

TEST_F(Atmosphere, TheBalancedFlowsErrorFallsWithResolution) {
  const double coarse =
      simulate("BalancedFlow --panel-size 3 --levels 8 --time-end 21600").number("wind error");
  const double fine =
      simulate("BalancedFlow --panel-size 6 --levels 16 --time-end 21600").number("wind error");
  // The vertical differences are of second order.
  EXPECT_GT(std::log2(coarse / fine), 1.8);
}

// Twice the cells of the full cases, and twice their tolerances.

TEST_F(Atmosphere, TheDensityCurrentIsNearStrakas) {
  const Outcome outcome =
      simulate("DensityCurrent --panel-size 85 --levels 32 --float-type Float32");
  EXPECT_NEAR(outcome.number("front") / 15537.44, 1, 0.06);
}

TEST_F(Atmosphere, TheBubbleRisesAsBryanAndFritschsDoes) {
  const Outcome outcome = simulate("RisingBubble --panel-size 33 --levels 50 --float-type Float32");
  EXPECT_NEAR(outcome.number("greatest w") / 14.5396, 1, 0.1);
  EXPECT_NEAR(outcome.number("least w") / -8.58069, 1, 0.1);
}

// A tenth of the ridge's height, at which the terms that the theory drops are small.
TEST_F(Atmosphere, TheMountainWaveFollowsLinearTheoryAloft) {
  const Outcome outcome =
      simulate("MountainWave --panel-size 30 --levels 60 --time-end 7200 --float-type Float32",
               "domain_width = 60000\nmountain_height = 25");
  EXPECT_LT(outcome.number("w error aloft") / outcome.number("linear w aloft"), 0.25);
}

TEST_F(Atmosphere, AirAtRestOverAMountainStaysNearRest) {
  const Outcome outcome = simulate("MountainWave --panel-size 20 --time-end 900",
                                   "domain_width = 30000\nwind_speed = 0");
  // A hundredth of the w that the case's wind makes on these slopes.
  EXPECT_LT(std::max({outcome.number("greatest speed"), outcome.number("greatest w"),
                      -outcome.number("least w")}),
            0.02);
}

TEST_F(Atmosphere, TracersComeBackAndKeepTheirBounds) {
  const auto error_at = [&](const std::string& size) {
    const Outcome outcome = simulate("TracerTransport --float-type Float32 " + size);
    EXPECT_GE(outcome.number("least tracer"), 0);
    EXPECT_LE(outcome.number("greatest tracer"), 1);
    return outcome.number("tracer error");
  };
  EXPECT_LT(error_at("--panel-size 6 --levels 30 --time-step 600"),
            error_at("--panel-size 3 --levels 15 --time-step 1200"));
}

TEST_F(Atmosphere, TheAutomaticStepAllowsForThinCellsAndExplicitMixing) {
  // The bubble is 2 K warm, and nothing heats it.
  const Outcome thin =
      simulate("RisingBubble --panel-size 4 --levels 600 --time-end 900 --float-type Float32");
  EXPECT_LT(thin.number("greatest theta excess"), 2);
  simulate("TracerTransport --panel-size 3 --time-step auto");
  simulate("SingleColumn --time-step auto --time-end 20000", "implicit_mixing = 0");
}

TEST_F(Atmosphere, ViscosityMixesATracerAlongAndAcrossLevels) {
  const auto peak = [&](const std::string& viscosity) {
    return simulate("RisingBubble --panel-size 12 --levels 25 --time-end 100",
                    "bubble_amplitude = 0\ntracer_count = 1\nviscosity = " + viscosity)
        .number("greatest tracer");
  };
  // At its peak the bell goes as cos^2 with a period of 10 km, both along and across the levels.
  const double decay = 1000 * 100 * std::pow(2 * math::pi / 1e4, 2) / 2;
  EXPECT_NEAR((1 - peak("1000") / peak("0")) / decay, 2, 0.3);
}

TEST_F(Atmosphere, ARestartHasTheBitsOfAnUnbrokenRun) {
  const std::string parameters = toml_flag("tracer_count = 2");
  for (const char* flags :
       {"MountainWave --panel-size 9 --levels 9 --z-top 15000 --time-step 2 --time-end 16",
        "TracerTransport --panel-size 2 --levels 9 --time-end 2400",
        "SingleColumn --time-end 480"}) {
    succeed(flags + parameters + " --output-nsteps 4");
    succeed("--restart output/state_000001.hdf5 --output-dir rest");
    EXPECT_NE(difference("output/state_000001.hdf5", "output/state_000002.hdf5"), "");
    EXPECT_EQ(difference("rest/state_000002.hdf5", "output/state_000002.hdf5"), "") << flags;
  }
  expect_refusal("--restart output --levels 30", {"--levels 60, not 30"});
  expect_refusal("--restart output" + toml_flag("lowest_cell = 50"), {"shape the grid"});
  expect_refusal("HeldSuarez --restart output", {"SingleColumn, not HeldSuarez"});
  m_model = "shallow-water";
  expect_refusal("--restart output", {"of the model atmosphere"});
}

// Both are initial states over terrain, as 0.1.0 writes them.
TEST_F(Atmosphere, TheFirstReleasesStatesRestart) {
  for (const std::string name : {"slice", "aquaplanet"}) {
    const std::string file = name + ".hdf5";
    std::filesystem::copy_file(GNOMON_SOURCE_DIR "/tests/io/" + name + "_0.1.0.hdf5",
                               m_folder / file);
    const Outcome outcome =
        succeed(concatenate("--restart ", file, " --time-end 200 --output-dir ", name));
    EXPECT_EQ(difference(file, name + "/state_000000.hdf5"), "");
    EXPECT_EQ(time_of(latest_state(name)), 200);
    EXPECT_LT(std::abs(outcome.number("dry mass drift")), name == "slice" ? 1e-13 : 1e-6);
  }
}

TEST_F(Atmosphere, TheProgramSaysHowToGetItWhereItIsNotBuilt) {
  std::filesystem::copy_file(GNOMON_PROGRAM, m_folder / "gnomon");
  const Outcome outcome = run_in(m_folder, {m_folder / "gnomon", "atmosphere", "HeldSuarez"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(mentions(outcome.err, {"built without", "cmake/bootstrap run atmosphere"}));
}

TEST_F(Atmosphere, RefusesWhatItCannotRun) {
  expect_refusal("Baroclinic", {"Baroclinic", "BaroclinicWave"});
  expect_refusal("--levels 3", {"--levels", "from 4"});
  expect_refusal("--z-top -1", {"--z-top", "positive"});
  expect_refusal("--panel-size 100000", {"--panel-size 100000", "--levels", "memory"});
  expect_refusal("RisingBubble --z-top 40000 --panel-size 4", {"not finite", "--z-top"});
  expect_refusal("MountainWave --panel-size 4" + toml_flag("mountain_height = 30000"),
                 {"terrain", "raise the top"});
  expect_refusal("MoistAquaplanet --panel-size 2 --z-top 2e5", {"scale heights", "--levels"});
  expect_refusal(toml_flag("tracer_count = 1.5"), {"p.toml", "tracer_count", "whole number"});
  expect_refusal(toml_flag("sponge_base = 30000"), {"sponge_base", "below the lid"});
  expect_refusal("--panel-size 2 --time-step 1e5 --time-end 1e7",
                 {"stability limit", "non-finite", "level"});
  EXPECT_TRUE(mentions(run("--time-end 0" + toml_flag("wind_speed = 3")).err,
                       {"does not use \"wind_speed\""}));
}

}  // namespace
}  // namespace gnomon::test
