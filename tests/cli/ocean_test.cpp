// `gnomon ocean`, as its users run it.
#include <cmath>

#include "support/program.hpp"

namespace gnomon::test {
namespace {

class OceanProgram : public InFolder<testing::Test> {
 protected:
  OceanProgram() { m_model = "ocean"; }

  /// Small runs that between them take each path: sizes that divide evenly over nothing, walls, a
  /// stretched axis, a solid, an eddy closure, and both steppers and precisions.
  Names runs() const {
    m_folder.write("ab2.toml", "time_stepper = \"ab2\"\nclosure = \"smagorinsky_lilly\"\n");
    return {"TaylorGreen --cells 14,13,9 --time-end 1 --output-nsteps 2",
            "WindMixing --cells 12,13,10 --time-end 240 --output-nsteps 2 --float-type Float32",
            "RayleighBenard --cells 13,12,7 --time-end 2 --output-nsteps 2 --toml ab2.toml",
            "Headland --cells 16,13,6 --time-end 2400 --output-nsteps 2"};
  }
};

TEST_F(OceanProgram, EachCaseRunsInBothPrecisions) {
  for (const std::string run :
       {"TaylorGreen --cells 8,8,8 --advection weno", "TwoDimensionalTurbulence --cells 16,16,1",
        "RayleighBenard --cells 8,1,8 --advection upwind", "WindMixing --cells 8,8,8",
        "LidDrivenCavity --cells 8,8,1 --time-end 5", "LockExchange --cells 32,4,8",
        "Headland --cells 16,1,8"}) {
    for (const bool is_single : {false, true}) {
      const Outcome outcome =
          succeed(run + " --output-nsteps 0 --float-type Float" + (is_single ? "32" : "64"));
      EXPECT_GT(outcome.number("mean kinetic energy"), 0) << run;
      EXPECT_LE(outcome.number("greatest divergence"), is_single ? 1e-4 : 1e-11) << run;
      EXPECT_GT(outcome.number("ns per node per step"), 0) << run;
    }
  }
}

TEST_F(OceanProgram, RestartsToTheSameBytes) {
  int number = 0;
  for (const std::string& run : runs()) {
    const std::string whole = "whole" + std::to_string(++number), rest = whole + "_rest";
    succeed(concatenate(run, " --output-dir ", whole));
    succeed(concatenate("--restart ", whole, "/state_000001.hdf5 --output-dir ", rest));
    EXPECT_TRUE(same_bytes(whole + "/state_000002.hdf5", rest + "/state_000002.hdf5")) << run;
  }
}

#ifdef GNOMON_HAS_MPI
TEST_F(OceanProgram, HasTheSameBitsOnAnyRanks) {
  int number = 0;
  for (const std::string& run : runs()) {
    const std::string alone = "run" + std::to_string(++number);
    succeed(concatenate(run, " --output-dir ", alone));
    for (const int ranks : {2, 3, 4}) {
      const std::string spread = alone + "_on_" + std::to_string(ranks);
      const std::string start = ranks == 3 ? "--restart " + alone + "/state_000001.hdf5" : run;
      succeed(concatenate(start, " --output-dir ", spread), on_ranks(ranks));
      EXPECT_EQ(difference(latest_state(alone), latest_state(spread)), "") << run << ranks;
    }
  }
}
#endif

TEST_F(OceanProgram, RefusesWhatItCannotRun) {
  expect_refusal("TaylorGreen --cells 8,8", {"--cells"});
  expect_refusal("TaylorGreen --cells 8,0,8", {"--cells"});
  expect_refusal("TaylorGreen --cells 20000,20000,20000", {"--cells", "memory"});
  expect_refusal("TaylorGreen --advection quick", {"quick", "weno"});
  expect_refusal("LockExchange --cells 8,8,1", {"--cells", "x and z"});
  expect_refusal("WindMixing --cells 8,8,1", {"--cells", "along z"});
  expect_refusal("Taylor", {"TaylorGreen"});
  m_folder.write("closure.toml", "closure = \"dynamic\"\n");
  expect_refusal("TaylorGreen --toml closure.toml", {"dynamic", "amd"});
  expect_refusal("TaylorGreen --cells 16,16,16 --time-step 2 --time-end 400 --output-nsteps 0",
                 {"--time-step"});
}

}  // namespace
}  // namespace gnomon::test
