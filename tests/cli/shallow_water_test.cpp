// `gnomon shallow-water`, run as its users run it.
#include <gnomon/core/runtime.hpp>

#include "support/program.hpp"

namespace gnomon::test {
namespace {

using Program = InFolder<testing::Test>;

TEST_F(Program, TheDefaultRunIsTwoDaysOfTheSteadyState) {
  const Outcome outcome = succeed("");
  EXPECT_TRUE(mentions(outcome.out, {"test case: SteadyState\n", "Float64", "6 x 8 x 8"}));
  EXPECT_LT(std::abs(outcome.number("mass drift")), 1e-13);
  EXPECT_LT(outcome.number("energy drift"), 0);  // hyperdiffusion takes it out
  EXPECT_LT(outcome.number("l1 error"), outcome.number("l2 error"));
  EXPECT_LT(outcome.number("l2 error"), outcome.number("linf error"));
  EXPECT_GT(outcome.number("ns per node per step"), 0);
  EXPECT_EQ(states_in("output").size(), 97);
  EXPECT_EQ(time_of("output/state_000001.hdf5"), 1800);
  EXPECT_EQ(time_of("output/state_000096.hdf5"), 172800);
}

// Hyperdiffusion of order h^3 bounds the rate of the fourth-order elements.
TEST_F(Program, SteadyFlowsConvergeAtThirdOrderAtAnyTilt) {
  m_folder.write("tilt.toml", "angle_alpha = 45");
  for (const std::string flow : {"SteadyState", "SteadyStateCompact --toml tilt.toml"}) {
    const auto error = [&](const std::string& size) {
      return succeed(concatenate(flow, " --time-end 86400 --output-nsteps 0 ", size))
          .number("l2 error");
    };
    EXPECT_GT(error("--panel-size 8") / error("--panel-size 16"), 8) << flow;
    EXPECT_GT(error("--panel-size 4") / error("--panel-size 4 --poly-nodes 7"), 8) << flow;
  }
  EXPECT_EQ(m_folder.list(), Names{"tilt.toml"});
}

TEST_F(Program, EveryCaseRunsOnItsAutomaticStepAndKeepsItsMass) {
  for (const char* name : {"SteadyState", "SteadyStateCompact", "Mountain", "RossbyHaurwitz",
                           "BarotropicInstability"}) {
    for (const char* variant :
         {"", "--compat", "--poly-nodes 3", "--poly-nodes 8 --panel-size 3"}) {
      const Outcome outcome = succeed(
          concatenate(name, " --time-step auto --time-end 432000 --output-nsteps 0 ", variant));
      EXPECT_LT(std::abs(outcome.number("mass drift")), 1e-13) << name << variant;
      EXPECT_LT(std::abs(outcome.number("energy drift")), 1e-2) << name << variant;
    }
  }
}

TEST_F(Program, TheSameBitsComeFromAnyNumberOfThreads) {
  for (const char* precision : {"Float32", "Float64"}) {
    for (const int nodes : {3, 4, 5}) {
      const auto result = [&](int threads) {
        const Outcome outcome = succeed(
            concatenate("Mountain --panel-size 7 --time-end 3600 --output-nsteps 10 --poly-nodes ",
                        nodes, " --float-type ", precision),
            {{concatenate("OMP_NUM_THREADS=", threads), "OMP_WAIT_POLICY=passive"}});
        return std::tuple(read_file(m_folder / "output/state_000001.hdf5"),
                          outcome.number("mass drift"), outcome.number("energy drift"));
      };
      const auto on_one = result(1);
      for (const int threads : {2, 3, 7})
        EXPECT_TRUE(result(threads) == on_one) << precision << nodes << threads;
    }
  }
}

TEST_F(Program, TheLastStepIsCutShortAndItsStateWritten) {
  succeed(
      "--panel-size=2 --time-step=100 --time-end=250 --output-nsteps=2 --output-dir=a/b "
      "--comms=singleton");
  EXPECT_EQ(states_in("a/b").size(), 3);
  EXPECT_EQ(time_of("a/b/state_000001.hdf5"), 200);
  EXPECT_EQ(time_of("a/b/state_000002.hdf5"), 250);
  EXPECT_EQ(succeed("--panel-size 1 --time-step 0.1 --time-end 0.3").number("steps"), 3);
}

TEST_F(Program, AnEarlierRunsStatesAreMovedAside) {
  succeed("--panel-size 1 --time-end 3600");
  m_folder.write("output/notes.txt", "mine");
  EXPECT_TRUE(
      mentions(succeed("--panel-size 1 --time-end 0").out, {"moved to: output/previous_1"}));
  EXPECT_EQ(m_folder.list("output"),
            (Names{"notes.txt", "parameters_used.toml", "previous_1", "state_000000.hdf5"}));
  EXPECT_EQ(time_of("output/previous_1/state_000002.hdf5"), 3600);
}

TEST_F(Program, ATerminalIsShownTheTimeLeft) {
  EXPECT_TRUE(mentions(run("--output-nsteps 0", {{}, 0, true}).err, {"step 1 of 480", " left"}));
}

TEST_F(Program, BadInputIsRefusedBeforeAnythingIsWritten) {
  expect_refusal("--panelsize=4", {"Unknown flag --panelsize", "Did you mean --panel-size?"});
  expect_refusal("--timestep 4", {"Did you mean --time-step?"});
  expect_refusal("Mountian", {"Did you mean Mountain?"});
  expect_refusal("Mountain extra", {"Unexpected argument \"extra\""});
  expect_refusal(backend() == "CUDA" ? "--device HIP" : "--device CUDA",
                 {"not in this build", backend()});
#ifndef GNOMON_HAS_MPI
  expect_refusal("--comms MPI", {"not in this build"});
  expect_refusal("", {"one of 4 ranks"}, {{"OMPI_COMM_WORLD_SIZE=4"}});
#endif
  expect_refusal("--output-format netcdf", {"gnomon, climacore"});
  expect_refusal("--float-type Float16", {"Float32, Float64"});
  expect_refusal("--panel-size 0", {"--panel-size", "1 or more"});
  expect_refusal("--panel-size 2.5", {"whole number"});
  expect_refusal("--poly-nodes 1", {"2 to 32"});
  expect_refusal("--time-step 0", {"positive", "auto"});
  expect_refusal("--time-step 1e-30", {"steps"});
  expect_refusal("--time-end nan", {"--time-end"});
  expect_refusal("--panel-size 18000 --poly-nodes 32", {"--panel-size 18000", "of memory"});
  expect_refusal(toml_flag("planet_raduis = 1"), {"Did you mean planet_radius?"});
  expect_refusal("Mountain" + toml_flag("mountain_peak_height = 9e3"),
                 {"initial depth", "latitude"});
  expect_refusal("--output-dir p.toml", {"Cannot use \"p.toml\"", "--output-dir"});
  EXPECT_TRUE(mentions(run_gnomon(m_folder, "shallowwater").err, {"Did you mean shallow-water?"}));
  EXPECT_EQ(m_folder.list(), Names{"p.toml"});
}

TEST_F(Program, AParameterOfAnotherCaseGetsAWarning) {
  const Outcome outcome = run("--time-end 0" + toml_flag("max_zonal_velocity = 1"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(
      mentions(outcome.err, {"warning", "SteadyState does not use \"max_zonal_velocity\""}));
}

TEST_F(Program, AFullDiskLeavesNoPartialFile) {
  for (const long bytes : {1000, 5000, 150000}) {
    expect_refusal("", {"Cannot write \"output/state_000000.hdf5\"", "File too large"},
                   {{}, bytes});
    expect_refusal("Mountain --compress --panel-size 16", {"Cannot write", "File too large"},
                   {{}, bytes});
    EXPECT_EQ(m_folder.list("output"), Names{});
  }
}

// ClimaCore is stable in the first of each pair, and not in the second.
TEST_F(Program, TheWarningFallsBetweenStableAndUnstableSteps) {
  const auto warns = [&](const std::string& arguments) {
    return static_cast<bool>(
        mentions(run(arguments + " --time-end 360 --output-nsteps 0").err, {"stability limit"}));
  };
  EXPECT_FALSE(warns("--panel-size 32 --time-step 300"));
  EXPECT_TRUE(warns("--panel-size 32 --time-step 360"));
  EXPECT_FALSE(warns("Mountain --compat --panel-size 16"));
  EXPECT_TRUE(warns("Mountain --compat --panel-size 32 --time-step 270"));
}

// A sphere of 98,304 elements, with the CTest label case5.
using Case5 = Program;
const std::string large_sphere = "--output-nsteps=10000 --float-type=Float32 --panel-size=128";

TEST_F(Case5, ATypedStepIsWarnedOfAndStopsCleanly) {
  const Outcome outcome = run(large_sphere + " --time-step 360");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.number("elements"), 98304);
  EXPECT_TRUE(mentions(outcome.out, {"resolution: 24011.578 m", "D4: 3.5606317e12"}));
  EXPECT_EQ(outcome.err.rfind("warning: the time step of 360 s is past the stability limit", 0), 0);
  EXPECT_TRUE(mentions(outcome.err, {"non-finite in step", "longitude", "latitude"}));
  EXPECT_EQ(states_in("output"), Names{"state_000000.hdf5"});
  EXPECT_EQ(StateFile(m_folder / "output/state_000000.hdf5").values("h").size(), 98304 * 16);

  const std::string offer = "use --time-step ";
  const double step = std::stod(outcome.err.substr(outcome.err.find(offer) + offer.size()));
  EXPECT_LT(succeed(concatenate(large_sphere, " --time-step ", step, " --time-end ", 60 * step))
                .number("l2 error"),
            1e-5);
}

TEST_F(Case5, TheDefaultStepFinishes) {
  EXPECT_LT(succeed(large_sphere + " --time-end 600").number("l2 error"), 1e-6);
  EXPECT_EQ(time_of("output/state_000001.hdf5"), 600);
}

using ReferenceProgram = InFolder<ReferenceTest>;

TEST_F(ReferenceProgram, SteadyStateErrorsAreClimaCores) {
  Table table = read_table(reference_file("shallow_water_steady_errors.csv"));
  ASSERT_EQ(table["ne"].size(), 8);
  for (std::size_t row = 0; row < table["ne"].size(); ++row) {
    m_folder.write("tilt.toml", concatenate("angle_alpha = ", table["alpha_deg"][row]));
    const Outcome outcome =
        succeed(concatenate("--compat --output-nsteps 0 --toml tilt.toml --panel-size ",
                            table["ne"][row], " --time-step ", table["dt"][row]));
    // Errors are relative to the depth, so this is the tolerance on the state.
    for (const std::string norm : {"l1", "l2", "linf"}) {
      EXPECT_NEAR(outcome.number(norm + " error"), table[norm][row], 1e-10) << "row " << row;
    }
    EXPECT_LT(std::abs(outcome.number("mass drift")), 1e-13);
  }
}

TEST_F(ReferenceProgram, ClimaShallowWatersParameterFilesGiveItsDefaults) {
  for (const std::string name : {"SteadyState", "SteadyStateCompact", "Mountain", "RossbyHaurwitz",
                                 "BarotropicInstability"}) {
    const std::string arguments = name + " --compat --panel-size 3 --time-end 1800";
    succeed(arguments + " --output-dir default");
    m_folder.write("case.toml", read_file(reference_file("parameters/" + name + ".toml")));
    m_folder.write("sphere.toml", read_file(reference_file("parameters/Sphere.toml")));
    succeed("--toml case.toml --toml sphere.toml " + arguments);
    EXPECT_EQ(difference("output/state_000001.hdf5", "default/state_000001.hdf5"), "") << name;
  }
}

}  // namespace
}  // namespace gnomon::test
