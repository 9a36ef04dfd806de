// Files of parameters given to a run, and the record that repeats it.
#include <sys/stat.h>

#include <fstream>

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

TEST_F(ParameterFiles, ARecordWithOneChangeIsTheRunOfThatChange) {
  struct Trial {
    const char *model, *first, *change, *parameters;
  };
  for (const Trial& trial :
       {Trial{"atmosphere", "HeldSuarez --panel-size 1", "--levels 10", ""},
        Trial{"atmosphere", "MountainWave --panel-size 3 --levels 8", "--z-top 8000", ""},
        Trial{"atmosphere", "SingleColumn --levels 8", "", "latitude = 70"},
        Trial{"atmosphere", "--panel-size 1", "HeldSuarez", ""},
        Trial{"shallow-water", "--time-step auto --panel-size 1", "--poly-nodes 6", ""},
        Trial{"shallow-water", "--panel-size 1", "", "grav = 5\nplanet_radius = 1e5"},
        Trial{"shallow-water", "Mountain --panel-size 2", "--compat", ""}}) {
    m_model = trial.model;
    const std::string first = trial.first + std::string(" --time-end 20 "),
                      change = concatenate(' ', trial.change, " --toml ",
                                           m_folder.write("p.toml", trial.parameters));
    succeed(first + "--output-dir first");
    succeed(concatenate(first, "--output-dir alone", change));
    succeed("--toml first/parameters_used.toml" + change);
    EXPECT_EQ(difference(latest_state("output"), latest_state("alone")), "") << first;
    EXPECT_EQ(StateFile(m_folder / latest_state("output")).info().notes,
              StateFile(m_folder / latest_state("alone")).info().notes);
  }
}

TEST_F(ParameterFiles, ARecordShowsWhatWasDerivedAndMayBeEdited) {
  m_model = "atmosphere";
  succeed("HeldSuarez --panel-size 1 --time-end 0");
  std::string record = read_file(m_folder / "output/parameters_used.toml");
  EXPECT_TRUE(mentions(record, {"\nlowest_cell = 1000\n", "\nsponge_base = 20000\n"}));
  record.replace(record.find("levels = 30"), 11, "levels = 10");
  succeed("--toml " + m_folder.write("edited.toml", record));
  const std::vector<double> faces = StateFile(m_folder / latest_state("output")).levels()->faces();
  ASSERT_EQ(faces.size(), 11);
  for (std::size_t k = 0; k < faces.size(); ++k) EXPECT_EQ(faces[k], 3000 * k);
}

TEST_F(ParameterFiles, ARecordRepeatsFromAFolderThatIsNotUtf8) {
  succeed("--panel-size 1 --time-end 720 --output-nsteps 1 --output-dir M\xE9t\xE9o");
  succeed("--restart M\xE9t\xE9o/state_000001.hdf5 --output-dir rest");
  succeed("--toml rest/parameters_used.toml");
  EXPECT_TRUE(same_bytes(latest_state("output"), latest_state("M\xE9t\xE9o")));
}

TEST_F(ParameterFiles, OneMayComeThroughAPipe) {
  const auto piped = [&](const Setting& setting) {
    const std::string pipe = m_folder / concatenate("pipe", setting.ranks);
    EXPECT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    Setting writing = setting;
    writing.meanwhile = [&](int) { std::ofstream(pipe) << "panel_size = 2\ntime_end = 0"; };
    return succeed("--toml " + pipe, writing).number("elements");
  };
  EXPECT_EQ(piped({}), 24);
#ifdef GNOMON_HAS_MPI
  EXPECT_EQ(piped(on_ranks(2)), 24);
#endif
}

TEST_F(ParameterFiles, NothingThatWasTypedIsDroppedInSilence) {
  const std::string brief = " --time-end 0 --output-nsteps 0 ";
  const auto with = [&](const char* text) { return brief + toml_flag(text); };
  expect_refusal(with("[grav]\nvalue = 9.8\ntestcase = 'Mountain'"), {"p.toml:3", "testcase"});
  expect_refusal("--output-dir --compress" + brief, {"--output-dir", "missing"});
  expect_refusal("--output-dir= Mountain" + brief, {"--output-dir is empty"});
  expect_refusal("--comms=" + brief, {"--comms"});
  expect_refusal("--time-end 1e-400", {"--time-end"});
  EXPECT_TRUE(mentions(succeed("--panel-size 3 --panel-size 1" + brief).out,
                       {"overridden: --panel-size 3, by 1", "elements: 6\n"}));
  EXPECT_TRUE(mentions(run("--output-format climacore" + brief).err, {"does nothing"}));
  EXPECT_TRUE(mentions(
      run(with("peak_analytic_height_field = 4e3\npeak_analytic_height_field_parameter = 3e4")).err,
      {"p.toml:2", "no effect"}));
  m_model = "atmosphere";
  EXPECT_TRUE(mentions(run("--panel-size 1" + with("sponge_base = 100")).err, {"no effect"}));
  EXPECT_TRUE(mentions(run("SingleColumn --panel-size 4" + brief).err, {"do nothing"}));
  EXPECT_EQ(m_folder.list(), Names{"p.toml"});
}

}  // namespace
}  // namespace gnomon::test
