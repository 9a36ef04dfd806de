// What all the program's commands do with their files, their output and signals.
#include <sys/stat.h>

#include <csignal>
#include <gnomon/netcdf/netcdf.hpp>

#include "support/program.hpp"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;

class Tools : public InFolder<testing::Test> {
 protected:
  void SetUp() override {
    m_model = "";
    fs::copy_file(GNOMON_SOURCE_DIR "/tests/io/aquaplanet_0.1.0.hdf5", m_folder / "s.hdf5");
  }

  Outcome in_shell(const std::string& arguments) const {
    return run_in(m_folder, {"sh", "-c", "exec \"$0\" " + arguments, GNOMON_PROGRAM});
  }
};

TEST_F(Tools, OutputThatIsLostIsAnError) {
  for (const std::string command :
       {"inspect s.hdf5", "diff s.hdf5 s.hdf5", "diff --help", "info", "--help", "--version",
        "convert --help", "shallow-water --help", "shallow-water --panel-size 1 --time-end 1"}) {
    for (const auto& [redirection, reason] :
         {std::pair(" >/dev/full", "No space left"), std::pair(" >&-", "Bad file descriptor")}) {
      const Outcome outcome = in_shell(command + redirection);
      EXPECT_EQ(outcome.status, command.rfind("diff", 0) == 0 ? 2 : 1) << command;
      EXPECT_TRUE(mentions(outcome.err, {"Cannot write to standard output", reason})) << command;
    }
  }
}

TEST_F(Tools, EveryFormatRespectsTheFileThatItReplaces) {
  Names outputs = {"o.hdf5", "o.csv", "o.pvd", "o.png"};
  if (has_netcdf()) outputs.push_back("o.nc");
  for (const std::string& name : outputs) {
    const std::string command =
        name == "o.png" ? "plot s.hdf5 " : "convert --force --field rho s.hdf5 ";
    const std::string path = m_folder.write(name, "old");
    chmod(path.c_str(), 0400);
    const Outcome refused = run(command + name);
    if (mentions(refused.err, {"GNOMON_PLOT"})) continue;
    EXPECT_TRUE(mentions(refused.err, {name, "read-only"}));
    EXPECT_EQ(read_file(path), "old");
    chmod(path.c_str(), 0600);
    succeed(command + name);
    EXPECT_NE(read_file(path), "old");
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  }
}

TEST_F(Tools, ASignalLeavesNoPartialFile) {
  // So many states that the signal comes long before the end.
  fs::create_directory(m_folder / "run");
  for (int k = 0; k < 5000; ++k)
    fs::create_hard_link(m_folder / "s.hdf5", m_folder / concatenate("run/state_", k, ".hdf5"));
  const auto partial_files = [&] {
    int count = 0;
    for (const auto& entry : fs::recursive_directory_iterator(m_folder / "out"))
      count += entry.path().extension() == ".partial" ? 1 : 0;
    return count;
  };
  fs::create_directory(m_folder / "out");
  for (const int signal : {SIGTERM, SIGINT, SIGHUP}) {
    Setting setting;
    setting.meanwhile = [&](int id) {
      wait_until([&] { return partial_files() > 0; });
      kill(id, signal);
    };
    // A shell's background job inherits some of these as ignored.
    const auto inherited = std::signal(signal, SIG_DFL);
    EXPECT_EQ(run("convert run out/o.pvd", setting).status, 128 + signal);
    std::signal(signal, inherited);
    EXPECT_EQ(partial_files(), 0);
  }
}

TEST_F(Tools, KokkosGivesNoAdviceButItsWarningsShow) {
  const auto info = [&](const std::string& threads) {
    const Outcome outcome =
        run_in(m_folder, {"env", "-u", "OMP_PROC_BIND", "-u", "KOKKOS_DISABLE_WARNINGS",
                          "OMP_NUM_THREADS=1", threads, GNOMON_PROGRAM, "info"});
    return outcome.out + outcome.err;
  };
  const std::string quiet = info("OMP_WAIT_POLICY=passive");
  EXPECT_EQ(quiet.find("OMP_PROC_BIND"), std::string::npos) << quiet;
  if (mentions(quiet, {"backend: OpenMP"})) {
    EXPECT_TRUE(mentions(info("KOKKOS_NUM_THREADS=2"), {"oversubscribing"}));
  }
}

}  // namespace
}  // namespace gnomon::test
