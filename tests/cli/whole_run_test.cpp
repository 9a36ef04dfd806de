// However a run is broken off, its restart leaves the files of an unbroken one.
#include <csignal>
#include <fstream>
#include <random>
#include <thread>

#include "support/editor.hpp"
#include "support/program.hpp"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;

// Whether a process has set a handler for the signal.
bool catches(int process, int signal) {
  std::ifstream status(concatenate("/proc/", process, "/status"));
  for (std::string word; status >> word && word != "SigCgt:";) continue;
  std::uint64_t caught = 0;
  status >> std::hex >> caught;
  return (caught >> (signal - 1) & 1) != 0;
}

class WholeRun : public InFolder<testing::Test> {
 protected:
  // No state falls at the end of a mean, until the last.
  const std::string m_wave =
      "RossbyHaurwitz --panel-size 2 --time-step 100.1 --output-nsteps 7 --means h,u,vorticity "
      "--diagnostics h --diagnostics-nsteps 10 ";

  static std::string state(Index number) { return numbered_name("state_", 6, number, ".hdf5"); }
  static std::string means(Index step) { return numbered_name("means_", 9, step, ".nc"); }
  StateInfo info_of(const std::string& file) const { return StateFile(m_folder / file).info(); }

  Setting signalled_after(const std::string& file, int signal, unsigned microseconds = 0) const {
    Setting setting{{"OMP_NUM_THREADS=1"}};
    setting.meanwhile = [=](int process) {
      wait_until([&] { return exists(file); });
      std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
      kill(process, signal);
    };
    return setting;
  }

  void expect_same_files(const std::string& folder, const std::string& whole) const {
    ASSERT_EQ(m_folder.list(folder), m_folder.list(whole));
    for (const std::string& file : m_folder.list(whole))
      EXPECT_TRUE(same_bytes(concatenate(folder, '/', file), concatenate(whole, '/', file)))
          << folder << '/' << file;
  }

  // The lines between those of the set-up and those of the speed.
  static std::string results_of(const Outcome& outcome) {
    const std::size_t first = outcome.out.rfind('\n', outcome.out.find(" drift"));
    return outcome.out.substr(first, outcome.out.find("ns per") - first);
  }

  /// Runs are broken off again and again, until `count` of the signals have stopped one.
  void break_off(const std::string& flags, int count, const std::vector<int>& signals) const {
    const Outcome whole = succeed(flags + " --output-dir whole");
    const Names files = m_folder.list("whole");
    std::mt19937 random(17);
    for (int stops = 0, trial = 0; stops < count; ++trial) {
      ASSERT_LT(trial, 10 * count) << "The runs end before their signals come.";
      const std::string folder = concatenate("trial_", trial);
      std::string command = concatenate(flags, " --output-dir ", folder);
      // The first is stopped soon after its first file, and each restart after one of its next few.
      for (std::string next = state(0); !next.empty() && stops < count;) {
        const int signal = signals[random() % signals.size()];
        // Some restarts are stopped as they start, which takes longer than a file does.
        const bool is_early = next != state(0) && random() % 5 == 0;
        const auto delay = static_cast<unsigned>(random() % (is_early ? 60000 : 4000));
        const std::string file = concatenate(folder, '/', is_early ? state(0) : next);
        const Outcome outcome = run(command, signalled_after(file, signal, delay));
        ASSERT_TRUE(outcome.status == 0 || outcome.status == 128 + signal) << outcome.err;
        if (outcome.status != 0 || mentions(outcome.out, {"stopped by a signal"})) ++stops;
        command = (random() % 2 == 0 ? flags : "") + " --restart " + folder;
        Names missing;
        for (const std::string& one : files) {
          if (!exists(concatenate(folder, '/', one))) missing.push_back(one);
        }
        std::sort(missing.begin(), missing.end(), [&](const auto& a, const auto& b) {
          return fs::last_write_time(m_folder / ("whole/" + a)) <
                 fs::last_write_time(m_folder / ("whole/" + b));
        });
        next = missing.empty() ? "" : missing[random() % std::min<std::size_t>(missing.size(), 4)];
      }
      EXPECT_EQ(results_of(succeed("--restart " + folder)), results_of(whole));
      expect_same_files(folder, "whole");
      if (HasFailure()) return;
    }
  }

  /// The bounds of each file of means, which classic NetCDF holds with their highest bytes first.
  void expect_means_between(const std::vector<double>& times) const {
    std::size_t count = 0;
    for (const std::string& file : m_folder.list("output")) {
      if (file.rfind("means_", 0) != 0 || ++count >= times.size()) continue;
      const double reversed[] = {times[count], times[count - 1]};
      std::string bytes(reinterpret_cast<const char*>(reversed), sizeof reversed);
      std::reverse(bytes.begin(), bytes.end());
      EXPECT_NE(read_file(m_folder / ("output/" + file)).find(bytes), std::string::npos)
          << file << " is not from " << times[count - 1] << " to " << times[count];
    }
    EXPECT_EQ(count + 1, times.size());
  }

  /// Stops a run that has no end with a checkpoint, which it returns.
  std::string stopped(const std::string& flags, const std::string& after) const {
    // A signal that comes on the schedule leaves no checkpoint of its own.
    for (unsigned delay = 0; delay < 200000; delay += 2000) {
      fs::remove_all(m_folder / "output");
      succeed(flags + " --time-end 1e9", signalled_after("output/" + after, SIGTERM, delay));
      if (info_of(latest_state("output")).notes.count("checkpoint before state") > 0) break;
    }
    return latest_state("output");
  }
};

TEST_F(WholeRun, AHundredKills) { break_off(m_wave + "--time-end 4000", 100, {SIGKILL}); }

TEST_F(WholeRun, SignalsAndKillsInSinglePrecision) {
  break_off(m_wave + "--time-end 4000 --float-type Float32 --compress", 30,
            {SIGTERM, SIGUSR1, SIGINT, SIGKILL});
}

TEST_F(WholeRun, InClimaCoresFormat) {
  break_off(m_wave + "--time-end 3000 --output-format climacore", 12, {SIGTERM, SIGKILL});
}

TEST_F(WholeRun, TheMoistAtmosphereWithItsBudgets) {
  m_model = "atmosphere";
  break_off(
      "MoistAquaplanet --panel-size 1 --levels 12 --time-step 600 --time-end 6600 --float-type "
      "Float32 --output-nsteps 3 --means temperature,u,rain --diagnostics w --diagnostics-nsteps 4 "
      "--diagnostics-pressures 7e4",
      6, {SIGTERM, SIGKILL});
}

TEST_F(WholeRun, ThePictureComesOnlyAtTheEnd) {
  const std::string flags = m_wave + "--time-end 4000 --plot";
  const Outcome whole = run(flags + " --output-dir whole");
  if (mentions(whole.err, {"GNOMON_PLOT"})) GTEST_SKIP() << "This build cannot draw.";
  succeed(flags, signalled_after("output/" + state(1), SIGTERM));
  succeed("--restart output");
  expect_same_files("output", "whole");

  run_gnomon(m_folder, "plot output");
  m_folder.write("output/state_000003.png.123.partial", "");
  const Names before = m_folder.list("output");
  succeed("--panel-size 1 --time-end 0");
  EXPECT_EQ(m_folder.list("output"), (Names{"parameters_used.toml", "previous_1", state(0)}));
  EXPECT_EQ(m_folder.list("output/previous_1").size(), before.size() - 1);
  EXPECT_TRUE(exists("output/previous_1/animation.gif"));
}

TEST_F(WholeRun, FromAnEarlierStateIntoAnotherFolderAndOnOtherRanks) {
  const Outcome whole = succeed(m_wave + "--time-end 3000 --output-dir whole");
  EXPECT_EQ(results_of(succeed("--restart whole/" + state(2), on_ranks_or_alone(3))),
            results_of(whole));
  const Names expected = {"diagnostics_000000020.nc",
                          "diagnostics_000000030.nc",
                          means(20),
                          means(30),
                          "parameters_used.toml",
                          state(2),
                          state(3),
                          state(4),
                          state(5)};
  ASSERT_EQ(m_folder.list("output"), expected);
  for (const std::string& file : expected)
    EXPECT_EQ(same_bytes("output/" + file, "whole/" + file), file[0] != 'p') << file;
}

TEST_F(WholeRun, ANewEndKeepsTheNumbersAndTheMeans) {
  const std::string checkpoint = stopped(m_wave, state(1));
  const std::string end = concatenate(" --time-end ", info_of(checkpoint).time + 2000);
  succeed("--restart output" + end);
  succeed(m_wave + "--output-dir whole" + end);
  std::string record;
  for (const std::string& file : m_folder.list("output")) {
    if (file.rfind("parameters_used_", 0) == 0) record = file;
  }
  EXPECT_EQ(m_folder.list("output").size(), m_folder.list("whole").size() + 1);
  for (const std::string& file : m_folder.list("whole")) {
    if (file[0] == 's') {
      EXPECT_EQ(difference("output/" + file, "whole/" + file), "") << file;
    } else if (file[0] != 'p') {
      EXPECT_TRUE(same_bytes("output/" + file, "whole/" + file)) << file;
    }
  }
  succeed("--output-dir again --toml output/" + record);
  EXPECT_TRUE(same_bytes(latest_state("again"), latest_state("output")));
}

TEST_F(WholeRun, ACheckpointAtWhichTheStepsChangeIsKeptForItsRecord) {
  const StateInfo stop = info_of(stopped("Mountain --panel-size 2 --output-nsteps 1e9", state(0)));
  succeed(concatenate("--restart output --time-step 50 --time-end ", stop.time + 500));
  EXPECT_EQ(states_in("output"), (Names{state(0), state(1)}));
  succeed("--output-dir again --toml output/" +
          numbered_name("parameters_used_from_step_", 9, stop.step, ".toml"));
  EXPECT_TRUE(same_bytes("again/" + state(1), "output/" + state(1)));
}

TEST_F(WholeRun, ARestartThatIsKilledBeforeItsFirstStateKeepsItsChanges) {
  const std::string changes =
      " --time-step auto --time-end 3e6 --output-nsteps 1e9 --diagnostics-nsteps 200 --means h "
      "--float-type Float32" +
      toml_flag("grav = 9");
  succeed(m_wave + "--time-end 700.7 --output-dir first");
  const auto copy_first_to = [&](const char* folder) {
    fs::remove_all(m_folder / folder);
    fs::copy(m_folder / "first", m_folder / folder);
  };
  copy_first_to("whole");
  const Outcome whole = run("--restart whole" + changes);
  ASSERT_EQ(whole.status, 0) << whole.err;
  for (const std::string& again : {std::string(), changes}) {
    copy_first_to("output");
    run("--restart output" + changes, signalled_after("output/" + means(200), SIGKILL));
    // A slow machine may have let it end.
    fs::remove(m_folder / ("output/" + state(2)));
    EXPECT_EQ(results_of(run("--restart output" + again)), results_of(whole));
    expect_same_files("output", "whole");
  }
  // A state that is named goes on as it was.
  fs::remove(m_folder / ("output/" + state(2)));
  EXPECT_EQ(succeed("--restart output/" + state(1)).number("steps"), 0);
}

TEST_F(WholeRun, ARecordInClimaCoresFormatKeepsTheExactStateThatItStartsFrom) {
  const std::string twin = numbered_name("exact_", 6, 1, ".hdf5");
  succeed(m_wave + "--time-end 1000 --output-dir exact");
  for (const std::string& from : {std::string("output"), "output/" + twin}) {
    fs::remove_all(m_folder / "output");
    succeed(m_wave + "--time-end 700.7 --output-format climacore");
    fs::copy_file(m_folder / ("exact/" + state(1)), m_folder / ("output/" + twin));
    succeed("--output-format climacore --time-end 3000 --restart " + from);
    succeed("--toml output/parameters_used_000001.toml --output-dir again");
    for (const std::string& file : {means(10), means(30)})
      EXPECT_TRUE(same_bytes("again/" + file, "output/" + file)) << from << ": " << file;
    EXPECT_EQ(difference(latest_state("again"), latest_state("output")), "") << from;
  }
}

TEST_F(WholeRun, MeansCoverTheRunOnceWhateverARestartChanges) {
  const std::string flags =
      "RossbyHaurwitz --panel-size 2 --time-step 100 --means h --diagnostics-nsteps 10 ";
  succeed(flags + "--time-end 2000 --output-nsteps 8");
  succeed(flags + "--time-end 1600 --output-nsteps 0 --output-dir short");
  const std::string last = read_file(m_folder / ("output/" + means(20)));
  const auto restart = [&](const std::string& changes, const std::vector<double>& times) {
    SCOPED_TRACE(changes);
    succeed("--restart output/" + state(2) + changes);
    expect_means_between(times);
  };
  restart(" --means u", {0, 1000, 1600, 2000});
  EXPECT_TRUE(same_bytes("output/" + means(16), "short/" + means(16)));
  restart("", {0, 1000, 2000});
  EXPECT_TRUE(read_file(m_folder / ("output/" + means(20))) == last);
  restart(" --time-end 1600", {0, 1000, 1600});
  EXPECT_TRUE(same_bytes("output/" + means(16), "short/" + means(16)));
  restart(" --diagnostics-nsteps 9", {0, 1000, 1800, 2000});
  restart(" --time-step 50 --float-type Float32", {0, 1000, 1800, 2000});
}

TEST_F(WholeRun, AStateWithoutItsMeansOrBudgetsClaimsOnlyWhatFollowsIt) {
  m_model = "atmosphere";
  fs::copy_file(GNOMON_SOURCE_DIR "/tests/io/slice_0.1.0.hdf5", m_folder / "old.hdf5");
  {
    Editor old(m_folder / "old.hdf5");
    old.set("/", "time", std::int64_t{3});
    old.set("/", "step", std::int64_t{3});
    old.set("/notes", "means", "w");
  }
  const Outcome outcome =
      succeed("--restart old.hdf5 --time-step 1 --time-end 8 --diagnostics-nsteps 5");
  expect_means_between({3, 5, 8});
  EXPECT_EQ(outcome.number("means since"), 3);
  EXPECT_EQ(outcome.number("drifts since"), 3);
}

TEST_F(WholeRun, FilesAreDatedByTheSunsCalendar) {
  m_model = "atmosphere";
  const std::string flags = "SingleColumn --levels 10 --time-end 120 --output-nsteps 1 --means w";
  const auto expect_date = [&](const std::string& date) {
    EXPECT_EQ(info_of("output/" + state(2)).time_units, "seconds since " + date);
    EXPECT_TRUE(mentions(read_file(m_folder / ("output/" + means(2))), {"seconds since " + date}));
  };
  succeed(flags);
  expect_date("2000-03-20 00:00:00");
  succeed(flags + toml_flag("start_date = '1987-06-05T04:03:02.5'"));
  succeed("--restart output/" + state(1));
  expect_date("1987-06-05 04:03:02.5");
}

TEST_F(WholeRun, AChangedParameterIsNoDriftAndLeavesNoFalseError) {
  const std::string flags = " --panel-size 3 --time-end 3600 --output-dir first";
  const auto changed = [&](const std::string& line) {
    return run("--restart first/" + state(1) + toml_flag(line));
  };
  const double drift = succeed("Mountain" + flags).number("energy drift");
  // This one shapes only the initial state and the hyperdiffusion.
  const Outcome deeper = changed("peak_analytic_height_field = 7000");
  EXPECT_LT(std::abs(deeper.number("mass drift")), 1e-14);
  EXPECT_NEAR(deeper.number("energy drift") / drift, 1, 0.2);
  // The energy itself jumps by a tenth.
  EXPECT_LT(std::abs(changed("grav = 8.8").number("energy drift")), 1e-3);
  EXPECT_LT(std::abs(succeed("--restart output --time-end 4000").number("energy drift")), 1e-3);

  succeed("SteadyState" + flags);
  EXPECT_LT(changed("hyperdiff_coefficient = 0.001").number("l2 error"), 1e-2);
  for (const Outcome& outcome : {changed("angle_alpha = 30"), succeed("--restart output")}) {
    EXPECT_FALSE(mentions(outcome.out, {"l2 error"}));
    EXPECT_TRUE(mentions(outcome.out, {"errors: unknown", "angle_"}));
  }
  m_model = "atmosphere";
  EXPECT_TRUE(mentions(succeed("TracerTransport --panel-size 1 --levels 4 --time-end 300").out,
                       {"errors: unknown"}));
}

TEST_F(WholeRun, AParameterOfAnotherCaseChangesNothing) {
  const std::string flags =
      "--panel-size 2 --time-end 3600" + toml_flag("mountain_peak_height = 1000");
  const Outcome whole = run(flags + " --output-dir whole");
  const Outcome rest = run(flags + " --restart whole/" + state(1));
  EXPECT_EQ(rest.err, whole.err);
  EXPECT_EQ(results_of(rest), results_of(whole));
  EXPECT_TRUE(same_bytes("output/" + state(2), "whole/" + state(2)));
}

TEST_F(WholeRun, TheFirstDepthThatIsNotPositiveEndsTheRunAndIsNotWritten) {
  const std::string flags = "Mountain --output-nsteps 1" + toml_flag("mountain_peak_height = 5800");
  const Outcome outcome = run(flags);
  ASSERT_EQ(outcome.status, 1);
  const auto bad = static_cast<Index>(states_in("output").size());
  const std::string step = concatenate(" in step ", bad, " ");
  EXPECT_TRUE(mentions(outcome.err, {"The depth turned negative", step, "longitude", "latitude"}));
  const std::vector<double> h = StateFile(m_folder / latest_state("output")).values("h");
  EXPECT_GT(*std::min_element(h.begin(), h.end()), 0);
  expect_refusal("--restart output", {step});
  expect_refusal(concatenate("--restart output --output-nsteps 0 --time-end ", 360 * bad), {step});
}

TEST_F(WholeRun, ARunWithNoOutputLeavesACheckpointOnlyUntilItEnds) {
  const std::string flags = "Mountain --panel-size 2 --output-nsteps 0 --time-end 1e9";
  Setting setting;
  setting.meanwhile = [&](int process) {
    wait_until([&] { return catches(process, SIGTERM); });
    kill(process, SIGTERM);
  };
  succeed(flags, setting);
  ASSERT_EQ(m_folder.list("output"), Names{state(0)});
  succeed(concatenate("--restart output --time-end ", time_of("output/" + state(0)) + 720));
  EXPECT_EQ(m_folder.list("output"), Names{});

  // Its folder is in use, and then it is no folder at all.
  Outcome in_use{};
  Setting other;
  other.meanwhile = [&](int process) {
    wait_until([&] { return exists("output/" + state(0)); });
    in_use = run(flags, setting);
    kill(process, SIGKILL);
  };
  run("--panel-size 1 --time-end 1e12 --output-nsteps 1e9", other);
  const Outcome no_folder = run(flags + " --output-dir " + m_folder.write("file", ""), setting);
  for (const Outcome& outcome : {in_use, no_folder}) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const std::size_t start = outcome.out.find("checkpoint: ") + 12;
    const std::string file = outcome.out.substr(start, outcome.out.find('\n', start) - start);
    EXPECT_TRUE(mentions(outcome.err, {fs::path(file).parent_path(), "instead"}));
    EXPECT_EQ(info_of(file).notes.at("test_case"), "Mountain");
  }
}

TEST_F(WholeRun, ALogThatCannotBeWrittenFailsTheRunButCostsNoFile) {
  const auto to_full = [&](const std::string& flags) {
    const Outcome outcome =
        run_in(m_folder,
               {"sh", "-c", "exec \"$0\" shallow-water " + flags + " >/dev/full", GNOMON_PROGRAM});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(mentions(outcome.err, {"standard output"}));
  };
  to_full("--output-nsteps 0 --time-end 1e12");
  to_full("--panel-size 1 --time-end 3600");
  EXPECT_EQ(states_in("output").size(), 3);
}

}  // namespace
}  // namespace gnomon::test
