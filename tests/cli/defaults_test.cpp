// Defaults that must go on working when another value changes.
#include <cmath>

#include "models/driver/default_step.hpp"
#include "support/program.hpp"

namespace gnomon::test {
namespace {

using Defaults = InFolder<testing::Test>;

TEST(StableStep, IsRoundAndNotFarBelowTheLimit) {
  EXPECT_EQ(driver::round_stable_step(320), 240);
  EXPECT_EQ(driver::round_stable_step(0.03), 0.024);
  for (int k = -100; k < 100; ++k) {
    const double limit = std::pow(1.1, k), step = driver::round_stable_step(limit);
    const double ratio = std::max(step, 3600.0) / std::min(step, 3600.0);
    EXPECT_NEAR(ratio / std::round(ratio), 1, 1e-15) << limit;
    EXPECT_LE(step, 0.8 * limit);
    EXPECT_GE(step, 0.4 * limit);
  }
}

// ClimaCore is stable at 300 s on this mesh, and not at 360 s, where it fails in step 300.
TEST_F(Defaults, TheStepIs360WhereThatIsStableAndElseAStableOne) {
  EXPECT_EQ(succeed("--panel-size 16 --time-end 0 --output-nsteps 0").number("time step"), 360);
  const std::string fine = "--panel-size 32 --float-type Float32 --output-nsteps 0";
  const Outcome outcome = succeed(fine);
  EXPECT_TRUE(mentions(outcome.out, {"default step: 360 s is not stable here"}));
  EXPECT_LE(outcome.number("time step"), 300);
  EXPECT_EQ(outcome.number("time step") * outcome.number("steps"), 172800);
  EXPECT_LT(outcome.number("l2 error"), 1e-4);
  for (const std::string& typed : {std::string(" --time-step 360"), toml_flag("time_step = 360")}) {
    const Outcome warned = run(concatenate(fine, " --time-end 360", typed));
    EXPECT_EQ(warned.number("time step"), 360);
    EXPECT_TRUE(mentions(warned.err, {"past the stability limit"}));
  }
}

TEST_F(Defaults, TheStepFollowsWhateverBoundsIt) {
  const auto expect_stable = [&](const std::string& flags, const std::string& parameters) {
    const Outcome outcome = succeed(flags + " --output-nsteps 0" + toml_flag(parameters));
    EXPECT_TRUE(mentions(outcome.out, {"default step: "})) << parameters;
    EXPECT_GE(outcome.number("steps"), 50) << parameters;
  };
  const std::string small = " --panel-size 2 --time-end 18000";
  expect_stable("RossbyHaurwitz --poly-nodes 12" + small, "");
  expect_stable("SteadyStateCompact" + small, "planet_radius = 2e5");
  expect_stable("Mountain" + small, "grav = 2000");
  expect_stable("BarotropicInstability" + small, "peak_analytic_height_field = 2e6");
  expect_stable("SteadyState" + small, "hyperdiff_coefficient = 0.1");
  expect_stable("SteadyState" + small, "rotation_rate = 0.01\nadvection_velocity = 0.1");
  m_model = "atmosphere";
  for (const char* line : {"viscosity = 1000", "rotation_rate = 0.05", "implicit_mixing = false"})
    expect_stable("SingleColumn --time-end 900", line);
}

TEST_F(Defaults, ARestartWorksThemOutAgainOnlyWhenAValueChanges) {
  const std::string flags = "--panel-size 2 --time-end 3600 ",
                    stiff = toml_flag("hyperdiff_coefficient = 0.1");
  const double stable = succeed(flags + "--output-dir whole" + stiff).number("time step");
  succeed("--restart whole/state_000001.hdf5 --output-dir rest");
  EXPECT_TRUE(same_bytes(latest_state("rest"), latest_state("whole")));

  const auto step_after = [&](const std::string& first) {
    succeed(flags + first);
    return run("--restart output --time-end 3700" + stiff).number("time step");
  };
  EXPECT_EQ(step_after(""), stable);
  EXPECT_LT(step_after("--time-step auto"), 360);
  EXPECT_EQ(step_after("--time-step 360"), 360);

  // D4 goes as the root of this parameter, by way of the default depth.
  const double before = succeed(flags).number("D4");
  const Outcome deeper =
      run("--restart output" + toml_flag("peak_analytic_height_field_parameter = 117600"));
  EXPECT_NEAR(deeper.number("D4") / before, 2, 1e-14);
  EXPECT_TRUE(mentions(deeper.err, {"the default of \"peak_analytic_height_field\" is now"}));
}

TEST_F(Defaults, AStepThatIsChosenAgainSuitsTheStateAndThenStays) {
  const std::string flags = "RossbyHaurwitz --panel-size 2 --time-step auto --time-end 60000 ";
  const double first = succeed(flags + "--output-dir first").number("time step");
  // These shape only the initial state: one is calmer than the run, and the other has no depth.
  for (const char* line :
       {"peak_analytic_height_field = 10", "vorticity_amplitude_omega = -1e-4"}) {
    const Outcome changed = run("--restart first/state_000001.hdf5" + toml_flag(line));
    ASSERT_EQ(changed.status, 0) << changed.err;
    EXPECT_NEAR(changed.number("time step") / first, 1, 0.1) << line;
    succeed(flags + "--restart output/state_000003.hdf5 --output-dir rest" + toml_flag(line));
    EXPECT_TRUE(same_bytes(latest_state("rest"), latest_state("output"))) << line;
  }
}

// The jets are steady, and their fastest wind is 28 m/s.
TEST_F(Defaults, TheAtmosphereStartsOnThickLevels) {
  m_model = "atmosphere";
  for (const auto& [flags, parameters] :
       {std::pair("MoistAquaplanet --levels 4", ""), std::pair("MoistAquaplanet --levels 6", ""),
        std::pair("MoistAquaplanet --z-top 60000", ""), std::pair("MoistAquaplanet", "grav = 24.8"),
        std::pair("HeldSuarez --z-top 80000", ""), std::pair("BalancedFlow --z-top 60000", ""),
        std::pair("BalancedFlow --levels 8", "lowest_cell = 50")}) {
    const Outcome outcome = succeed(concatenate(
        flags, " --panel-size 1 --time-end 12000 --output-nsteps 0", toml_flag(parameters)));
    EXPECT_LT(outcome.number("greatest speed"), 40) << flags;
    EXPECT_LT(outcome.number("greatest w"), 0.1) << flags;
  }
  expect_refusal("--panel-size 1 --z-top 100000", {"scale heights", "--levels", "--z-top"});
}

// Explicit viscosity is stable up to a step that goes as the square of the thinnest cell. The peak
// is on a node, and takes half of its column.
TEST_F(Defaults, TheAutomaticStepAllowsForCellsThatTerrainSqueezes) {
  m_model = "atmosphere";
  const auto step = [&](const std::string& height) {
    return succeed("MountainWave --panel-size 2 --z-top 4000 --time-end 0 --output-nsteps 0" +
                   toml_flag("wind_speed = 0\nviscosity = 1e4\nmountain_height = " + height))
        .number("time step");
  };
  EXPECT_NEAR(step("0") / step("2000"), 4, 0.4);
}

}  // namespace
}  // namespace gnomon::test
