// Programs under mpirun.
#include <csignal>
#include <fstream>
#include <thread>

#include "support/program.hpp"

namespace gnomon::test {
namespace {

class Mpirun : public InFolder<testing::Test> {
 protected:
  /// Calls `act(mpirun, a rank)` once a file exists.
  Setting once_there_is(const std::string& file, const std::function<void(int, int)>& act) const {
    Setting setting = on_ranks(2);
    setting.meanwhile = [path = m_folder / file, act](int launcher) {
      wait_until([&] { return std::filesystem::exists(path); });
      // MPICH has a proxy between the launcher and its ranks.
      int rank = launcher;
      for (int child = 0;
           std::ifstream(concatenate("/proc/", rank, "/task/", rank, "/children")) >> child;)
        rank = child;
      act(launcher, rank);
    };
    return setting;
  }
};

int count_of(const std::string& phrase, const std::string& text) {
  int count = 0;
  for (std::size_t at = text.find(phrase); at != std::string::npos; at = text.find(phrase, at + 1))
    ++count;
  return count;
}

TEST_F(Mpirun, AnyRankCountGivesTheSameBytesAndSumsEvenAcrossARestart) {
  for (const std::string variant : {"--float-type Float64", "--float-type Float32 --compress"}) {
    const std::string flags =
        "SteadyStateCompact --panel-size 5 --time-end 7200 --output-nsteps 10 " + variant;
    const Outcome alone = succeed(flags + " --output-dir alone");
    for (const auto& [ranks, next] :
         std::vector<std::pair<int, int>>{{1, 2}, {2, 3}, {3, 5}, {5, 7}, {7, 1}}) {
      const Outcome spread = succeed(flags, on_ranks(ranks));
      EXPECT_EQ(spread.number("ranks"), ranks);
      EXPECT_EQ(count_of("test case", spread.out), 1);
      const Outcome rest =
          succeed("--restart output/state_000001.hdf5 --output-dir rest", on_ranks(next));
      for (const char* figure :
           {"elements", "mass drift", "energy drift", "l1 error", "l2 error", "linf error"}) {
        EXPECT_EQ(spread.number(figure), alone.number(figure)) << figure;
        EXPECT_EQ(rest.number(figure), alone.number(figure)) << figure;
      }
      EXPECT_TRUE(same_bytes("output/state_000002.hdf5", "alone/state_000002.hdf5")) << ranks;
      EXPECT_TRUE(same_bytes("rest/state_000002.hdf5", "alone/state_000002.hdf5")) << next;
    }
  }
}

TEST_F(Mpirun, TheAtmosphereRestartsToTheSameBytesOnAnotherRankCount) {
  m_model = "atmosphere";
  for (const std::string variant :
       {"MoistAquaplanet --panel-size 3 --levels 12 --time-step 900 --time-end 36000",
        "MountainWave --panel-size 9 --levels 9 --time-step 2 --time-end 80",
        "SingleColumn --time-end 2400"}) {
    const std::string flags = variant + " --float-type Float32 --output-nsteps 20";
    const Outcome alone = succeed(flags + " --output-dir alone");
    const Outcome spread = succeed(flags, on_ranks(2));
    succeed("--restart output/state_000001.hdf5 --output-dir rest", on_ranks(5));
    EXPECT_EQ(spread.number("energy drift"), alone.number("energy drift")) << variant;
    EXPECT_TRUE(same_bytes("rest/state_000002.hdf5", "alone/state_000002.hdf5")) << variant;
  }
}

// Radiation is held across the restart, and its subcolumns are drawn anew after it.
TEST_F(Mpirun, RadiationCloudsAndASlabRestartToTheSameBytesOnAnotherRankCount) {
  m_model = "atmosphere";
  const std::string tables = reference_file("radiation");
  m_folder.write(
      "all.toml",
      concatenate("microphysics = 'one_moment'\nmoist_plume = true\nsurface_fluxes = "
                  "'businger'\nroughness = 'coare'\nslab_ocean_depth = 5\n",
                  tables.empty()
                      ? ""
                      : "radiation = 'rrtmgp'\nradiation_interval = 7200\nradiation_tables = '" +
                            tables + "'"));
  const std::string flags =
      "MoistAquaplanet --toml all.toml --panel-size 2 --levels 16 --time-step 900 --time-end 37800 "
      "--float-type Float32 --output-nsteps 21";
  const Outcome alone = succeed(flags + " --output-dir alone");
  succeed(flags, on_ranks(2));
  const Outcome rest = succeed("--restart output/state_000001.hdf5 --output-dir rest", on_ranks(3));
  EXPECT_EQ(rest.number("sea heat drift"), alone.number("sea heat drift"));
  EXPECT_NEAR(alone.number("sea heat drift"), 0, 1e-9);
  EXPECT_TRUE(same_bytes("rest/state_000002.hdf5", "alone/state_000002.hdf5"));
}

// The variable is another MPI's. If it counted, a GPU build would send device memory and crash.
TEST_F(Mpirun, TheSelfTestSendsMessagesAndReportsOnce) {
  Setting setting = on_ranks(2);
  setting.environment.emplace_back("MV2_USE_CUDA=1");
  const Outcome outcome = run_gnomon(m_folder, "selftest", setting);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_EQ(count_of("DSS across ranks: ok", outcome.out), 2);
}

TEST_F(Mpirun, RanksWithNoElementsAndOddPathsAreFine) {
  const std::string flags =
      "Mountain --panel-size 1 --poly-nodes 5 --time-end 1800 --time-step auto ";
  const std::string folder = "a:b/" + std::string(200, 'c') + "/" + std::string(100, 'd');
  succeed(flags + "--comms MPI");
  succeed(flags + "--output-dir " + folder, on_ranks(7));
  EXPECT_EQ(m_folder.list(folder), m_folder.list("output"));
  EXPECT_TRUE(same_bytes(folder + "/state_000001.hdf5", "output/state_000001.hdf5"));
}

TEST_F(Mpirun, AnErrorOfAllRanksIsPrintedOnce) {
  const auto expect_once = [&](const std::string& arguments, const std::string& phrase) {
    const Outcome outcome = run(arguments, on_ranks(3));
    EXPECT_NE(outcome.status, 0);
    EXPECT_EQ(count_of("error: ", outcome.err), 1) << outcome.err;
    EXPECT_TRUE(mentions(outcome.err, {phrase}));
  };
  expect_once("--comms Singleton", "3 were started");
  expect_once("--output-dir " + m_folder.write("file", ""), "Cannot use");
  expect_once("--time-step 1e5 --time-end 1e7", "non-finite");
  std::string bytes = read_file(m_folder / "output/state_000000.hdf5");
  bytes[bytes.size() / 2] ^= 1;
  expect_once("--restart " + m_folder.write("bad.hdf5", bytes), "is corrupt");
}

TEST_F(Mpirun, AnErrorOfOneRankEndsThemAllWithItsMessage) {
  for (const char* handling : {"reported", "uncaught", "swallowed"}) {
    const Outcome outcome = run_in(m_folder, {GNOMON_FAILING_RANK, handling}, on_ranks(3));
    EXPECT_NE(outcome.status, 0) << handling;
    EXPECT_TRUE(mentions(outcome.err, {"only this rank failed"})) << handling;
    EXPECT_EQ(count_of("a rank went on", outcome.out), 0) << handling;
  }
}

TEST_F(Mpirun, ARankThatLeavesEarlyDoesNotHangTheOthers) {
  const Outcome outcome = run_in(m_folder, {GNOMON_FAILING_RANK, "none"}, on_ranks(3));
  EXPECT_NE(outcome.status, 0);
  EXPECT_TRUE(mentions(outcome.err, {"left the program", "on rank 1"}));
}

// The limit leaves room for MPI's own shared files.
TEST_F(Mpirun, AFullDiskLeavesNoPartialFile) {
  Setting setting = on_ranks(2);
  setting.file_size_limit = 20'000'000;
  for (const std::string variant : {"", " --compress"}) {
    expect_refusal("BarotropicInstability --panel-size 200 --time-end 0" + variant,
                   {"Cannot write", "File too large"}, setting);
    EXPECT_EQ(m_folder.list("output"), Names{});
  }
}

TEST_F(Mpirun, ASignalToOneRankOrToMpirunStopsThemAllAtOneStep) {
  const std::string flags = "Mountain --panel-size 3 ";
  for (const std::string folder : {"rank", "mpirun"}) {
    // The second state shows that the steps have begun, however slow the disk is.
    const Outcome outcome =
        run(concatenate(flags, "--output-nsteps 200 --time-end 1e12 --output-dir ", folder),
            once_there_is(folder + "/state_000001.hdf5", [&](int launcher, int rank) {
              std::this_thread::sleep_for(std::chrono::milliseconds(20));
              folder == "rank" ? kill(rank, SIGTERM) : kill(launcher, SIGUSR1);
            }));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const std::string checkpoint = latest_state(folder);
    EXPECT_TRUE(mentions(outcome.out, {"checkpoint: " + checkpoint}));
    succeed(concatenate(flags, "--output-nsteps 1e9 --time-end ", time_of(checkpoint)));
    EXPECT_EQ(difference(checkpoint, "output/state_000001.hdf5"), "");
  }
}

TEST_F(Mpirun, AKilledRankLeavesOnlyWholeFiles) {
  for (const int delay : {0, 700, 1400, 2100}) {
    const std::string folder = std::to_string(delay);
    const Outcome outcome = run("--output-nsteps 1 --time-end 1e12 --output-dir " + folder,
                                once_there_is(folder + "/state_000002.hdf5", [&](int, int rank) {
                                  std::this_thread::sleep_for(std::chrono::microseconds(delay));
                                  kill(rank, SIGKILL);
                                }));
    EXPECT_NE(outcome.status, 0);
    for (const std::filesystem::path name : m_folder.list(folder)) {
      if (name.extension() == ".hdf5") StateFile(m_folder / (folder / name)).verify();
    }
  }
}

}  // namespace
}  // namespace gnomon::test
