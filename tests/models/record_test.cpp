// The parameters of a user's own case, through its record and its restarts.
#include <gnomon/models/shallow_water.hpp>

#include "models/driver/definition.hpp"
#include "models/driver/run.hpp"
#include "models/driver/settings.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace gnomon::test {
namespace {

class OwnParameters : public testing::Test {
 protected:
  OwnParameters() {
    const auto define = [this](shallow_water::Setup& setup, driver::ParameterReader& read) {
      const double base = read.any("base", 1);
      m_seen = concatenate(
          base, ' ', read.any("twice", 2 * base), ' ', read.any("ramp", setup.options.time_end / 2),
          ' ', read.any("seed", ++m_builds), ' ', read.any("shared", 7), read.any("shared", 8));
      m_path = read.text("table", "data/table.csv");
    };
    m_definition =
        shallow_water::definition({shallow_water::case_named("Mountain").extended("Own", define)});
    m_definition.cases[0].panel_size = 1;
    m_definition.cases[0].time_end = 100;
    for (const char* name : {"base", "twice", "ramp", "seed", "shared"})
      m_definition.parameters.allow({name}, Parameters::Kind::number);
    m_definition.parameters.allow({"table"}, Parameters::Kind::path);
  }

  // Writes the state and the record of a run, and returns what its case read.
  std::string start(const std::string& name, const std::string& toml, const std::string& from = "",
                    double time_end = 0) {
    driver::RunOptions options = m_definition.cases[0];
    if (!from.empty()) options.restart = m_folder / from;
    if (time_end > 0) {
      options.time_end = time_end;
      options.given = {"--time-end"};
    }
    Parameters given = m_definition.parameters;
    for (const std::string& preset : given.given()) given.erase(preset);
    driver::allow_settings(given, m_definition);
    given.read(m_folder.write("given.toml", toml));
    given.erase("test_case");
    driver::Run run(m_definition, "own", options, given, {});
    driver::build_model(m_definition, run.options, run.parameters, {},
                        run.restart ? &*run.restart : nullptr)
        ->write(m_folder / name, {0, 0, {}, run.notes()});
    run.record().write(m_folder / (name + ".toml"));
    return m_seen;
  }

  const Folder m_folder;
  driver::ModelDefinition m_definition;
  std::string m_seen, m_path;
  int m_builds = 0;
};

TEST_F(OwnParameters, DefaultsAreKeptUntilAValueChanges) {
  EXPECT_EQ(start("first", ""), "1 2 50 1 78");
  const std::string record = read_file(m_folder / "first.toml");
  EXPECT_EQ(start("repeat", record), "1 2 50 1 78");
  EXPECT_EQ(m_path, std::filesystem::weakly_canonical(std::filesystem::absolute("data/table.csv")));
  EXPECT_EQ(start("rest", "", "first"), "1 2 50 1 78");
  EXPECT_EQ(start("longer", "", "rest", 400), "1 2 200 4 78");
  EXPECT_EQ(start("other", "base = 3", "rest"), "3 6 50 5 78");
  EXPECT_EQ(start("pinned", "twice = 9", "other"), "3 9 50 6 78");
  EXPECT_EQ(start("last", "base = 4", "pinned"), "4 9 50 7 78");
}

TEST_F(OwnParameters, ADefinitionsValueGivesWayToAFileAndToARestart) {
  m_definition.parameters.set("base", 5, "the definition");
  EXPECT_EQ(start("usual", ""), "5 10 50 1 78");
  EXPECT_EQ(start("own", "base = 3"), "3 6 50 2 78");
  m_definition.parameters.set("base", 6, "the definition");
  EXPECT_EQ(start("a", "", "usual", 400), "5 10 200 3 78");
  EXPECT_EQ(start("b", "", "own"), "3 6 50 2 78");
  EXPECT_EQ(start("c", "base = 6", "own"), "6 12 50 5 78");
}

TEST_F(OwnParameters, NoneMayHaveTheNameOfAFlag) {
  m_definition.parameters.allow({"time_step"}, Parameters::Kind::words);
  EXPECT_ERROR(start("first", ""), "\"time_step\"", "driver's flags");
}

}  // namespace
}  // namespace gnomon::test
