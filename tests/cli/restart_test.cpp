// Runs that stop, by choice or not, and go on.
#include <csignal>
#include <random>
#include <thread>

#include "support/editor.hpp"
#include "support/program.hpp"

namespace gnomon::test {
namespace {

class Restart : public InFolder<testing::Test> {
 protected:
  static std::string state(const std::string& folder, std::size_t number) {
    return numbered_name(folder + "/state_", 6, static_cast<Index>(number), ".hdf5");
  }
};

TEST_F(Restart, NeedsNoFlagsAndGivesTheBytesOfAnUnbrokenRun) {
  m_folder.write("p.toml", "mountain_peak_height = 1234.5678901234567\nplanet_radius = 5e6");
  const Outcome whole = succeed(
      "Mountain --compat --toml p.toml --panel-size 3 --poly-nodes 5 --float-type Float32 "
      "--compress "
      "--time-step auto --time-end 5000 --output-nsteps 3 --output-dir whole");
  const Outcome rest = succeed("--restart whole/state_000001.hdf5");
  const Names all = states_in("whole");
  ASSERT_EQ(states_in("output"), Names(all.begin() + 1, all.end()));
  EXPECT_TRUE(read_file(m_folder / ("output/" + all.back())) ==
              read_file(m_folder / ("whole/" + all.back())));
  EXPECT_EQ(rest.number("energy drift"), whole.number("energy drift"));
  EXPECT_EQ(rest.number("steps"), whole.number("steps") - 3);
}

// No multiple of this step is a round number.
TEST_F(Restart, AFinishedRunGoesOnToALaterEnd) {
  const std::string flags = "RossbyHaurwitz --panel-size 2 --time-step 100.1 --output-nsteps 3 ";
  succeed(flags + "--time-end 1001 --output-dir whole");
  succeed(flags + "--time-end 300.3");
  EXPECT_EQ(succeed("--restart output").number("steps"), 0);
  succeed("--restart output --time-end 1001");
  ASSERT_EQ(states_in("output"), states_in("whole"));
  for (std::size_t k = 2; k <= 4; ++k)
    EXPECT_EQ(difference(state("output", k), state("whole", k)), "");

  succeed("--restart output --time-step 50 --time-end 1200 --float-type Float32");
  EXPECT_EQ(time_of(state("output", 5)), 1101);
  EXPECT_TRUE(StateFile(m_folder / state("output", 5)).is_single_precision());
}

TEST_F(Restart, AFolderGivesItsLatestWholeStateAndKeepsTheRest) {
  succeed("--panel-size 2 --time-end 7200");
  const std::string last = read_file(m_folder / state("output", 4));
  std::string flipped = read_file(m_folder / state("output", 3));
  flipped[flipped.size() - 100] ^= 1;
  m_folder.write(state("output", 4), last.substr(0, 3000));
  m_folder.write(state("output", 3), flipped);
  m_folder.write("output/state_000005.hdf5.77.partial", last);
  const Outcome outcome = run("--restart output");
  EXPECT_TRUE(mentions(outcome.err, {"000004.hdf5\" is truncated", "000003.hdf5\" is corrupt"}));
  EXPECT_TRUE(
      mentions(outcome.out, {"restart: " + state("output", 2), "moved to: output/previous_1"}));
  EXPECT_EQ(states_in("output").size(), 5);
  EXPECT_EQ(m_folder.list("output/previous_1").size(), 2);
  EXPECT_TRUE(read_file(m_folder / state("output", 4)) == last);
}

TEST_F(Restart, WhatCannotGoOnIsRefusedBeforeAnythingMoves) {
  succeed("Mountain --panel-size 2 --time-end 3600");
  const Names before = m_folder.list("output");
  const std::string from = "--restart " + state("output", 1);
  expect_refusal(from + " --panel-size 3", {"--panel-size 2, not 3"});
  expect_refusal(from + " --poly-nodes 5", {"--poly-nodes 4, not 5"});
  expect_refusal(from + " SteadyState", {"Mountain, not SteadyState"});
  expect_refusal(from + " --compat", {"--compat false"});
  expect_refusal(from + " --time-end 100", {"1800 s", "later --time-end"});
  expect_refusal(from + toml_flag("planet_radius = 6e6"), {"radius 6000000"});
  expect_refusal("--restart nowhere", {"No such file"});
  expect_refusal("--restart .", {"no whole file"});
  expect_refusal("--restart p.toml", {"not an HDF5 file"});
  expect_refusal("--restart " GNOMON_SOURCE_DIR "/tests/io/format_2.hdf5",
                 {"not a shallow-water state"});
  Editor(m_folder / state("output", 2)).set("/", "format_version", 99);
  expect_refusal("--restart output", {"newer Gnomon"});
  EXPECT_EQ(m_folder.list("output"), before);
  EXPECT_TRUE(mentions(run("--time-end 0 --output-nsteps 0 --output-dir p.toml/a").err,
                       {"could not leave a checkpoint"}));
  EXPECT_TRUE(
      mentions(run(from + toml_flag("grav = 9")).err, {"warning", "grav", "before the restart"}));
}

TEST_F(Restart, ClimaCoresLayoutGoesOnToRoundOff) {
  succeed("Mountain --panel-size 3 --time-end 3600 --output-dir whole");
  succeed("Mountain --panel-size 3 --time-end 1800 --output-format climacore");
  succeed("--restart output --time-end 3600");
  EXPECT_EQ(StateFile(m_folder / state("output", 2)).format(), FileFormat::climacore);
  EXPECT_EQ(
      run_gnomon(m_folder, "diff --tolerance 1e-13 " + state("whole", 2) + " " + state("output", 2))
          .status,
      0);
}

TEST_F(Restart, ASignalWritesACheckpointAndStops) {
  for (const int signal : {SIGTERM, SIGUSR1}) {
    const std::string folder = std::to_string(signal), flags = "Mountain --panel-size 3 ";
    Setting setting;
    setting.meanwhile = [&](int process) {
      // The second state shows that the steps have begun, however slow the disk is.
      wait_until([&] { return exists(state(folder, 1)); });
      expect_refusal("--output-dir " + folder, {"Another run is writing"});
      kill(process, signal);
    };
    const Outcome stopped =
        succeed(concatenate(flags, "--output-nsteps 200 --time-end 1e12 --output-dir ", folder,
                            signal == SIGTERM ? "" : " --output-format climacore"),
                setting);
    const std::string checkpoint = latest_state(folder);
    EXPECT_TRUE(mentions(stopped.out, {"checkpoint: " + checkpoint, "--restart"}));
    const std::string end =
        concatenate("--output-nsteps 1e9 --time-end ", time_of(checkpoint) + 720);
    succeed(concatenate(end, " --output-format gnomon --restart ", folder));
    succeed(flags + end);
    EXPECT_EQ(difference(latest_state(folder), state("output", 1)), "");
  }
}

// One run, killed at seeded moments of its output and restarted each time.
TEST_F(Restart, TwoHundredKillsLoseNoFinishedFile) {
  const std::string flags = "Mountain --panel-size 4 --output-nsteps 1 ";
  succeed(flags + "--time-end 0");
  std::mt19937 random(3);
  std::size_t finished = 1;
  int half_written = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::size_t seen = finished;
    Setting setting;
    setting.meanwhile = [&](int process) {
      wait_until([&] { return exists(state("output", seen)); });
      std::this_thread::sleep_for(std::chrono::microseconds(random() % 5000));
      while (exists(state("output", seen))) ++seen;
      kill(process, SIGKILL);
    };
    ASSERT_EQ(run(concatenate("--restart output --time-end 1e12",
                              trial % 3 == 0 ? " --compress" : " --compress=false"),
                  setting)
                  .status,
              128 + SIGKILL);
    for (; exists(state("output", finished)); ++finished)
      StateFile(m_folder / state("output", finished)).verify();
    ASSERT_GE(finished, seen);
    const std::size_t others = states_in("output").size() - finished;
    ASSERT_LE(others, 1);
    half_written += static_cast<int>(others);
  }
  EXPECT_GT(half_written, 20);
  succeed(concatenate(flags, "--output-dir whole --time-end ", 360 * (finished - 1)));
  for (std::size_t k = 0; k < finished; ++k)
    ASSERT_EQ(difference(state("output", k), state("whole", k)), "") << k;
}

using ReferenceRestart = InFolder<ReferenceTest>;

// The samples hold the initial state, under the time 1800 s.
TEST_F(ReferenceRestart, ClimaCoresCheckpointsGoOnAsOurOwnRunDoes) {
  m_folder.write("tilt.toml", "angle_alpha = 45");
  const std::string flags = "SteadyState --compat --toml tilt.toml ";
  const double expected = succeed(flags + "--panel-size 2 --time-end 3600").number("l2 error");
  for (const std::string sample : {"", "_sfc", "_v0.14"}) {
    m_folder.write("theirs.hdf5",
                   read_file(reference_file("checkpoint_shallow_water" + sample + ".hdf5")));
    EXPECT_NEAR(succeed(flags + "--restart theirs.hdf5 --time-end 5400").number("l2 error"),
                expected, 1e-14);
    EXPECT_EQ(time_of("output/state_000000.hdf5"), 1800);
  }
  EXPECT_TRUE(
      mentions(run("--restart theirs.hdf5 --time-end 1800").err, {"does not name its case"}));
}

}  // namespace
}  // namespace gnomon::test
