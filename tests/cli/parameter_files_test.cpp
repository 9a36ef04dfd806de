#include "support/program.hpp"

namespace gnomon::test {
namespace {

using ParameterFiles = InFolder<testing::Test>;

TEST_F(ParameterFiles, AsPeopleSaveThemTheyGiveTheRunOfTheFlags) {
  m_folder.write("clean.toml", "mountain_peak_height = 1500.0\ngrav = 10.0\n");
  succeed(
      "Mountain --toml clean.toml --panel-size 2 --time-end 1800 --compress --output-dir clean");
  m_folder.write("first.toml", "grav = 3\npanel_size = 5\ntime_end = 1.8e3\ncompress = true");
  m_folder.write("second.toml",
                 "\xEF\xBB\xBFTest_Case = 'mountain'\r\nMOUNTAIN_PEAK_HEIGHT = 1500\r\n"
                 "[gravitational_acceleration]\r\nalias = \"grav\"\r\nvalue = 10\r\n");
  std::filesystem::create_directory(m_folder / "sub");
  m_folder.write("sub/third.toml", "output_dir = 'saved'");
  succeed("--panel-size 2 --toml first.toml --toml second.toml --toml sub/third.toml");
  EXPECT_TRUE(same_bytes("sub/saved/state_000001.hdf5", "clean/state_000001.hdf5"));
}

TEST_F(ParameterFiles, TheOneThatARunWritesRepeatsIt) {
  m_folder.write("tilt.toml", "angle_alpha = 33.3");
  m_folder.write("column.toml", "mass_flux = false");
  const std::pair<const char*, const char*> runs[] = {
      {"shallow-water", "SteadyStateCompact --toml tilt.toml --panel-size 2 --time-step auto"},
      {"shallow-water", "BarotropicInstability --compat --panel-size 2 --poly-nodes 3 --compress"},
      {"shallow-water",
       "RossbyHaurwitz --panel-size 2 --float-type Float32 --output-format climacore"},
      {"atmosphere", "SingleColumn --toml column.toml --levels 20 --z-top 9000"},
      {"atmosphere", "HeldSuarez --panel-size 2 --levels 10 --float-type Float32"}};
  for (const auto& [model, flags] : runs) {
    m_model = model;
    const Outcome first =
        succeed(concatenate(flags, " --time-end 1000 --output-nsteps 2 --output-dir first"));
    EXPECT_TRUE(mentions(first.out, {"parameters: first/parameters_used.toml"}));
    EXPECT_TRUE(mentions(read_file(m_folder / "first/parameters_used.toml"), {"grav = 9.80616\n"}));
    succeed("--toml first/parameters_used.toml");
    EXPECT_EQ(states_in("output"), states_in("first")) << flags;
    EXPECT_TRUE(same_bytes(latest_state("output"), latest_state("first"))) << flags;
    EXPECT_TRUE(same_bytes("output/parameters_used.toml", "first/parameters_used.toml")) << flags;
  }
}

TEST_F(ParameterFiles, ARestartKeepsTheFirstRunsAndWritesItsOwn) {
  succeed("Mountain --panel-size 2 --time-end 1800");
  const std::string first = read_file(m_folder / "output/parameters_used.toml");
  succeed("--restart output --time-step 100 --time-end 2300");
  EXPECT_EQ(read_file(m_folder / "output/parameters_used.toml"), first);
  succeed("--panel-size 1 --time-end 0");
  succeed("--toml output/previous_1/parameters_used_000001.toml --output-dir again");
  EXPECT_TRUE(same_bytes("again/state_000002.hdf5", "output/previous_1/state_000002.hdf5"));
  EXPECT_EQ(read_file(m_folder / "output/previous_1/parameters_used.toml"), first);
  EXPECT_EQ(m_folder.list("output"),
            (Names{"parameters_used.toml", "previous_1", "state_000000.hdf5"}));
}

TEST_F(ParameterFiles, ABadValueIsNamedByFileLineAndKey) {
  for (const std::string line :
       {"grav = -1", "grav = 'big'", "panel_size = 0", "panel_size = 2.5", "poly_nodes = 33",
        "time_step = 'soon'", "time_end = -1", "test_case = 'Hill'", "float_type = 32",
        "compress = 'yes'", "output_format = 'grib'"}) {
    m_folder.write("p.toml", "# mine\r\n\r\n" + line);
    expect_refusal("--toml p.toml", {"p.toml:3: ", '"' + line.substr(0, line.find(' ')) + '"'});
  }
  EXPECT_EQ(m_folder.list(), Names{"p.toml"});
}

}  // namespace
}  // namespace gnomon::test
